"""What a source's numbers mean. That is settled for all rows, so that they rank on one scale."""

from collections.abc import Mapping
from dataclasses import replace

from toolkit.readers.predictions import classes, names, scales
from toolkit.readers.predictions.cells import from_percent
from toolkit.readers.predictions.roles import Roles
from toolkit.readers.predictions.rows import Row
from toolkit.readers.records import Unreadable

_LEAST_OF_A_WINNER = 1 / 3  # the probability of the likeliest of three classes


def settled(
    rows: list[Row], meanings: Mapping[str, str], roles: Roles, given: str | None, known: str | None
) -> tuple[list[Row], str]:
    """The rows with probabilities for class scores and each score in its place; and how it went.

    The scale may be `given` by the user, or `known` from the layout.
    """
    notes = []
    if given == scales.REVERSED:
        if not roles.name("score") or not all(0 <= (row.score or 0) <= 1 for row in rows):
            raise Unreadable("has no column of scores from 0 to 1. Leave out --scores reversed.")
        rows = [row if row.score is None else replace(row, score=1 - row.score) for row in rows]
        roles.chosen.add("score")
        given, notes = None, [f"each score is 1 minus its {roles.name('score')}"]
    bare = [x.score is x.confidence is None for x in rows if x.spelling and not x.classes]
    if any(bare) and not all(bare):
        role = "score" if roles.name("score") else "confidence"
        raise Unreadable(
            f"has no {role} in {sum(bare):,} of its rows, which cannot be ranked among the others. "
            f"Fill them in, or give --{role}-column none."
        )
    if values := [[value for _, value in row.classes] for row in rows if row.classes]:
        if max(map(len, values)) == 1:
            rows = [_as_confidence(row) if row.classes else row for row in rows]
        else:
            is_ranked = any(map(classes.is_ranking, roles.sample(roles.name("classes"))))
            named = known or scales.named_by([roles.name("classes"), *roles.class_columns])
            scale = scales.scale_of(values, given, named, is_ranked)
            rows = [replace(x, classes=scales.as_probabilities(x.classes, scale)) for x in rows]
            notes.append(f"the class scores are {scale}")
    if any(row.score is not None for row in rows):
        rows, meaning = _with_scores(rows, meanings, roles, given)
        if names.OF_ENTAILMENT.fullmatch(name := roles.name("score")) and scales.named_by([name]):
            rows = [replace(row, is_probability=True) for row in rows]
        notes.append(f"the score is {meaning}")
    if not all(0 <= (row.confidence or 0) <= 1 for row in rows):
        notes.append("the confidences are not all between 0 and 1, and are kept as they are")
    return rows, "; ".join(notes)


def _as_confidence(row: Row) -> Row:
    ((spelling, score),) = row.classes
    return replace(row, spelling=row.spelling or spelling, confidence=score, classes=())


def _with_scores(
    rows: list[Row], meanings: Mapping[str, str], roles: Roles, given: str | None
) -> tuple[list[Row], str]:
    column = roles.name("score")
    if not any(row.spelling or row.classes for row in rows):
        return _deciding(rows, column, given or scales.named_by([column]))
    is_settled = "score" in roles.chosen or names.OF_ENTAILMENT.fullmatch(column)
    has_confidences = any(row.confidence is not None for row in rows)
    if not (is_settled or has_confidences) and _are_of_the_label(rows, meanings, roles):
        return [replace(row, score=None, confidence=row.score) for row in rows], "of the label"
    return rows, "of entailment"


def _deciding(rows: list[Row], column: str, scale: str | None) -> tuple[list[Row], str]:
    """Rows that have nothing but a score, which must then have a known middle."""
    if scale == scales.LOGITS:
        return [_of_logit(row) for row in rows], "the logit of entailment, cut at 0"
    scores = [row.score for row in rows if row.score is not None]
    if not (stray := [row for row in rows if not 0 <= (row.score or 0) <= 1]):
        return rows, "the probability of entailment, cut at 0.5"
    may_be_per_cent = min(scores) >= 0 and max(scores) <= 100 and 2 * len(stray) > len(scores)
    if scale and may_be_per_cent:
        rows = [replace(row, score=row.score and from_percent(row.score)) for row in rows]
        return rows, "the probability of entailment in per cent, cut at 50"
    where = f"id {stray[0].pair_id}" if stray[0].pair_id else f"row {rows.index(stray[0]) + 1}"
    remedy = "Give --scores probabilities for per cent" if may_be_per_cent else "Mend or clip it"
    raise Unreadable(
        f"has no labels, and its {column} is no probability: it is {stray[0].score!r} at {where}. "
        f"{remedy}, or give --scores logits if the column holds logits."
    )


def _of_logit(row: Row) -> Row:
    if row.score is None:
        return row
    logits = [("not_entailment", 0.0), ("entailment", row.score)]
    return replace(row, classes=scales.as_probabilities(logits, scales.LOGITS))


def _are_of_the_label(rows: list[Row], meanings: Mapping[str, str], roles: Roles) -> bool:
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
