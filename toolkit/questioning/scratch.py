"""Takes new texts through the very steps that stored ones take, in a database in memory.

That database is empty but for the lexicon when a trial begins. So nothing in it can be stale or
stored already, and none of a build's bookkeeping is needed.
"""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.building import refresh, runs, stamps
from toolkit.building.additions import Additions
from toolkit.building.derived import Derived
from toolkit.building.derived.lexicon import WORD_LISTS, WORDNET
from toolkit.db import catalog, connection, working
from toolkit.db.catalog import Run
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.lexicon import wordnet
from toolkit.parsing import store, tokens
from toolkit.parsing.parsers import Parser
from toolkit.questioning.parses import Parses
from toolkit.result import Row
from toolkit.systems import verdicts
from toolkit.systems.definitions import Definition
from toolkit.systems.protocol import Costly

_SIDES = ("text", "hypothesis")
_ID = 1  # of a trial's one dataset
_DATASET = "the pair"
_FEW_PAIRS = 100  # up to here, more threads cost DuckDB more to set up than they gain
_STORE_PAIRS = """
    insert into _store.pairs
        (dataset_id, text_id, hypothesis_id, pair_key, position, pair_id, task, meta)
    select $1, unnest($2), unnest($3), unnest($4), unnest($4), unnest($4), unnest($5::text[]), '{}'
"""


@dataclass
class Trial:
    """Texts by one parser, and one system's decisions. A text and its parse share a number."""

    db: Database
    parser: Parser
    parser_id: int
    parses: Parses
    numbers: dict[str, int] = field(default_factory=dict)
    _derived: dict[Derived, int] = field(default_factory=dict)

    def rows(self, texts: Sequence[str]) -> list[list[Row]]:
        """Each text's tokens. Nothing is stored."""
        return [table.to_pylist() for table in self.parses.tables(texts)]

    def parse(self, texts: Sequence[str]) -> list[int]:
        """Add texts, and return their numbers. These count from 1, in the order of first coming."""
        if new := self._numbered(texts):
            tables = zip(new, self.parses.tables(new), strict=True)
            rows = (
                x.append_column("parse_id", pa.repeat(self.numbers[t], len(x))) for t, x in tables
            )
            self._store(new, pa.concat_tables(rows).combine_chunks())
        return [self.numbers[text] for text in texts]

    def hold(self, texts: Sequence[str]) -> None:
        """Add texts without their tokens, for a system that reads none."""
        self._enter(self._numbered(texts))

    def adopt(self, parse_ids: dict[str, int], rows: pa.Table) -> None:
        """Add texts with the tokens that another database has under these ids."""
        if new := self._numbered(list(parse_ids)):
            theirs = pa.array([parse_ids[text] for text in new], pa.int32())
            ours = pc.add(pc.index_in(rows["parse_id"], theirs), self.numbers[new[0]])
            rows = rows.drop_columns("parse_id").append_column("parse_id", ours)
            self._store(new, rows.filter(ours.is_valid()))

    def provide(self, *recipes: Recipe) -> None:
        """Derive what these read, for the texts that lack it."""
        for layer in dict.fromkeys(layer for each in recipes for layer in refresh.behind(each)):
            if (done := self._derived.get(layer, 0)) < len(self.numbers):
                self._derive(layer, done + 1)
                self._derived[layer] = len(self.numbers)

    def decide(
        self, systems: Sequence[Definition], pairs: Sequence[Row], known: Sequence[Row]
    ) -> tuple[Run, list[str]]:
        """Score pairs of the texts that were added. Returns the last run, and the pairs' ids.

        `systems` and the `known` verdicts are an `Asker`'s.
        """
        db, parser, keys = self.db, self.parser, range(1, len(pairs) + 1)
        for each in systems:
            stamps.require_as_trained(each)
            each.describe()
        if len(pairs) > _FEW_PAIRS:
            db.execute("reset threads")
        described = self.parser_id, parser.signature, parser.source, parser.language
        dataset = catalog.Dataset(_ID, _DATASET, "", *described, keys, is_stored=False)
        row = (_ID, _DATASET, _DATASET, dataset.data_hash, self.parser_id)
        db.execute("insert into _store.datasets values (?, ?, ?, ?, ?, null)", *row)
        sides = ([self.numbers[pair[side]] for pair in pairs] for side in _SIDES)
        db.execute(_STORE_PAIRS, _ID, *sides, list(keys), [pair.get("task") for pair in pairs])
        self.provide(*(each.system.recipe for each in systems))
        for number, each in enumerate(systems, 1):
            scorer = each.system
            if isinstance(scorer, Costly):
                moved = [r | {f"{s}_id": self.numbers[r[s]] for s in _SIDES} for r in known]
                verdicts.store(db, scorer.author, moved)
            run = Run(number, each.name, _DATASET, each.kind, {}, "unsigned", scorer.traits)
            runs.store(db, run, each, dataset, scorer.most_pairs)
        return catalog.runs(db)[-1], [str(key) for key in keys]

    def _numbered(self, texts: Sequence[str]) -> list[str]:
        new = [text for text in dict.fromkeys(texts) if text not in self.numbers]
        self.numbers |= {text: n for n, text in enumerate(new, len(self.numbers) + 1)}
        return new

    def _enter(self, texts: list[str]) -> None:
        db, ids = self.db, [self.numbers[text] for text in texts]
        db.execute("insert into _store.texts select unnest(?), unnest(?)", ids, texts)
        db.execute(
            "insert into _store.parses select unnest($1), $2, unnest($1)", ids, self.parser_id
        )

    def _store(self, texts: list[str], rows: pa.Table) -> None:
        self._enter(texts)
        self.db.append("tokens", rows)

    def _derive(self, layer: Derived, first: int) -> None:
        scope = {"first_parse": first, "last_parse": len(self.numbers)}
        kind = {"language": self.parser.language, "scheme": self.parser.scheme}
        if layer.derive:
            with working.batch(self.db, layer.recipe, scope | kind) as batch:
                layer.derive(batch)


class Scratch:
    """Keeps the lexicon from one trial to the next, and nothing of a trial."""

    def __init__(self) -> None:
        self._db: Database | None = None
        self._lock = threading.Lock()

    def warm(self, parser: Parser) -> None:
        """Load the parser, while DuckDB loads the lexicon on another core."""
        with self._lock, ThreadPoolExecutor(1) as thread:
            if self._db is None and not parser.is_file:
                wordnet.folder()  # which may have to be fetched, and takes Ctrl-C only here
                loading = thread.submit(_with_lexicon)
                tokens.load(parser)
                self._db = loading.result()

    @contextmanager
    def trial(
        self, parser: Parser, added: Additions, parses: Parses | None = None
    ) -> Iterator[Trial]:
        """Room for new texts, with the user's additions to the lexicon."""
        with self._lock:
            self._db = self._db or _with_lexicon()
            self._db.execute("set threads = 1")
            with self._db.transaction(keep=False):
                added.store(self._db, [parser.language])
                yield Trial(
                    self._db, parser, store.register(self._db, parser), parses or Parses(parser)
                )


def _with_lexicon() -> Database:
    db = connection.bare()
    refresh.refresh(db, WORD_LISTS, WORDNET)
    return db
