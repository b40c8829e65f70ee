"""Another system's predictions, in whatever form it wrote them."""

import json
import logging
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from toolkit.readers import formats, labels
from toolkit.readers.columns import PAIR_COLUMNS, Columns
from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.labels import Labels
from toolkit.readers.records import (
    Reading,
    Record,
    Unreadable,
    cell_text,
    simplified,
    whole_number_text,
)

log = logging.getLogger(__name__)

_COLUMNS = {
    "id": PAIR_COLUMNS["id"],
    "label": "prediction predictions pred predictedlabel predlabel predicted ypred output judgment label goldlabel",
    "confidence": "confidence conf",
    "score": "score probability prob",
    "classes": "probabilities probs logits scores",
}
_CLASS_COLUMN = re.compile(
    r"(?:p|probs?|probability|logits?|scores?|label)?(.+?)(?:prob|probability|logit|score)?"
)


@dataclass(frozen=True)
class Prediction:
    """One decision. `pair_id` is None in a file that goes by position."""

    pair_id: str | None
    label: str
    score: float
    confidence: float | None
    probabilities: Mapping[str, float]


@dataclass(frozen=True)
class _Row:
    pair_id: str | None
    spelling: str | None
    score: float | None
    confidence: float | None
    classes: Sequence[tuple[str, float]]


def read(source: object, reading: Reading, confidences: object = None) -> list[Prediction]:
    """The predictions in a path, or in data in memory."""
    roles = Columns(_COLUMNS, {"id": reading.id_column, "label": reading.label_column}, required=())

    def is_header(cells: Sequence[str]) -> bool:
        names = {simplified(cell) for cell in cells}
        chosen = {simplified(name) for name in roles.chosen.values() if name}
        return (
            bool(names & {*" ".join(_COLUMNS.values()).split(), *chosen})
            or len(_class_columns(cells)) > 1
        )

    with formats.open_table(source, replace(reading, may_lack_header=True), is_header) as table:
        records, is_ranked = list(table.records), False
        if records and (ranked := re.fullmatch(r"(?i)ranked:\s*(yes|no)\s*", records[0].raw)):
            records, is_ranked, table.format = (
                records[1:],
                ranked[1].lower() == "yes",
                "RTE run file",
            )
        if not records:
            raise Unreadable("holds no predictions. Check that it is the right file.")
        reader, rows, problems = Labels(reading.labels), [], []
        for record in records:
            try:
                rows.append(_row(record, roles, reader, reading.labels))
            except ValueError as problem:
                problems.append(f"  {table.unit} {record.line}: {problem}")
        if problems:
            raise Unreadable(
                "\n".join(
                    [
                        f"has {len(problems):,} bad rows among {len(records):,}:",
                        *problems[:5],
                        "Mend them.",
                    ]
                )
            )
        roles.require_found(list(records[0].fields))
        if len({row.pair_id is None for row in rows}) > 1:
            raise Unreadable("has ids in some rows only. Give each row one, or none.")
    if confidences is not None:
        rows = _with_confidences(rows, confidences)
    predictions = _decided(rows, reader.meanings())
    if is_ranked:  # from the most entailed down
        predictions = [replace(each, score=1 - i / len(rows)) for i, each in enumerate(predictions)]
    found = ", ".join(f"{role}={name}" for role, name in roles.found.items()) or "class scores"
    keyed = "position" if rows[0].pair_id is None else "id"
    log.info("Read %s predictions: %s; %s; by %s.", f"{len(rows):,}", table.format, found, keyed)
    return predictions


def _row(record: Record, roles: Columns, reader: Labels, names: Sequence[str] | None) -> _Row:
    if record.problem:
        raise ValueError(record.problem)
    fields = _named(record.fields)
    values = {role: fields[name] for role, name in roles.of(fields).items()}
    classes = _classes(fields, values.get("classes"), names)
    spelling = None
    # Beside class scores, a column called `label` is as a rule the gold one.
    is_gold = (
        classes
        and not roles.chosen["label"]
        and "label" in simplified(roles.found.get("label", ""))
        and "pred" not in simplified(roles.found["label"])
    )
    if "label" in values and not is_gold:
        spelling = reader.spelling(re.sub(r"(?i)^label_", "", cell_text(values["label"])))
    score, confidence = (
        _number(values[r]) if cell_text(values.get(r)) else None for r in ("score", "confidence")
    )
    if spelling is None and not classes and (score is None or "label" in values):
        raise ValueError("it has no prediction (--label-column names the column)")
    if spelling is None and not classes and not 0 <= (score or 0) <= 1:
        raise ValueError(f"the score {score} is no probability, and there is no label beside it")
    return _Row(whole_number_text(values.get("id")) or None, spelling, score, confidence, classes)


def _named(fields: Mapping[str, object]) -> Mapping[str, object]:
    """Names for the cells of a row without any, where their form leaves no doubt."""
    if not all(name == BARE_VALUE or re.fullmatch(r"column_\d+", name) for name in fields):
        return fields
    cells = list(fields.values())
    kinds = "".join(map(_kind, cells))
    if kinds == "l":
        return {"logits": cells[0]}
    if re.fullmatch("f{2,}", kinds) or ("f" in kinds[:1] and re.fullmatch("[fi]{2,}", kinds)):
        return {"logits": cells}
    if kinds in ("w", "i"):
        return {"prediction": cells[0]}
    if kinds == "f":
        raise Unreadable(
            "has one number to a row. If it is the probability of entailment, give --columns score; "
            "if it is a confidence, give the file to --confidences."
        )
    if re.fullmatch(".w[fi]?", kinds) and _kind(cells[0]) != "w":
        return dict(zip(("id", "prediction", "confidence"), cells, strict=False))
    raise Unreadable(
        f"has {len(cells)} columns and no header that is known. Name them with --columns, as in "
        "--columns id,gold,prediction,confidence, or name the prediction's with --label-column."
    )


