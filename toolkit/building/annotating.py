"""`annotate`: corrections of gold labels, and notes. Both are precious."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import pyarrow as pa

from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import annotations, labels
from toolkit.readers.annotations import Annotation
from toolkit.readers.records import counted, simplified
from toolkit.result import Result

log = logging.getLogger(__name__)

_GIVEN = pa.schema({name: pa.string() for name in Annotation.__dataclass_fields__})
_FAULTS = {
    "unknown": "{dataset} has no pair with the id {pair_id!r}. Check the id and the dataset.",
    "other sentences": "Pair {pair_id} of {dataset} has other sentences than the file gives. "
    "If the dataset has been replaced since, mend the id.",
    "two-way": "{dataset} has three labels, so not_entailment could mean two of them. "
    "Give pair {pair_id} neutral or contradiction.",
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
    if given:
        with db.lend("given", pa.Table.from_pylist([asdict(each) for each in given], _GIVEN)):
            merged = db.select("annotate/merged", dataset_id=dataset.id)
        if faults := [row for row in merged if row["fault"]]:
            more = f" {counted(len(faults), 'row')} have a fault, and nothing is kept."
            message = _FAULTS[faults[0]["fault"]].format(dataset=name, **faults[0])
            raise ToolkitError(message + more * (len(faults) > 1))
        with db.transaction(), db.lend("merged", merged.to_arrow()):
            db.execute(
                "delete from _store.annotations where pair_key in (select pair_key from merged)"
            )
            db.execute(
                "insert into _store.annotations by name select * exclude (pair_id, fault) "
                "from merged where gold is not null or note is not null"
            )
    ids = [each.pair_id for each in given] or None
    return db.select("annotate/kept", dataset=name, pair_ids=ids)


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
