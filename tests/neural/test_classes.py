"""A model's own names for its classes, against --labels."""

import pytest

from toolkit import ToolkitError
from toolkit.systems.neural import classes

E, N, C, NOT = "entailment", "neutral", "contradiction", "not_entailment"


@pytest.mark.parametrize(
    ("names", "given", "order"),
    [
        (["CONTRADICTION", "Neutral", "entailment"], None, [C, N, E]),
        ([C, N, E], [C, N, E], [C, N, E]),
        ([C, N, E], [NOT, NOT, E], [NOT, NOT, E]),
        (["LABEL_0", "LABEL_1", "LABEL_2"], [N, E, C], [N, E, C]),
        ([E, "other"], [E, NOT], [E, NOT]),
        ([E], None, [NOT, E]),
        ([C], None, [E, C]),
        (["LABEL_0"], [E, NOT], [E, NOT]),
    ],
)
def test_the_order_of_the_classes(names, given, order):
    assert classes.order("m", names, given) == order


@pytest.mark.parametrize(
    ("names", "given", "words"),
    [
        ([C, E, N], [E, N, C], f"{C}, {E}, {N}, but --labels says {E}, {N}, {C}"),
        ([E, N, C], [E, C, N], "but --labels says"),
        ([E, "other"], [NOT, E], "but --labels says"),
        ([E], [E, NOT], "but --labels says"),
        ([E, N, C], [E, NOT], "name all 3"),
        ([E, "other"], None, "name all 2"),
        (["LABEL_0"], None, f"--labels {NOT},{E} if a high.*--labels {E},{NOT} if a low"),
    ],
)
def test_what_is_unknown_or_at_odds_is_refused(names, given, words):
    with pytest.raises(ToolkitError, match=words):
        classes.order("m", names, given)
