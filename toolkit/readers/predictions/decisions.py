"""Gives each row a label, a score and, if it states enough, a confidence.

What a number means is settled for the whole source, so that all its rows rank on one scale.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from toolkit.readers.predictions import classes
from toolkit.readers.predictions.rows import Row

_LEAST_OF_A_WINNER = 1 / 3  # the probability of the likeliest of three classes


@dataclass(frozen=True)
class Prediction:
    """One decision. `pair_id` is None in a file that goes by position."""

    pair_id: str | None
    label: str
    score: float
    confidence: float | None
    probabilities: Mapping[str, float]


def decided(rows: Sequence[Row], meanings: Mapping[str, str]) -> list[Prediction]:
    """The rows as predictions. `meanings` holds the label for each spelling."""
    if _scores_are_confidences(rows, meanings):
        rows = [replace(row, score=None, confidence=row.score) for row in rows]
    distributions = ([value for _, value in row.classes] for row in rows if row.classes)
    if not all(map(classes.are_probabilities, distributions)):
        rows = [replace(row, classes=classes.softmax(row.classes)) for row in rows]
    sureness = _sureness_scale([row.confidence for row in rows if row.confidence is not None])
    return [_prediction(row, meanings, sureness) for row in rows]


def scored_by_rank(predictions: Sequence[Prediction]) -> list[Prediction]:
    """Scores for a run that lists its pairs from the most entailed down."""
    count = len(predictions)
    return [replace(each, score=1 - rank / count) for rank, each in enumerate(predictions)]


def _prediction(
    row: Row, meanings: Mapping[str, str], sureness: Callable[[float], float]
) -> Prediction:
    chances = classes.by_label(row.classes)
    if row.spelling:
        label = meanings[row.spelling]
    elif chances:
        label = max(chances, key=chances.__getitem__)
    else:
        label = "entailment" if (row.score or 0) > 0.5 else "not_entailment"

    def facing(value: float) -> float:
        """The chance of entailment from that of the decision, or the reverse."""
        return value if label == "entailment" else 1 - value

    score, confidence = row.score, row.confidence
    if chances:
        score = chances.get("entailment", 0.0) if score is None else score
        confidence = chances.get(label) if confidence is None else confidence
    elif score is None:
        score = facing(1.0 if confidence is None else sureness(confidence))
    elif confidence is None and 0 <= score <= 1:
        confidence = facing(score)
    return Prediction(row.pair_id, label, score, confidence, chances)


def _scores_are_confidences(rows: Sequence[Row], meanings: Mapping[str, str]) -> bool:
    """Whether `score` is the label's own probability, as Hugging Face pipelines give it.

    It is if it could be, and if as a score of entailment it would contradict the labels.
    """
    accepted: list[float] = []
    rejected: list[float] = []
    for row in rows:
        if row.confidence is not None:
            return False
        if row.spelling and row.score is not None:
            (accepted if meanings[row.spelling] == "entailment" else rejected).append(row.score)
    return (
        bool(rejected)
        and all(_LEAST_OF_A_WINNER <= score <= 1 for score in (*accepted, *rejected))
        and max(rejected) > min([0.5, *accepted])
    )


def _sureness_scale(confidences: Sequence[float]) -> Callable[[float], float]:
    """Puts confidences between 0.5 and 1, so that no rejected pair outscores an accepted one.

    Probabilities of a two-way decision are there already; margins and percentages are not.
    """
    if all(0.5 <= each <= 1 for each in confidences):
        return float
    low, high = min(0, *confidences), max(1, *confidences)
    return lambda confidence: 0.5 + (confidence - low) / (high - low) / 2
