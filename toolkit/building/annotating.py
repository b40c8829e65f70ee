"""`annotate`: corrections of gold labels, and notes. Both are precious."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import shorten

import pyarrow as pa

from toolkit.db import catalog, erasure
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import annotations, labels
from toolkit.readers.annotations import Annotation
from toolkit.readers.answers import golds
from toolkit.readers.records import counted, simplified
from toolkit.result import Result, Row

log = logging.getLogger(__name__)

_GIVEN = pa.schema(
    {name: pa.string() for name in Annotation.__dataclass_fields__ if name != "answer"}
)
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
    "unseen spans": "The file would delete the spans that are marked under the id {ids}, which its "
    "author did not see. Delete that row, and decide with `toolkit annotate DATASET ID`.",
    "withdrawn": "The file would bring back what was withdrawn under the id {ids}. If it is an old "
    "file, delete those rows. If you want them back, give --insist.",
}


def asked(
    dataset: str,
    pair_id: object,
    gold: str | None,
    note: str | None,
    spans: object,
    file: Path | None,
    remove: bool,
) -> list[Annotation]:
    """What the arguments ask to be kept."""
    has_content = any(each is not None for each in (gold, note, spans))
    if pair_id is None and not has_content and not remove:
        return annotations.read(file, dataset) if file else []
    if pair_id is None or file or has_content == remove:
        raise UsageError(
            "Give a pair's id with any of --gold, --note and --span; its id with --remove; "
            "or --file alone."
        )
    if remove:
        return [Annotation(str(pair_id), "", "", "")]
    if gold and not labels.is_spelling(gold):
        raise UsageError(
            f"--gold is {gold!r}. Give one of {', '.join(labels.LABELS)}, supported, unsupported."
        )
    label = gold and labels.meanings([simplified(gold)])[simplified(gold)]
    spans = None if spans is None else spans or ""
    return [Annotation(str(pair_id), label, note and note.strip(), spans)]


def annotate(db: Database, name: str, given: Sequence[Annotation], *, may_return: bool) -> Result:
    """Keep all of these or none. Returns their pairs' annotations, or given none, the dataset's.

    Unless it `may_return`, a part that was withdrawn does not come back.
    """
    (dataset,) = catalog.datasets(db, [name])
    if not given:
        return db.select("annotate/kept", dataset=name)
    if dataset.has_answers:
        texts = dict(db.execute("select answer_id, answer from answers where dataset = ?", name))
        given = [_on_answer(each, texts.get(each.pair_id)) for each in given]
    elif any(each.spans not in (None, "") for each in given):
        raise ToolkitError(f"{name} is no set of answers, so it has no spans. Leave them out.")
    with db.lend("given", pa.Table.from_pylist([vars(each) for each in given], _GIVEN)):
        merged = db.select(
            "annotate/merged",
            dataset_id=dataset.id,
            has_answers=dataset.has_answers,
            may_return=may_return,
        )
    by_fault = {kind: [row for row in merged if row["fault"] == kind] for kind in _FAULTS}
    if faults := [_refusal(name, kind, rows) for kind, rows in by_fault.items() if rows]:
        raise ToolkitError("\n".join([*faults, *["Nothing is kept."] * (len(given) > 1)]))
    with db.transaction(), db.lend("merged", merged.to_arrow()):
        db.execute("delete from _store.annotations where pair_key in (select pair_key from merged)")
        db.execute(
            "insert into _store.annotations by name "
            "select dataset_id, pair_key, text, hypothesis, gold, note, spans "
            "from merged where gold is not null or note is not null"
        )
        if any(row["withdrawn"] for row in merged):
            db.execute(
                "insert into _store.withdrawals select pair_key, unnest(withdrawn) from merged "
                "except from _store.withdrawals"
            )
            erasure.request(db)
    _tell_of_changes(merged)
    return db.select("annotate/kept", dataset=name, pair_ids=[row["pair_id"] for row in merged])


def _on_answer(given: Annotation, stored: str | None) -> Annotation:
    """With its spans as JSON. They mean what they would in the set's own file."""
    if isinstance(given.answer, str):
        given = replace(given, hypothesis=given.hypothesis or given.answer)
    if given.spans in (None, "") or stored is None:
        return replace(given, spans="" if given.spans == "" else None)
    try:
        if given.hypothesis and given.hypothesis.rstrip() != stored.rstrip():
            raise ValueError("the file has another text for it, to which its offsets may refer")
        gold, spans = golds.marked(given.spans, stored, given.gold or None)
    except ValueError as problem:
        raise ToolkitError(
            f"The answer {given.pair_id!r} cannot be marked: {problem}. Mend that. Nothing is kept."
        ) from None
    return (
        replace(given, spans=json.dumps(spans)) if spans else replace(given, gold=gold, spans=None)
    )


def _tell_of_changes(merged: Result) -> None:
    for row in merged:
        for part, verb in (("gold", "was"), ("note", "was"), ("spans", "were")):
            if (old := row[f"old_{part}"]) not in ("", row[part]):
                log.info("The %s of pair %s %s %r.", part, row["pair_id"], verb, old)
    if len(merged) == 1 and (row := merged[0])["spans"] not in (None, row["old_spans"]):
        words = (repr(row["hypothesis"][start:end]) for start, end in json.loads(row["spans"]))
        log.info("Marked %s.", ", ".join(words))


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
