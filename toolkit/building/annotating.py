"""`annotate`: corrections of gold labels, and notes. Both are precious."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from textwrap import shorten

import pyarrow as pa

from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import annotations, labels
from toolkit.readers.annotations import Annotation
from toolkit.readers.records import counted, simplified
from toolkit.result import Result, Row

log = logging.getLogger(__name__)

_GIVEN = pa.schema({name: pa.string() for name in Annotation.__dataclass_fields__})
_FAULTS = {
    "unknown": "{dataset} has no pair with the id {ids}. Check the id and the dataset.",
    "other sentences": "{dataset} has other sentences than the file gives under the id {ids}. "
    "If the dataset has been replaced since, mend the id or delete the row.",
    "twice": "Several rows give the sentences that now have the id {ids}. Keep one for each "
    "pair: the explorer can remove the marks that it no longer lists.",
    "two-way": "{dataset} has three labels, so not_entailment could mean two of them. "
    "Give neutral or contradiction for the id {ids}.",
    "changed": "These pairs of {dataset} have changed since they were marked, or the file does not "
    "say that its author saw what they hold:\n{states}\nWrite the report again into the same "
    "folder, keep or drop each of these marks in the explorer, and save the file again. Or delete "
    "their rows from the file, and decide each with `toolkit annotate DATASET ID`.",
}


def asked(
    dataset: str,
    pair_id: object,
    gold: str | None,
    note: str | None,
    file: Path | None,
    remove: bool,
) -> list[Annotation]:
    """What the arguments ask to be kept."""
    has_content = gold is not None or note is not None
    if pair_id is None and not has_content and not remove:
        return annotations.read(file, dataset) if file else []
    if pair_id is None or file or has_content == remove:
        raise UsageError(
            "Give a pair's id with --gold, --note or both; its id with --remove; or --file alone."
        )
    if remove:
        return [Annotation(str(pair_id), "", "")]
    if gold and not labels.is_spelling(gold):
        raise UsageError(f"--gold is {gold!r}. Give one of {', '.join(labels.LABELS)}.")
    label = gold and labels.meanings([simplified(gold)])[simplified(gold)]
    return [Annotation(str(pair_id), label, note and note.strip())]


def annotate(db: Database, name: str, given: Sequence[Annotation]) -> Result:
    """Keep all of these or none. Returns their pairs' annotations, or given none, the dataset's."""
    (dataset,) = catalog.datasets(db, [name])
    if not given:
        return db.select("annotate/kept", dataset=name)
    with db.lend("given", pa.Table.from_pylist([asdict(each) for each in given], _GIVEN)):
        merged = db.select("annotate/merged", dataset_id=dataset.id)
    by_fault = {kind: [row for row in merged if row["fault"] == kind] for kind in _FAULTS}
    if faults := [_refusal(name, kind, rows) for kind, rows in by_fault.items() if rows]:
        raise ToolkitError("\n".join([*faults, *["Nothing is kept."] * (len(given) > 1)]))
    with db.transaction(), db.lend("merged", merged.to_arrow()):
        db.execute("delete from _store.annotations where pair_key in (select pair_key from merged)")
        db.execute(
            "insert into _store.annotations by name "
            "select dataset_id, pair_key, text, hypothesis, gold, note "
            "from merged where gold is not null or note is not null"
        )
    for row in merged:
        for part in ("gold", "note"):
            if row[f"old_{part}"] not in ("", row[part]):
                log.info("The %s of pair %s was %r.", part, row["pair_id"], row[f"old_{part}"])
    return db.select("annotate/kept", dataset=name, pair_ids=[row["pair_id"] for row in merged])


def _refusal(dataset: str, kind: str, rows: Sequence[Row]) -> str:
    ids = ", ".join(dict.fromkeys(repr(row["pair_id"]) for row in rows))
    states = (
        f"  pair {row['pair_id']}: source's label {row['original_gold'] or 'none'}, "
        f"correction {row['old_gold'] or 'none'}, "
        f"note {repr(shorten(row['old_note'], 80)) if row['old_note'] else 'none'}"
        for row in rows
    )
    return _FAULTS[kind].format(dataset=dataset, ids=ids, states="\n".join(states))


def carry_over(db: Database, old_id: int, new_id: int, kept_keys: pa.ChunkedArray) -> None:
    """Hand annotations on to the dataset that replaces theirs; set aside those on lost pairs."""
    with db.lend("kept", pa.table({"pair_key": kept_keys})):
        db.execute(
            "update _store.annotations set dataset_id = ?, "
            "pair_key = if(pair_key in (from kept), pair_key, null) where dataset_id = ?",
            *(new_id, old_id),
        )


def take_back(db: Database, dataset: catalog.Dataset) -> None:
    """Apply the annotations that were set aside to the pairs that have their sentences again."""
    with db.lend("found", db.select("annotate/returned", dataset_id=dataset.id).to_arrow()):
        db.execute(
            "update _store.annotations as a set pair_key = found.pair_key from found "
            "where a.rowid = found.annotation"
        )
    query = "select count(*) from _store.annotations where dataset_id = ? and pair_key is null"
    if count := db.value(query, dataset.id):
        log.warning(
            "%s no longer has the sentences of %s. The view annotations keeps them without an id.",
            *(dataset.name, counted(count, "annotation")),
        )
