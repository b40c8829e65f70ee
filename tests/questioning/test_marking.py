"""Which words of an unsupported claim are marked."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolkit.questioning.verify.marking import marks

# A word's first letter says what the source makes of it.
FAULTS = {"s": None, "w": "word", "e": "elsewhere", "n": "name"}


def marked(text, score):
    words = [
        {"start_offset": found.start(), "end_offset": found.end(), "fault": FAULTS[found[0][0]]}
        | {"kind": "name" if found[0][0] == "n" else "word", "pos": "n"}
        | {"reason": None, "is_short": False}
        for found in re.finditer(r"\S+", text)
    ]
    return [text[mark.start : mark.end] for mark in marks(text, words, None, score)]


@pytest.mark.parametrize(
    ("text", "score", "expected"),
    [
        ("s1 w2 s3 s4 s5 s6 s7 s8 w9 w10 w11", 0.49, ["w9 w10 w11"]),
        ("s1 w2 s3 s4 s5 s6 s7 s8 w9 w10 w11", 0.1, ["w2", "w9 w10 w11"]),
        ("s1 s2 w3 s4 e5 w6 s7 s8", 0.2, ["w3 s4 e5 w6"]),
        ("s1 s2 s3 w4 s5 s6 s7", 0.49, ["w4"]),
        ("s1 n2 s3 n4 s5 e6 e7", 0.0, ["n2", "n4"]),
        ("s1 s2 s3", 0.3, ["s1 s2 s3"]),
    ],
)
def test_a_lower_score_marks_more_of_what_lacks_support(text, score, expected):
    assert marked(text, score) == expected


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("swen", min_size=1, max_size=30), st.floats(0, 1))
def test_marks_are_apart_hold_every_name_and_end_on_words_without_support(letters, score):
    words = [f"{letter}{place}" for place, letter in enumerate(letters)]
    found = [each.split() for each in marked(" ".join(words), score)]
    inside = [word for each in found for word in each]
    assert inside
    assert inside == [word for word in words if word in inside]
    assert {word for word in words if word[0] == "n"} <= set(inside)
    if set(letters) != {"s"}:
        assert all("s" not in (each[0][0], each[-1][0]) for each in found)
