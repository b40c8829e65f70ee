"""Says how a source was read, and how else it could be."""

from collections.abc import Sequence

from toolkit.readers.predictions import names, numbers, roles
from toolkit.readers.predictions.agreement import agree
from toolkit.readers.predictions.decisions import Prediction
from toolkit.readers.predictions.rows import Row
from toolkit.readers.records import Reading


def order_of(rows: Sequence[Row], meanings: dict[str, str], is_ranked: bool) -> str:
    """Which class each score was taken for."""
    first = next((row.classes for row in rows if row.classes), ())
    if is_ranked or not first:
        return ", by name"
    return f" of {','.join(meanings[word] for word, _ in first)}"


def confidence_note(rows: Sequence[Row]) -> str | None:
    """What becomes of confidences that are no probabilities."""
    values = [row.confidence for row in rows if row.confidence is not None]
    if all(0 <= each <= 1 for each in values):
        return None
    note = f"confidences from {min(values):g} to {max(values):g} are not between 0 and 1"
    if any(row.score is not None or row.classes for row in rows):
        return f"{note}: kept as they are"
    low, high = min(0, *values), max(1, *values)
    return (
        f"{note}: kept as they are, and for the scores, {low:g} to {high:g} is scaled onto "
        "0.5 to 1 for entailment and 0.5 to 0 for other labels"
    )


def columns(found: roles.Roles, notes: dict[str, str]) -> list[str]:
    """Each role with its column and its note, then the columns that have no role."""
    used = {role: "|".join(each) for role, each in found.columns.items() if each}
    if found.class_columns:
        used["classes"] = "+".join(found.class_columns)
    shown = [
        f"{role}={used[role]}" + (f" ({notes[role]})" if role in notes else "")
        for role in ("id", "label", "classes", *names.ROLES[2:], "prompt")
        if role in used
    ]
    others = [f"other columns: {', '.join(found.unread[:10])}"] if found.unread else []
    return [", ".join(shown), *others]


def other_reading(
    found: roles.Roles, reading: Reading, predictions: Sequence[Prediction], score: str | None
) -> str | None:
    """The other reading of a source whose column of predictions may be the gold one."""
    label, other = found.name("label"), found.runner_up
    if score == numbers.OF_ENTAILMENT and names.among([label], names.MAYBE_GOLD):
        cuts = ((p.label, p.score > 0.5) for p in predictions if p.label and p.score is not None)
        if not all(agree(x, "entailment" if is_high else "not_entailment") for x, is_high in cuts):
            other = found.name("score")
    if reading.label_column or not other:
        return None
    is_coded = other != found.name("score") and roles.is_coded(found, other, reading)
    flag = "score" if roles.is_numeric(found, other) and not is_coded else "label"
    order = " with --labels" if is_coded and not reading.labels else ""
    return (
        f"has two readings: {label!r} is a prediction that is always right, or it is the gold "
        f"label and {other!r} decides. "
        f"Give --label-column {label} or --{flag}-column {other}{order}."
    )
