"""Gives each row a label, a score and, if it states enough, a confidence."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from toolkit.readers.predictions import classes, scales
from toolkit.readers.predictions.rows import Row


@dataclass(frozen=True)
class Prediction:
    """One decision, or no verdict if `label` is None. `pair_id` is what the id column holds."""

    pair_id: str | None
    label: str | None
    score: float | None
    confidence: float | None
    probabilities: Mapping[str, float]
    rationale: str | None


def decided(rows: Sequence[Row], meanings: Mapping[str, str]) -> list[Prediction]:
    """Rows whose class scores are probabilities. `meanings` has the label for each spelling."""
    sureness = _sureness_scale([row.confidence for row in rows if row.confidence is not None])
    return [_prediction(row, meanings, sureness) for row in rows]


def has_probability(row: Row) -> bool:
    """Whether a row's score will be a probability, and no mere rank. A bad row needs none."""
    if row.score is not None and not row.classes:
        return 0 <= row.score <= 1
    return bool(row.classes) or not row.spelling or 0.5 <= (row.confidence or 0) <= 1


def at_threshold(predictions: Sequence[Prediction], threshold: float) -> list[Prediction]:
    """Entailment for a score above the threshold, and else the likeliest other class."""

    def cut(each: Prediction, score: float) -> Prediction:
        others = {label: p for label, p in each.probabilities.items() if label != "entailment"}
        rest = max(others, key=others.__getitem__, default="not_entailment")
        label = "entailment" if score > threshold else rest
        by_score = (score if label == "entailment" else 1 - score) if 0 <= score <= 1 else None
        return replace(each, label=label, confidence=each.probabilities.get(label, by_score))

    return [each if each.score is None else cut(each, each.score) for each in predictions]


def scored_by_rank(predictions: Sequence[Prediction]) -> list[Prediction]:
    """Scores for a run that lists its pairs from the most entailed down."""
    return [
        replace(each, score=1 - rank / len(predictions)) if each.label else each
        for rank, each in enumerate(predictions)
    ]


def _prediction(
    row: Row, meanings: Mapping[str, str], sureness: Callable[[float], float]
) -> Prediction:
    chances = classes.by_label([(meanings.get(word, word), p) for word, p in row.classes])
    if row.spelling:
        label = meanings[row.spelling]
    elif chances:
        label = max(chances, key=chances.__getitem__)
    elif row.score is not None:
        label = "entailment" if row.score > 0.5 else "not_entailment"
    else:
        return Prediction(row.pair_id, None, None, None, {}, row.rationale)

    def facing(value: float) -> float:
        """The chance of entailment from that of the decision, or the reverse."""
        return value if label == "entailment" else 1 - value

    score, confidence = row.score, row.confidence
    if chances:
        score = chances.get("entailment", _remainder(chances)) if score is None else score
        confidence = chances.get(label) if confidence is None else confidence
    elif score is None:
        score = facing(1.0 if confidence is None else sureness(confidence))
    elif confidence is None and 0 <= score <= 1:
        confidence = facing(score)
    if row.is_probability and not chances and row.score is not None and 0 <= score <= 1:
        chances = {"entailment": score}
    return Prediction(row.pair_id, label, score, confidence, chances, row.rationale)


def _remainder(chances: Mapping[str, float]) -> float:
    """What the likeliest classes leave for entailment, where it is not among them."""
    values = list(chances.values())
    return 0.0 if scales.is_distribution(values) else max(1 - sum(values), 0.0)


def _sureness_scale(confidences: Sequence[float]) -> Callable[[float], float]:
    """Puts confidences between 0.5 and 1, so that no rejected pair outscores an accepted one.

    Probabilities of a two-way decision are there already; margins and percentages are not.
    """
    if all(0.5 <= each <= 1 for each in confidences):
        return float
    low, high = min(0, *confidences), max(1, *confidences)
    return lambda confidence: 0.5 + (confidence - low) / (high - low) / 2
