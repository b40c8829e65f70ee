"""What a source's numbers mean. That is settled for all rows, so that they rank on one scale."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from toolkit.readers.predictions import names, scales
from toolkit.readers.predictions.cells import from_percent
from toolkit.readers.predictions.roles import Roles
from toolkit.readers.predictions.rows import Row
from toolkit.readers.records import Reading, Unreadable, counted

OF_ENTAILMENT, OF_LABEL = "of entailment", "of the label"
_LEAST_OF_A_WINNER = 1 / 3  # the probability of the likeliest of three classes


def with_probabilities(
    rows: Sequence[Row], given: str | None, named: str | None, is_ranked: bool
) -> tuple[Sequence[Row], str]:
    """The rows with their class scores as probabilities, and the scale that these were on."""
    if all(len(row.classes) < 2 for row in rows):
        rows = [_as_confidence(row) if row.classes else row for row in rows]
        return rows, "the top label with its confidence"
    values = [[value for _, value in row.classes] for row in rows if row.classes]
    scale = scales.scale_of(values, given, named, is_ranked)
    if scale != scales.PROBABILITIES:
        rows = [replace(row, classes=scales.as_probabilities(row.classes, scale)) for row in rows]
    return rows, scale


def _as_confidence(row: Row) -> Row:
    ((spelling, score),) = row.classes
    return replace(row, spelling=row.spelling or spelling, confidence=score, classes=())


def with_scores(
    rows: Sequence[Row], meanings: Mapping[str, str], roles: Roles, reading: Reading
) -> tuple[Sequence[Row], str]:
    """The rows with the column of scores in its place, and what that is the score of."""
    column = roles.name("score")
    if not any(row.spelling or row.classes for row in rows):
        return _deciding(rows, column, reading.scores)
    is_settled = reading.score_column or names.is_of_entailment(column)
    if is_settled or any(row.confidence is not None for row in rows):
        return rows, OF_ENTAILMENT
    if _are_of_the_label(rows, meanings, roles):
        return [replace(row, score=None, confidence=row.score) for row in rows], OF_LABEL
    return rows, OF_ENTAILMENT


def _deciding(rows: Sequence[Row], column: str, given: str | None) -> tuple[Sequence[Row], str]:
    """Rows that have nothing but a score, which must then have a known middle."""
    scores = [row.score for row in rows if row.score is not None]
    scale = given or scales.named_by([column])
    if scale == scales.LOGITS:
        return [_of_logit(row) for row in rows], "the logit of entailment, cut at 0"
    low, high = min(scores), max(scores)
    if low >= 0 and high <= 1:
        return rows, "the probability of entailment, cut at 0.5"
    could_be_per_cent = low >= 0 and high <= 100 and 2 * sum(x > 1 for x in scores) > len(scores)
    if scale and could_be_per_cent:
        rows = [replace(row, score=row.score and from_percent(row.score)) for row in rows]
        return rows, "the probability of entailment in per cent, cut at 50"
    stray = [(n, row) for n, row in enumerate(rows, 1) if not 0 <= (row.score or 0) <= 1]
    place, first = stray[0]
    where = f"id {first.pair_id}" if first.pair_id else f"prediction {place}"
    remedy = (
        "Give --scores probabilities if it is in per cent"
        if could_be_per_cent
        else "Mend or clip such values"
    )
    raise Unreadable(
        f"has no labels, and its {column} is no probability: it is outside 0 to 1 in "
        f"{counted(len(stray), 'row')}, as with {first.score!r} at {where}. "
        f"{remedy}, or give --scores logits if the column holds logits."
    )


def _of_logit(row: Row) -> Row:
    if row.score is None:
        return row
    logits = [("not_entailment", 0.0), ("entailment", row.score)]
    return replace(row, classes=scales.as_probabilities(logits, scales.LOGITS))


def _are_of_the_label(rows: Sequence[Row], meanings: Mapping[str, str], roles: Roles) -> bool:
    """Whether each score is its label's own probability, as Hugging Face pipelines give it."""
    scored = [(row, row.score) for row in rows if row.score is not None]
    if tops := [(max(p for _, p in row.classes), score) for row, score in scored if row.classes]:
        return all(abs(top - score) < 0.006 for top, score in tops)
    labelled = [(meanings[row.spelling], score) for row, score in scored if row.spelling]
    accepted = [score for label, score in labelled if label == "entailment"]
    rejected = [score for label, score in labelled if label != "entailment"]
    whole = 100 if any(score > 1 for _, score in labelled) else 1
    if not rejected or not all(_LEAST_OF_A_WINNER <= s / whole <= 1 for _, s in labelled):
        return False
    is_pipeline = all(row.keys() == {"label", "score"} for row in roles.rows)
    if max(rejected) <= min([whole / 2, *accepted]):
        return is_pipeline and all(label != "not_entailment" for label, _ in labelled)
    if accepted and max(rejected) < min(accepted) and not is_pipeline:
        column = roles.name("score")
        raise Unreadable(
            f"has a column {column!r} with two readings: a score of entailment, cut above "
            f"{max(rejected):g}, or each label's own probability. Give --score-column {column} "
            f"for the first, or --confidence-column {column} for the second."
        )
    return True
