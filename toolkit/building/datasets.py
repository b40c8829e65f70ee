"""Adds pairs to a database. A dataset appears only once all its texts are parsed."""

import logging
from collections.abc import Sequence

import pyarrow as pa

from toolkit.building import changes, listed_ids, purging, replacement
from toolkit.building.derived.triplets import TRIPLETS
from toolkit.building.refresh import refresh
from toolkit.db import catalog, erasure
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.parsing import language, parsers, store
from toolkit.parsing.parsers import Parser
from toolkit.readers.pairs import Pairs
from toolkit.readers.records import counted
from toolkit.resources import pipelines

log = logging.getLogger(__name__)

_STORE_PAIRS = """
    insert into _store.pairs by name
    select ? + row_number() over (order by c.position) as pair_key, ? as dataset_id,
        c.* exclude (text, hypothesis), t.text_id, h.text_id as hypothesis_id
    from incoming_pairs as c
    join _store.texts as t on c.text = t.text join _store.texts as h on c.hypothesis = h.text
    order by c.position
"""


def load(
    db: Database,
    sources: Sequence[Pairs],
    parser: Parser | None,
    jobs: int | None = None,
    *,
    replace: bool = False,
) -> list[Dataset]:
    """Store and parse sources. Without `parser`, a stored dataset keeps the one that it has."""
    stored = {x.name: old for x in sources if (old := named(db, x.name, has_answers=False))}
    _refuse_changes(db, sources, {} if replace else stored)
    groups: dict[Parser, list[Pairs]] = {}
    for source in sources:
        old = stored.get(source.name)
        chosen = parser or parsers.find(old.parser_source if old else pipelines.DEFAULT)
        if old and old.data_hash == source.data_hash:
            _follow_bad_rows(db, source, old)
            if (replace or len(source.votes)) and not _has_votes_of(db, source, old):
                _store_votes(db, source, old.id, old)
        if old and (old.parser, old.data_hash) == (chosen.signature, source.data_hash):
            store.register(db, chosen)  # it may have moved
            log.info("%s is up to date: nothing to parse.", source.name)
        else:
            language.warn_of_foreign_pairs(source.name, source.rows, chosen.language)
            groups.setdefault(chosen, []).append(source)
    for chosen, group in groups.items():
        sides = [source.rows[side] for source in group for side in ("text", "hypothesis")]
        texts = pa.chunked_array([chunk for side in sides for chunk in side.chunks])
        count = store.parse(db, chosen, texts, jobs)
        log.info("Parsed %s with %s.", counted(count, "new text"), chosen.signature)
    refresh(db, TRIPLETS)
    for chosen, group in groups.items():
        for source in group:
            publish(db, source, store.register(db, chosen), stored.get(source.name))
    if any(x.name in stored and stored[x.name].data_hash != x.data_hash for x in sources):
        purging.purge(db)
    return catalog.datasets(db, names) if (names := [source.name for source in sources]) else []


def named(db: Database, name: str, *, has_answers: bool) -> Dataset | None:
    """The dataset that new pairs or answers would replace. A name means one thing in a database."""
    old = next((each for each in catalog.datasets(db) if each.name == name), None)
    if db.value("select count(*) from _store.corpora where corpus = ?", name):
        raise ToolkitError(f"A corpus is already named {name!r}. Give another --name.")
    if old and old.has_answers != has_answers:
        kind = "set of answers" if old.has_answers else "dataset of pairs"
        raise ToolkitError(f"A {kind} is already named {name!r}. Give another --name.")
    return old


def _refuse_changes(db: Database, sources: Sequence[Pairs], stored: dict[str, Dataset]) -> None:
    names = [source.name for source in sources]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ToolkitError(
            f"Two sources would be named {twice[0]!r}. Load each with its own --name."
        )
    for source in sources:
        if (old := stored.get(source.name)) and _differs(db, source, old):
            raise ToolkitError(
                f"{source.origin} differs from the dataset that is already named {source.name!r}. "
                "Give --replace to put it in that one's place, or --name to keep both."
            )


def _differs(db: Database, source: Pairs, dataset: Dataset) -> bool:
    """Votes count only where both have some: an earlier release kept none."""
    if dataset.data_hash != source.data_hash:
        return True
    have_votes = len(source.votes) and _count_votes(db, dataset)
    return bool(have_votes) and not _has_votes_of(db, source, dataset)


def _count_votes(db: Database, dataset: Dataset) -> int:
    return int(db.value("select count(*) from _store.votes where dataset_id = ?", dataset.id))


def _has_votes_of(db: Database, source: Pairs, dataset: Dataset) -> bool:
    with db.lend("given", source.votes):
        same = db.value(
            "select count(*) from _store.votes join given using (pair_id, label, share) "
            "where dataset_id = ?",
            dataset.id,
        )
    return bool(same == len(source.votes) == _count_votes(db, dataset))


def _store_votes(db: Database, source: Pairs, dataset_id: int, old: Dataset | None) -> None:
    with db.transaction():
        dropped = old and db.value("delete from _store.votes where dataset_id = ?", old.id)
        if dropped and not len(source.votes):
            log.warning("The votes of %s are dropped: %s has none.", source.name, source.origin)
        db.append("votes", source.votes, dataset_id=dataset_id)


def _follow_bad_rows(db: Database, source: Pairs, dataset: Dataset) -> None:
    """Store the rows that are set aside now, and the places in which that leaves the same pairs."""
    query = "select line, reason, content from _store.rejected where dataset_id = ? order by line"
    if db.table(query, dataset.id).to_pylist() == source.rejected.sort_by("line").to_pylist():
        return
    with db.transaction(), db.lend("places", source.rows.select(["pair_id", "position"])):
        db.execute("delete from _store.rejected where dataset_id = ?", dataset.id)
        erasure.request(db)
        db.append("rejected", source.rejected, dataset_id=dataset.id)
        db.execute(
            "update _store.pairs set position = places.position from places "
            "where dataset_id = ? and pairs.pair_id = places.pair_id",
            dataset.id,
        )


def publish(db: Database, source: Pairs, parser_id: int, old: Dataset | None) -> None:
    """Store pairs whose texts are there, in the place of `old`."""
    with db.transaction():
        if old and old.data_hash == source.data_hash:
            db.execute(
                "update _store.datasets set parser_id = ? where dataset_id = ?", parser_id, old.id
            )
            replacement.forget_pointers(db, old)
            changes.settle(db)
            return
        dataset_id = db.next_id("datasets", "dataset_id")
        row = (dataset_id, source.name, source.origin, source.data_hash, parser_id)
        db.execute("insert into _store.datasets values (?, ?, ?, ?, ?, null)", *row)
        with db.lend("incoming_pairs", source.rows):
            db.execute(_STORE_PAIRS, db.next_id("pairs", "pair_key") - 1, dataset_id)
        db.append("rejected", source.rejected, dataset_id=dataset_id)
        _store_votes(db, source, dataset_id, old)
        if old:
            replacement.take_over(db, old, dataset_id, has_ids=source.has_ids)
        else:
            listed_ids.find_again(db, source.name, has_ids=source.has_ids)
