"""A judge is given what a reader would need."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolkit.systems.verification import lines, passages, terms
from toolkit.systems.verification.passages import Index

FILLER = " ".join(f"Ship {n} left the harbour." for n in range(300))


def passage(claim, *documents):
    index = Index([line for n, text in enumerate(documents) for line in lines.of_document(n, text)])
    return index.passage({term: {term: 1.0} for term in terms.terms_of(claim)})


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ("Ann: Fine. I will pay.\nBob: No.", ["Ann: Fine.", "Ann: I will pay.", "Bob: No."]),
        ("[10:32] Dr. Lee (host): I agree.", ["Dr. Lee: I agree."]),
        ("Ann:\nI will pay. Soon.", ["Ann: I will pay.", "Ann: Soon."]),
        (
            "| Plan | Price |\n|---|---|\n| Team | $25 |\n\nAsk us.",
            ["Plan: Team; Price: $25", "Ask us."],
        ),
        (
            json.dumps({"orderId": "A-1", "gift_wrap": False, "note": None, "total": 84.50}),
            ["order id: A-1; gift wrap: no; total: 84.5"],
        ),
        (
            "The reno-\r\nvation of the oﬃce is well-\nknown in the ware\xadhouse.",
            ["The renovation of the office is well-known in the warehouse."],
        ),
        (
            "It cost $ 3, 000. On May 5, 200 people came.",
            ["It cost $ 3, 000.", "On May 5, 200 people came."],
        ),
    ],
)
def test_a_line_can_be_read_alone(document, expected):
    assert [line.text for line in lines.of_document(0, document)] == expected


@pytest.mark.parametrize(
    ("document", "needed"),
    [
        (f"Ann: {FILLER} I will feed the llama.\nBob: I will not.", "I will feed the llama."),
        (f"# Pets\n\n## Weekends\n\n{FILLER} Feed the llama twice.", "Weekends"),
        (
            json.dumps(
                [
                    {"name": f"Pen {n}", "diet": {"llama": n == 77}}
                    if n == 77
                    else {"name": f"Pen {n}"}
                    for n in range(300)
                ]
            ),
            "Pen 77, diet: llama: yes.",
        ),
    ],
    ids=["speaker", "heading", "record"],
)
def test_a_line_from_deep_in_a_source_keeps_its_context(document, needed):
    found = passage("Ann will feed the llama.", document)
    assert needed in found.text
    assert len(found.text) < 1.1 * passages.WIDTH
    assert found.core.startswith(("Ann: ", "Pets, Weekends: ", "Pen 77"))


def test_a_passage_is_wide_and_in_the_sources_order():
    found = passage(
        "The vet cured a llama.", f"A llama fell ill. {FILLER} The vet cured it. It ran."
    )
    assert found.text.startswith("A llama fell ill. Ship 0")
    assert found.text.endswith("The vet cured it. It ran.")
    assert found.core == "A llama fell ill. The vet cured it."
    assert len(found.text) > 0.9 * passages.WIDTH


def test_a_speaker_is_named_again_after_a_gap():
    found = passage(
        "The vet will cure the llama.",
        f"Ann: I saw a llama.\nBob: {FILLER}\nAnn: So. I will cure it.",
    )
    assert found.core == "Ann: I saw a llama.\nAnn: I will cure it."


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([*'|-#:[]{}"1\n *', "Ann", "llama. ", "|---|\n", "\n\n", "é"])).map(
        "".join
    )
)
def test_any_text_gives_lines_that_keep_its_words(document):
    found = passage("Ann has a llama.", document)
    assert ("llama" in found.text) == ("llama" in document) or "|---|" in document
