"""Where a sentence ends, next to an abbreviation."""

import pytest

from toolkit.parsing import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Ray et al. [2011] saw it.", "Lee et al. did not."],
        ["It was seen by Ray et al.", "Nobody else saw it."],
        ["See Fig. 3 and room No. 5, approx. 40 m away."],
        ["Sgt. Lee weighs 200 lbs. and runs."],
        ['"Why?" he asked.'],
        ["It ends at 5 p.m.", "The doors then shut."],
        ["Ann works for Acme Inc.", "She likes the U.S. Navy and J. I. Ray."],
    ],
)
def test_an_abbreviation_neither_makes_nor_hides_an_end(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences.spans(text, "en")] == expected
