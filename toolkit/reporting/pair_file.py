"""A dataset's pairs as a file that `build-db` reads back, or its answers for `verify --file`.

The file is read back before it is published, so it is never kept if it would say something else.
"""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import pyarrow as pa

from toolkit import outputs
from toolkit.analysis import slices
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import answers, chunks, pairs
from toolkit.readers.answers import names
from toolkit.readers.columns import PAIR_COLUMNS
from toolkit.readers.records import Reading, cell_text, counted, simplified
from toolkit.reporting import table_files
from toolkit.result import Result, Row

log = logging.getLogger(__name__)

# For each role: its usual column, the one that a reader prefers to all others, and those others.
_OF_PAIRS = {
    "id": ("id", "id", PAIR_COLUMNS["id"]),
    "text": ("premise", "premise", PAIR_COLUMNS["text"]),
    "hypothesis": ("hypothesis", "hypothesis", PAIR_COLUMNS["hypothesis"]),
    "gold": ("label", "gold_label", PAIR_COLUMNS["label"]),
    "task": ("task", "task", PAIR_COLUMNS["task"]),
}
_OF_ANSWERS = {
    "id": ("id", "id", names.ID),
    "question": ("question", "question", names.QUESTION),
    "documents": ("source", "retrieved_contexts", f"{names.CONTEXT} {names.MAYBE_SOURCE}"),
    "hypothesis": ("answer", "actual_output", names.ANSWER),
    "gold": ("supported", "supported", names.LABEL),
    "spans": ("unsupported_spans", "unsupported_spans", names.SPANS),
}
_TRUTHS = {"entailment": True, "not_entailment": False, None: None}


def write_pairs(db: Database, dataset: Dataset, slice_name: str | None, out: Path) -> Result:
    """Write them with their corrected labels, in the format that the suffix of `out` names."""
    if (suffix := out.suffix.lower()) not in table_files.WRITERS or out.is_dir():
        raise UsageError(f"--pairs writes one file. End --out in {', '.join(table_files.WRITERS)}.")
    chosen = None if slice_name is None else slices.resolve(db, slice_name)
    found = db.select("export/pairs", dataset=dataset.name, slice=chosen)
    if not (stored := [row | {"meta": json.loads(row["meta"])} for row in found]):
        raise ToolkitError(f"The slice {slice_name} has no pair of {dataset.name}. Choose another.")
    roles = _OF_ANSWERS if dataset.has_answers else _OF_PAIRS
    _rename_clashes(stored, roles)
    rows = _rows(_as_written(stored) if dataset.has_answers else stored, roles)

    def write(path: Path) -> None:
        try:
            table_files.write_exactly(rows, path)
            with _quiet():
                read, has_votes = _read(path, dataset)
            _require_same(stored, read, roles)
        except (ToolkitError, ValueError, OverflowError, pa.ArrowException) as problem:
            cause = str(problem).replace(str(path), "it").partition("\n")[0].rstrip(".:")
            remedy = "a folder, without --pairs" if suffix == ".jsonl" else "a .jsonl file"
            raise ToolkitError(
                f"{out} is not written, since it would not read back the same: {cause}. "
                f"Give --out {remedy}."
            ) from problem
        if any(row["has_votes"] for row in stored) and not has_votes:
            log.warning("The file does not read back with votes. The view gold_votes has them.")

    outputs.write(outputs.EXPORT, out.parent, {out.name: write})
    if corrected := sum(row["is_corrected"] for row in stored):
        log.info("The file has your correction of %s.", counted(corrected, "label"))
    return Result.of([{"file": str(out), "rows": len(rows)}])


def _rename_clashes(stored: list[Row], roles: Mapping[str, Sequence[str]]) -> None:
    """A field cannot keep a name that a reader takes for a role, whatever else the file has."""
    fields = {name: simplified(name) for row in stored for name in row["meta"]}
    taken = {simplified(first) for _, first, _ in roles.values()}
    if {*fields.values()} & {*(roles.get("text") or roles["documents"])[2].split()}:
        taken.update(roles["hypothesis"][2].split())  # together they would be a second pair
    for name in (name for name, word in fields.items() if word in taken):
        new = f"meta_{name}"
        while new in fields:
            new = f"meta_{new}"
        log.warning("The field %r is written as %r, since its name has a role.", name, new)
        for meta in (row["meta"] for row in stored if name in row["meta"]):
            meta[new] = meta.pop(name)


def _as_written(stored: Sequence[Row]) -> list[Row]:
    """Answers, with their sources and labels in the plainest form that holds them all."""
    is_plain = all(
        len(row["documents"]) == 1
        and row["documents"] == [*map(asdict, chunks.documents(row["documents"][0]["text"]))]
        for row in stored
    )
    is_two_way = all(row["gold"] in _TRUTHS for row in stored)
    has_spans = any(row["spans"] for row in stored)

    def source(documents: Sequence[Row]) -> object:
        if is_plain:
            return documents[0]["text"]
        return [{"id": x["name"], "title": x["title"], "text": x["text"]} for x in documents]

    def spans(given: Sequence[Sequence[int]] | None) -> object:
        return (
            [{"start": a, "end": b} for a, b in given] if has_spans and given is not None else None
        )

    return [
        row
        | {"documents": source(row["documents"]), "spans": spans(row["spans"])}
        | {"gold": _TRUTHS[row["gold"]] if is_two_way else row["gold"]}
        for row in stored
    ]


def _rows(stored: Sequence[Row], roles: Mapping[str, Sequence[str]]) -> list[Row]:
    """An empty role is left out, unless a field could be read in its place."""
    fields = dict.fromkeys(name for row in stored for name in row["meta"])
    words, columns = {*map(simplified, fields)}, {}
    for role, (usual, first, known) in roles.items():
        if words & {*known.split()}:
            columns[role] = first
        elif any(row[role] is not None for row in stored):
            columns[role] = usual
    return [{name: row[role] for role, name in columns.items()} | row["meta"] for row in stored]


def _read(path: Path, dataset: Dataset) -> tuple[list[Row], bool]:
    """What the file reads back as, and whether that has votes."""
    if not dataset.has_answers:
        found = pairs.read(dataset.name, path, Reading())
        return [row | {"id": row["pair_id"]} for row in found.rows.to_pylist()], bool(found.votes)
    rows = [asdict(each) | {"hypothesis": each.text} for each in answers.many(path, Reading(), {})]
    return json.loads(json.dumps(rows)), False


def _require_same(stored: Sequence[Row], read: Sequence[Row], roles: Mapping[str, object]) -> None:
    """A table of text has no types, so a field need only keep its text. Raises ValueError."""
    for old, new in zip(stored, read, strict=True):
        changed = [role for role in roles if (old[role] or None) != (new[role] or None)]
        before, after = (
            {name: cell_text(table_files.flat(value)).lower() for name, value in meta.items()}
            for meta in (old["meta"], json.loads(new["meta"]))
        )
        changed += sorted({f"field {name!r}" for name, _ in before.items() ^ after.items()})
        if changed:
            raise ValueError(f"the {changed[0]} of the id {old['id']!r} would change")


@contextmanager
def _quiet() -> Iterator[None]:
    """The readers say how they understood a file, which is no news to its writer."""
    readers = logging.getLogger("toolkit.readers")
    level = readers.level
    readers.setLevel(logging.ERROR)
    try:
        yield
    finally:
        readers.setLevel(level)
