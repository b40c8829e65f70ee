"""Making a claim stand alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.verification.claims import hypotheses


def texts(answer, question=None):
    return [each.text for each in hypotheses(answer, question)]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Can I return a gift card?", "Yes.", "You can return a gift card."),
        ("Can I return a gift card?", "Sorry, no.", "You cannot return a gift card."),
        ("Hi! Do you ship to Sweden?", "Absolutely!", "We do ship to Sweden."),
        (
            "Are contractors eligible for the bonus?",
            "No, they are not.",
            "Contractors are not eligible for the bonus.",
        ),
        (
            "Was the museum founded by Clara Voss?",
            "It was.",
            "The museum was founded by Clara Voss.",
        ),
        ("Is there a pool?", "Yes, and the fee is $5.", "There is a pool, and the fee is $5."),
        ("Is there a pool?", "No, we closed it.", "There is not a pool, and we closed it."),
        ("Is there a pool?", "No fee is charged.", "No fee is charged."),
        ("So it is free?", "Yes.", 'The answer to "So it is free?" is yes.'),
        ("Who founded the museum?", "Clara Voss.", "Clara Voss founded the museum."),
        ("Which plan has phone support?", "The Pro plan.", "The Pro plan has phone support."),
        ("What is the adult dose?", "**Answer:** 500 mg", "The adult dose is 500 mg."),
        ("How are invoices sent?", "Sure, by email.", "Invoices are sent by email."),
        ("Why was it shut?", "A leak.", 'The answer to "Why was it shut?" is A leak.'),
        (
            "Who is it for and what is the fee?",
            "Adults, $5.",
            'The answer to "Who is it for and what is the fee?" is Adults, $5.',
        ),
        ("What is the fee?", "The fee is $5.", "The fee is $5."),
        ("Summarise the offer.", "Free parking.", "Free parking."),
        (None, "Is it free? No.", 'The answer to "Is it free?" is no.'),
    ],
)
def test_a_short_answer_is_put_with_its_question(question, answer, expected):
    assert texts(answer, question) == [expected]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("The article states that the fee is $40.", ["The fee is $40."]),
        (
            "**Overseas Sales:** The mill exports flour to Peru.",
            ["The mill exports flour to Peru."],
        ),
        ("**Price:** $40", ["Price: $40"]),
        (
            "| | Basic | Plus |\n|-|-|-|\n| **Price** | $4 | $9 |\n| Seats | - | 5 |",
            ["Basic; Price: $4", "Plus; Price: $9", "Plus; Seats: 5"],
        ),
        ("- **Aero 13:** weighs 1.2 kg", ["Aero 13 weighs 1.2 kg"]),
        ("- **Denmark**: Shipping is free.", ["Denmark: Shipping is free."]),
        ("- **Machine Repurchase Programme:** The mill sold flour.", ["The mill sold flour."]),
        (
            "- **Revenue fell 40%:** Sales were slow.",
            ["Revenue fell 40%:", "Revenue fell 40%: Sales were slow."],
        ),
        ("### Aero 13\n- **Price:** $999", ["Aero 13: Price: $999"]),
        ("## Key points\n- Free parking", ["Free parking"]),
        ("Here are the closed bridges:\n- Mill Street", ["the closed bridges: Mill Street"]),
        (
            "Closed bridges:\nMill Street\nPorto",
            ["Closed bridges: Mill Street", "Closed bridges: Porto"],
        ),
        (
            "You cannot return an item if:\n- It is on sale.",
            ["You cannot return an item if: It is on sale."],
        ),
        ("Follow these steps:\n1. Step 1: Open the lid.", ["Open the lid."]),
    ],
)
def test_a_claim_has_the_lead_ins_that_it_needs(answer, expected):
    assert texts(answer) == expected


def test_inserted_words_have_no_place_and_a_reply_stands_for_its_verb():
    answer = "**No**, and the fee is $5."
    (found,) = hypotheses(answer, "Can I park?")
    assert found.text == "You cannot park, and the fee is $5."
    parts = [found[found.text.index(w) :][: len(w)].bounds() for w in ("You", "cannot", "$5")]
    assert [part and answer[slice(*part)] for part in parts] == [None, "No", "$5"]


_WORDS = "I you it not no yes is can that the passage says sorry thanks , . ? : ( ) - but if here 5 $ what let me know"
_TEXTS = st.lists(st.sampled_from([*_WORDS.split(), "\n- ", "\n# "]), min_size=1, max_size=8).map(
    " ".join
)


@pytest.mark.slow
@settings(max_examples=300, deadline=None, derandomize=True)
@given(_TEXTS, _TEXTS)
def test_any_words_give_a_hypothesis_that_points_into_the_answer(answer, question):
    for each in hypotheses(answer, question):
        assert len(each.places) == len(each.text)
        start, end = each.bounds()
        assert 0 <= start < end <= len(answer)