def _kind(cell: object) -> str:
    """l for a list, i for an integer, f for another number, w for a label's word, else ?."""
    if isinstance(cell, list | tuple):
        return "l"
    text = whole_number_text(cell)
    if re.fullmatch(r"(?i)(label_)?\d+", text):
        return "i"
    if re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?", text):
        return "f"
    return "w" if labels.is_spelling(text) else "?"


def _class_columns(names: Sequence[str]) -> dict[str, str]:
    """Columns such as `p_entailment` or `logit_0`, each with its label or number."""
    parts = {name: _CLASS_COLUMN.fullmatch(simplified(name)) for name in names}
    return {
        name: found[1]
        for name, found in parts.items()
        if found
        and (
            (found[1].isdigit() and found[0] != found[1])
            or (len(found[1]) > 5 and labels.is_spelling(found[1]))
        )
    }


def _classes(
    fields: Mapping[str, object], listed: object, names: Sequence[str] | None
) -> list[tuple[str, float]]:
    if isinstance(listed, str) and listed.strip():
        listed = json.loads(listed)
    if hasattr(listed, "tolist"):
        listed = listed.tolist()
    if isinstance(listed, Mapping):
        fields = listed
    elif isinstance(listed, list | tuple):
        fields = {f"p{index}": value for index, value in enumerate(listed)}
    scores = {
        key: fields[name]
        for name, key in _class_columns(list(fields)).items()
        if cell_text(fields[name])
    }
    if len(scores) < 2:
        return []
    if not all(key.isdigit() for key in scores):
        return list(zip(labels.named(list(scores)), map(_number, scores.values()), strict=True))
    if names is None or len(names) != len(scores):
        raise Unreadable(
            f"has {len(scores)} class scores to a row, whose order differs from model to model. Name "
            f"the {len(scores)} in order with --labels, as in --labels contradiction,entailment,neutral."
        )
    return [
        (name, _number(scores[key]))
        for name, key in zip(names, sorted(scores, key=int), strict=True)
    ]


def _number(value: object) -> float:
    try:
        number = float(cell_text(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{cell_text(value)[:40]!r} is no finite number")
    return number


def _with_confidences(rows: list[_Row], source: object) -> list[_Row]:
    """A second file: a confidence to a row, by position or after an id."""

    def is_header(cells: Sequence[str]) -> bool:
        return (
            _kind(cells[-1]) == "?"
            and len(cells[-1].split()) == 1
            and not re.search(r"\d", cells[-1])
        )

    with formats.open_table(source, Reading(may_lack_header=True), is_header) as table:
        cells = [list(record.fields.values()) or [record.raw] for record in table.records]
        if len(cells) != len(rows):
            raise Unreadable(
                f"has {len(cells):,} confidences for {len(rows):,} predictions. Give one for each."
            )
        if len(cells[0]) > 1:
            by_id = {whole_number_text(each[0]): each for each in cells}
            if by_id.keys() != {row.pair_id for row in rows}:
                raise Unreadable(
                    "has other ids than the predictions. Give the same ids, or bare numbers."
                )
            cells = [by_id[str(row.pair_id)] for row in rows]
        try:
            return [
                replace(row, confidence=_number(each[-1]))
                for row, each in zip(rows, cells, strict=True)
            ]
        except ValueError as error:
            raise Unreadable(
                f"is no list of confidences: {error}. Give a number to a line."
            ) from error


def _decided(rows: list[_Row], meanings: Mapping[str, str]) -> list[Prediction]:
    are_logits = any(
        min(values) < 0 or abs(sum(values) - 1) > 0.02
        for row in rows
        if (values := [value for _, value in row.classes])
    )
    # A `score` beside a label may be the label's own probability, as Hugging Face pipelines give it.
    scored = [
        (meanings[r.spelling] == "entailment", r.score)
        for r in rows
        if r.spelling and r.score is not None and r.confidence is None
    ]
    rejected = [score for is_entailed, score in scored if not is_entailed]
    score_is_confidence = (
        bool(rejected)
        and min(score for _, score in scored) >= 1 / 3
        and max(rejected) > min([0.5, *(s for e, s in scored if e)])
    )

    predictions = []
    for row in rows:
        chances = _probabilities(row.classes, are_logits)
        score, confidence = (
            (None, row.score) if score_is_confidence else (row.score, row.confidence)
        )
        if row.spelling:
            label = meanings[row.spelling]
        elif chances:
            label = max(chances, key=chances.__getitem__)
        else:
            label = "entailment" if (score or 0) > 0.5 else "not_entailment"
        if chances:
            score = chances.get("entailment", 0.0) if score is None else score
            confidence = chances.get(label) if confidence is None else confidence
        elif score is None:
            sureness = 1.0 if confidence is None else confidence
            score = sureness if label == "entailment" else 1 - sureness
        elif confidence is None and 0 <= score <= 1:
            confidence = score if label == "entailment" else 1 - score
        predictions.append(Prediction(row.pair_id, label, score, confidence, chances))
    return predictions


def _probabilities(classes: Sequence[tuple[str, float]], are_logits: bool) -> dict[str, float]:
    top = max((value for _, value in classes), default=0.0)
    masses = [(label, math.exp(value - top) if are_logits else value) for label, value in classes]
    total = sum(mass for _, mass in masses) if are_logits else 1.0
    chances: dict[str, float] = {}
    for label, mass in masses:
        chances[label] = chances.get(label, 0.0) + mass / total
    return chances
