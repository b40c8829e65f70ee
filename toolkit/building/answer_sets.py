"""Stores and deletes sets of generated answers, and what systems have made of them."""

from collections.abc import Sequence

import pyarrow as pa

from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.readers.answers import Answer
from toolkit.readers.records import counted

_GIVEN = ("given_answers", "given_sources")
_RESULTS = ("claims", "claim_verdicts", "unsupported_spans", "verifications")
_STORED = "select answer_id, answer, source from _store.given_answers where dataset = ?"
_VERIFIED = "select distinct system, base, dataset from _store.verifications order by all"


def names(db: Database) -> list[str]:
    """The names of the sets."""
    return [n for (n,) in db.execute("select distinct dataset from _store.given_answers")]


def verified(db: Database) -> list[tuple[str, str | None, str]]:
    """Each system, with its base if it has one, and a set that it has checked."""
    return [(system, base, name) for system, base, name in db.execute(_VERIFIED)]


def store(db: Database, name: str, answers: Sequence[Answer], *, replace: bool) -> None:
    """Store a set. New answers may join it, and those that stay the same keep their results."""
    given = {(each.id, each.text, each.source.digest) for each in answers}
    gone = [row[0] for row in db.execute(_STORED, name) if row not in given]
    if gone and not replace:
        raise ToolkitError(
            f"{name!r} has {counted(len(gone), 'answer')} that this file changes or lacks, such as "
            f"{gone[0]!r}. Give --replace to drop the old ones, or --name for another set."
        )
    rows = [
        {"answer_id": a.id, "position": n, "answer": a.text, "source": a.source.digest}
        | {"meta": a.meta}
        for n, a in enumerate(answers, 1)
    ]
    sources = [
        {"source": source.digest, "documents": [text for _, text in source.documents]}
        for source in dict.fromkeys(each.source for each in answers)
    ]
    with db.transaction():
        _delete(db, _RESULTS, "dataset = ? and answer_id in (select unnest(?::text[]))", name, gone)
        _delete(db, _GIVEN, "dataset = ?", name)
        db.append("given_answers", pa.Table.from_pylist(rows), dataset=name)
        db.append("given_sources", pa.Table.from_pylist(sources), dataset=name)


def forget(db: Database, name: str) -> None:
    """Delete a set with all its results."""
    _delete(db, (*_RESULTS, *_GIVEN), "dataset = ?", name)


def forget_results(db: Database, system: str, name: str) -> None:
    """Delete what a system has made of a set."""
    _delete(db, _RESULTS, "system = ? and dataset = ?", system, name)


def _delete(db: Database, tables: Sequence[str], condition: str, *values: object) -> None:
    with db.transaction():
        for table in tables:
            db.execute(f"delete from _store.{table} where {condition}", *values)
