"""Adds corpora to a database. A dataset appears only once all its texts are parsed."""

import logging
from collections.abc import Sequence
from itertools import chain

import pyarrow as pa

from toolkit.building import replacement
from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.parsing import language, parsers, store
from toolkit.parsing.parsers import Parser
from toolkit.readers.corpus import Corpus
from toolkit.resources import pipelines
from toolkit.systems import runs

log = logging.getLogger(__name__)

_STORE_PAIRS = """
    insert into _store.pairs by name
    select ? + row_number() over (order by c.position) as pair_key, ? as dataset_id,
        c.* exclude (text, hypothesis), t.text_id, h.text_id as hypothesis_id
    from corpus as c
    join _store.texts as t on c.text = t.text join _store.texts as h on c.hypothesis = h.text
    order by c.position
"""


def load(
    db: Database,
    corpora: Sequence[Corpus],
    parser: Parser | None,
    jobs: int | None = None,
    *,
    replace: bool = False,
) -> list[Dataset]:
    """Store and parse corpora. Without `parser`, a stored dataset keeps the one that it has."""
    stored = {dataset.name: dataset for dataset in catalog.datasets(db)}
    _refuse_changes(corpora, {} if replace else stored)
    for corpus in corpora:
        if db.value("select count(*) from _store.corpora where corpus = ?", corpus.name):
            raise ToolkitError(f"A corpus is already named {corpus.name!r}. Give another --name.")
    groups: dict[Parser, list[Corpus]] = {}
    for corpus in corpora:
        old = stored.get(corpus.name)
        chosen = parser or parsers.find(old.parser_source if old else pipelines.DEFAULT)
        if old and (old.parser, old.data_hash) == (chosen.signature, corpus.data_hash):
            store.register(db, chosen)  # it may have moved
            log.info("%s is up to date: nothing to parse.", corpus.name)
        else:
            sample = corpus.pairs[:300].select(["text", "hypothesis"]).to_pydict()
            language.warn_if_foreign(corpus.name, chain(*sample.values()), chosen.language)
            groups.setdefault(chosen, []).append(corpus)
    for chosen, group in groups.items():
        sides = [corpus.pairs[side] for corpus in group for side in ("text", "hypothesis")]
        texts = pa.chunked_array([chunk for side in sides for chunk in side.chunks])
        count = store.parse(db, chosen, texts, jobs)
        log.info("Parsed %s new texts with %s.", f"{count:,}", chosen.signature)
    runs.prepare(db)
    for chosen, group in groups.items():
        for corpus in group:
            _publish(db, corpus, store.register(db, chosen), stored.get(corpus.name))
    return catalog.datasets(db, names) if (names := [corpus.name for corpus in corpora]) else []


def _refuse_changes(corpora: Sequence[Corpus], stored: dict[str, Dataset]) -> None:
    names = [corpus.name for corpus in corpora]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ToolkitError(
            f"Two sources would be named {twice[0]!r}. Load each with its own --name."
        )
    hashes = {name: dataset.data_hash for name, dataset in stored.items()}
    for corpus in corpora:
        if hashes.setdefault(corpus.name, corpus.data_hash) != corpus.data_hash:
            raise ToolkitError(
                f"{corpus.source} differs from the dataset that is already named {corpus.name!r}. "
                "Give --replace to put it in that one's place, or --name to keep both."
            )


def _publish(db: Database, corpus: Corpus, parser_id: int, old: Dataset | None) -> None:
    with db.transaction():
        if old and old.data_hash == corpus.data_hash:
            db.execute(
                "update _store.datasets set parser_id = ? where dataset_id = ?", parser_id, old.id
            )
            runs.clear_stale(db)
            return
        dataset_id = db.next_id("datasets", "dataset_id")
        row = (dataset_id, corpus.name, corpus.source, corpus.data_hash, parser_id)
        db.execute("insert into _store.datasets values (?, ?, ?, ?, ?, null)", *row)
        with db.lend("corpus", corpus.pairs):
            db.execute(_STORE_PAIRS, db.next_id("pairs", "pair_key") - 1, dataset_id)
        db.append("rejected", corpus.rejected, dataset_id=dataset_id)
        if old:
            replacement.take_over(db, old, dataset_id)
