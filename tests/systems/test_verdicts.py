"""From a stored verdict to a decision."""

import pytest

from toolkit.systems import verdicts

EMPTY = dict.fromkeys(("label", "p_neutral", "p_contradiction", "p_not_entailment"))


@pytest.mark.parametrize(
    ("chance", "label", "confidence"),
    [(0.25, "not_entailment", 0.75), (0.875, "entailment", 0.875)],
)
def test_a_two_way_model_is_decided_by_its_one_probability(chance, label, confidence):
    made = verdicts.decided([EMPTY | {"p_entailment": chance}])
    assert made == [{"label": label, "score": chance, "confidence": confidence}]
