import pytest

from toolkit.lexicon.numbers import value_of


@pytest.mark.parametrize(
    ("lemma", "value"),
    [
        ("twelve", 12),
        ("zero", 0),
        ("-3.5", -3.5),
        ("92,000,000", 92e6),
        ("92_million", 92e6),
        ("1.1_billion", 1.1e9),
        ("2bn", 2e9),
        ("5_m", 5e6),
        ("twenty-one", 21),
        ("two_dozen", 24),
        ("two_hundred_five", 205),
        ("three_hundred_forty_two_thousand_twelve", 342_012),
    ],
)
def test_value(lemma, value):
    assert value_of(lemma) == value


@pytest.mark.parametrize(
    "lemma", ["", "m", "cow", "1,23", "3-2", "two-three", "nineteen_ninety", "3_2004"]
)
def test_what_is_not_one_number_has_no_value(lemma):
    assert value_of(lemma) is None
