"""Rows that fit their pairs as they stand, and also one place further on.

Nothing in such a file tells which is meant. It is read as it stands, unless the other reading is so
much more accurate that the user has to say.
"""

from collections.abc import Sequence

from toolkit.building.row_keys import Pair
from toolkit.readers.predictions import Prediction
from toolkit.readers.predictions.agreement import agree

_Pairs = Sequence[Pair | None]
_GOOD = 0.75


def is_likelier(shifted: _Pairs, usual: _Pairs, predictions: Sequence[Prediction]) -> bool:
    """Whether the predictions suit the shifted pairs far better than the usual ones."""
    accuracy = _accuracy(shifted, predictions)
    # Chance seldom makes a run good, so a good one needs a smaller lead.
    lead = (1 if accuracy >= _GOOD else 2.5) / len(predictions) ** 0.5
    return accuracy - _accuracy(usual, predictions) > max(0.1, lead)


def _accuracy(pairs: _Pairs, predictions: Sequence[Prediction]) -> float:
    right = [
        agree(each.label, pair.gold)
        for pair, each in zip(pairs, predictions, strict=True)
        if pair and pair.gold and each.label
    ]
    return sum(right) / max(len(right), 1)
