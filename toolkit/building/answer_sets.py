"""Stores a set of generated answers as a dataset, and reads it back."""

import json
from collections.abc import Sequence
from itertools import accumulate

import pyarrow as pa

from toolkit import fingerprints
from toolkit.building import datasets, purging
from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.parsing import store
from toolkit.parsing.parsers import Parser
from toolkit.readers import pairs
from toolkit.readers.answers import Answer, Document
from toolkit.readers.records import counted
from toolkit.result import Row

_BETWEEN = "\n\n"  # two documents in a pair's text
_PAIRS = pa.schema(
    {"position": pa.int32()}
    | dict.fromkeys(("pair_id", "task", "text", "hypothesis", "gold", "meta"), pa.string())
)
_STORED = """
    select p.pair_id, p.text, p.hypothesis, p.original_gold, a.spans
    from pairs as p inner join _store.answers as a using (pair_id)
    where p.dataset = ? and a.dataset_id = ? order by p.position
"""
_NOTHING = pa.table({})  # for bad rows and votes
_EVIDENCE = ("verifications", "claims", "claim_verdicts", "unsupported_spans", "predictions")


def load(
    db: Database,
    name: str,
    origin: str,
    answers: Sequence[Answer],
    parser: Parser,
    *,
    replace: bool = False,
) -> Dataset:
    """Store a set. Answers and labels may join it, and those that stay keep their results."""
    old = datasets.named(db, name, has_answers=True)
    texts = {
        own: _BETWEEN.join(each.text for each in own) for own in {a.documents for a in answers}
    }
    digests = {own: fingerprints.of_values([vars(each) for each in own]) for own in texts}
    rows: list[Row] = [
        {"position": n, "pair_id": a.id, "text": texts[a.documents], "hypothesis": a.text}
        | {"gold": a.gold, "meta": a.meta}
        for n, a in enumerate(answers, 1)
    ]
    details = [_details(each, digests[each.documents]) for each in answers]
    if old and not replace:
        _refuse_loss(
            db, old, {row["pair_id"]: row | own for row, own in zip(rows, details, strict=True)}
        )
    table = pa.Table.from_pylist(rows, _PAIRS)
    data_hash = fingerprints.of_values(pairs.data_hash(table), details)
    if old and old.data_hash == data_hash:
        return old
    with db.transaction():
        store.add_texts(db, [*texts.values(), *(each.text for each in answers)])
        # Replacing the dataset asks whether it has answers, so they go in first.
        db.append(
            "answers",
            pa.Table.from_pylist(details),
            dataset_id=db.next_id("datasets", "dataset_id"),
        )
        has_ids = any(each.id != str(n) for n, each in enumerate(answers, 1))
        source = pairs.Pairs(name, origin, table, _NOTHING, _NOTHING, has_ids, data_hash, "", ())
        datasets.publish(db, source, store.register(db, parser), old)
        with db.lend("changed", db.select("verification/changed_answers").to_arrow()):
            for each in _EVIDENCE:
                db.execute(f"delete from _store.{each} where (run_id, pair_key) in (from changed)")
        if old and replace:
            purging.purge(db)
    return catalog.datasets(db, [name])[0]


def unchecked(db: Database, dataset: Dataset, run_id: int) -> dict[int, Answer]:
    """The answers that a run has not decided, by their pairs' keys."""
    shared: dict[tuple[Document, ...], tuple[Document, ...]] = {}
    found = {}
    for row in db.select("verification/unchecked_answers", dataset=dataset.name, run_id=run_id):
        documents = tuple(Document(**each) for each in row["documents"])
        documents = shared.setdefault(documents, documents)
        found[row["pair_key"]] = Answer(row["answer_id"], row["answer"], documents, row["question"])
    return found


def _details(answer: Answer, digest: str) -> Row:
    sizes = [len(each.text) for each in answer.documents]
    starts = [*accumulate((size + len(_BETWEEN) for size in sizes), initial=0)][:-1]
    return {
        "pair_id": answer.id,
        "question": answer.question,
        "document_names": [each.name for each in answer.documents],
        "document_titles": [each.title for each in answer.documents],
        "document_starts": starts,
        "document_ends": [start + size for start, size in zip(starts, sizes, strict=True)],
        "spans": None if answer.spans is None else json.dumps(answer.spans),
        "digest": fingerprints.of_values(answer.question, digest),
    }


def _refuse_loss(db: Database, old: Dataset, given: dict[str, Row]) -> None:
    def is_kept(pair_id: str, *stored: str | None) -> bool:
        new = (given.get(pair_id, {}).get(each) for each in ("text", "hypothesis", "gold", "spans"))
        return all(was in (None, now) for was, now in zip(stored, new, strict=True))

    if gone := [row[0] for row in db.execute(_STORED, old.name, old.id) if not is_kept(*row)]:
        raise ToolkitError(
            f"{old.name!r} has {counted(len(gone), 'answer')} that this file changes or lacks, "
            f"such as {gone[0]!r}. Give --replace to drop the old ones, or --name for another set."
        )
