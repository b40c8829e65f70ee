"""Which sentences assert something."""

import pytest

from tests.verification.claims import hypotheses, kinds, words
from toolkit.systems.verification.claims import assertion_of, split

TALK = """
Hello Priya!
Good morning, Mr. Okafor.
Welcome to Maple Outfitters.
Thanks so much for reaching out about your order.
That's a really good question.
I am sorry to hear that the jacket did not fit.
We apologise for any inconvenience this may have caused.
I can certainly help with your booking.
Let me pull up your account.
Sure!
Here's a concise summary in 58 words:
Based on the context, here are the effects of hugging:
I hope you enjoy your stay in Bergen.
Please let me know if you'd like more detail on the warranty.
If you can share your order number, I can look into it.
Shall I look for something else?
Have a great day!
I couldn't locate anything about parking permits in the material.
Unfortunately, that detail isn't available to me.
I searched the knowledge base but found no relevant results.
I can't say whether the museum opens on Mondays.
None of the sources address this question.
Sadly, the documents say nothing about overtime.
There is no mention of a warranty in the provided text.
The price is not mentioned in the passage.
Word count: 87
"""
CLAIMS = """
The document says that 40 people died and no one was charged.
The passage states no refunds are given.
We ship to Denmark.
We do not offer refunds.
Take 500 mg daily.
Let us know within 30 days to get a refund.
Thanks to the new bridge, traffic has halved.
Thank you for your payment of $250.
I can offer you a 20% discount.
Breakfast is not included.
There is no evidence that the drug works.
The data does not show an effect.
"I don't know," the mayor said.
He apologised.
We apologise for the outage that affected all users in Spain.
Happy hour starts at five.
It is not available.
30 days.
No refunds.
"""
UNSURE = """
Yes.
I love pizza.
Thank-you cards are included.
I think so.
I have refunded your order.
I must point out that parking costs extra.
I don't think the museum opens on Mondays.
I couldn't find any side effects other than nausea.
Would you like the Pro plan, which costs $40 a month?
Isn't it great that entry is free?
Feel free to bring your dog.
Passage 3 does not mention the fee.
The document does not allow pets.
You may want to contact the shop.
"""


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (kind, text)
        for kind, texts in (("passed_over", TALK), ("claim", CLAIMS), ("doubtful", UNSURE))
        for text in texts.strip().splitlines()
    ],
)
def test_a_sentence_is_told_by_its_grammar(kind, text):
    assert set(kinds(text)) == {kind}


@pytest.mark.parametrize(
    ("before", "assertion", "after"),
    [
        ("According to the passage, ", "the fee is $40.", ""),
        ("The article states that ", "the council did not close the bridge.", ""),
        ("Passage 2 argues that ", "the fee is too high.", ""),
        ("Sure, I can confirm that ", "the fee is $40.", ""),
        ("Sorry, ", "refunds take nine days.", ""),
        ("Sorry, ", "-5 degrees is the limit.", ""),
        ("I'm afraid ", "the flight was cancelled.", ""),
        ("Did you know that ", "the tower is 300 metres tall?", ""),
        ("It is important to note that ", "the trial was small.", ""),
        ("I couldn't find the price, but ", "the shop opens at nine.", ""),
        ("", "The shop closes at six", ", right?"),
        ("", "The bridge is shut", ", according to the article."),
        ("", "According to the police, the driver fled.", ""),
        ("", "The article denies that the mayor resigned.", ""),
        ("", "Make sure the oven is off.", ""),
        ("", "If you cancel late, we charge a fee.", ""),
    ],
)
def test_a_frame_is_no_part_of_the_assertion(before, assertion, after):
    (sentence,) = split(before + assertion + after)
    assert sentence.text[slice(*assertion_of(sentence, words(sentence.text)))] == assertion
    assert kinds(sentence.text) != ["passed_over"]


@pytest.mark.parametrize(
    ("opening", "kind"),
    [
        ("## Bridge closure", "passed_over"),
        ("## 2. How it works", "passed_over"),
        ("**Commodity Cost Exposure:**", "passed_over"),
        ("The plan includes:", "passed_over"),
        ("To cook rice, follow these steps:", "passed_over"),
        ("## The bridge is closed", "claim"),
        ("**Revenue fell 40%:**", "claim"),
        ("## Mayor Resigns After Scandal", "doubtful"),
        ("## No refunds", "doubtful"),
        ("## Take 500 mg Daily", "doubtful"),
        ("The bridge closed for the following reasons:", "doubtful"),
        ("```sh\nls -l\n```", "passed_over"),
    ],
)
def test_a_heading_is_checked_if_it_asserts(opening, kind):
    assert kinds(f"{opening}\n- The ferry sank.") == [kind, "claim"]


@pytest.mark.parametrize("reply", ["Yes.", "Certainly!", "Of course.", "No, it is not."])
def test_a_word_of_assent_is_a_claim_after_a_question_of_fact(reply):
    assert kinds(reply, "Is parking free?") == ["claim"]


def test_a_request_is_no_question_of_fact():
    assert kinds("Certainly!", "Can you summarise this?") == ["passed_over"]
    assert kinds("Certainly!", "Could you shorten it?") == ["doubtful"]


@pytest.mark.parametrize("emoji", ["⏰", "🧳", "\u2139\ufe0f", "▶️", "⬆️", "1️⃣"])
def test_an_emoji_does_not_make_a_claim_of_a_label(emoji):
    assert kinds(f"{emoji} **Timing**\n\n- The ferry sank.") == ["passed_over", "claim"]


def test_an_answer_in_bold_is_no_heading():
    assert kinds("**Lisbon**") == ["claim"]


def test_another_language_is_told_sentence_by_sentence():
    assert kinds("It is late. Der Zug fährt.") == ["claim", "foreign"]


@pytest.mark.parametrize(
    "talk",
    [
        "Got it. Enjoy your stay! Happy hiking! Lovely idea!",
        "Happy to dig deeper into any of these. Ping me if the dates change.",
        "Thanks for waiting while I pulled that up! That should get you going.",
        "I've read the transcript, and these are the main takeaways.",
        "Next, I could:\n- Draft an email\n- Create a ticket",
        "Kind regards,\nThe booking desk",
        "Best of luck next season! Tell me a little about your route and I can help you plan it.",
        "Here's how the two measure up:",
        "<details>\n<summary>More details</summary>\n</details>\n\nWas this helpful? 👍 / 👎",
    ],
)
def test_talk_is_told_by_its_grammar(talk):
    assert set(kinds(talk, "What do adults pay?")) == {"passed_over"}


@pytest.mark.parametrize(
    "fact",
    [
        "Enjoy free breakfast every morning!",
        "I have cancelled it.",
        "I will refund you.",
        "Let me know if you'd like more on the office the company opened in Riga.",
    ],
)
def test_what_only_sounds_like_talk_is_checked(fact):
    assert "passed_over" not in kinds(fact)


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("> [!WARNING]\n> Entry is ==free==.", ["Entry is free."]),
        ("**Closed on Tuesdays**\n\n- Adults pay €12.", ["Closed on Tuesdays", "Adults pay €12."]),
        ("* **Pro**\n  * Costs $20 a month", ["Pro: Costs $20 a month"]),
        ("| Field | Value |\n|---|---|\n| Carrier | Post |", ["Carrier: Post"]),
        ("**Don't:**\n- Take it with milk", ["Don't: Take it with milk"]),
    ],
)
def test_formatting_adds_no_claim_and_hides_none(answer, claims):
    assert [each.text for each in hypotheses(answer)] == claims
