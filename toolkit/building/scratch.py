"""Takes new texts through the very steps that stored ones take, in a database in memory.

That database is empty but for the lexicon when a trial begins. So nothing in it can be stale or
stored already, and none of a build's bookkeeping is needed.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import ThreadpoolController

from toolkit import progress
from toolkit.analysis.explanation import Explanation, explain_run
from toolkit.building.additions import Additions
from toolkit.db import catalog, connection
from toolkit.db.gateway import Database
from toolkit.db.replaying import Replaying
from toolkit.parsing import store, workers
from toolkit.parsing.layers import Layer
from toolkit.parsing.parsers import Parser
from toolkit.parsing.triplets import TRIPLETS
from toolkit.reporting import pair_data
from toolkit.systems import runs
from toolkit.systems.protocol import Precomputing
from toolkit.systems.registry import Definition

_FEW_PAIRS = 100  # for more, a plan that fits the rows and a second thread pay
_ID = 1  # of a trial's one dataset, and of its one run
_DATASET = "the pair"
# Nearly every step reads these views, and each of their joins has a price however few its rows.
# So their rows are worked out once in a trial.
_HELD = {"all_pairs": "_store.all_pairs", "word_lists": "main.word_lists"}
_STORE_PAIRS = """
    insert into _store.pairs (dataset_id, text_id, hypothesis_id, pair_key, position, pair_id, meta)
    select $1, unnest($2), unnest($3), unnest($4), unnest($4), unnest($4), '{}'
"""


@dataclass
class Trial:
    """Texts by one parser, and one system's decisions. A text and its parse share a number."""

    db: Database
    parser: Parser
    parser_id: int
    numbers: dict[str, int] = field(default_factory=dict)

    def parse(self, texts: Sequence[str]) -> None:
        """Add texts, which are numbered from 1 in the order in which they first come."""
        new = self._numbered(texts)
        rows = pa.table({"text_id": [self.numbers[text] for text in new], "text": new})
        # For a few sentences, more threads only wait for each other, and spin long afterwards.
        with progress.stage("Parsing"), _thread_pools().limit(limits=1, user_api="blas"):
            tokens = pa.concat_tables(workers.parse_all(self.parser, rows, jobs=1))
        self._store(new, tokens.rename_columns({"text_id": "parse_id"}))

    def adopt(self, parse_ids: dict[str, int], tokens: pa.Table) -> None:
        """Add texts with the tokens that another database has under these ids."""
        if new := self._numbered(list(parse_ids)):
            theirs = pa.array([parse_ids[text] for text in new], pa.int32())
            ours = pc.add(pc.index_in(tokens["parse_id"], theirs), self.numbers[new[0]])
            tokens = tokens.drop_columns("parse_id").append_column("parse_id", ours)
            self._store(new, tokens.filter(ours.is_valid()))

    def decide(self, system: Definition, pairs: Sequence[tuple[str, str]]) -> list[Explanation]:
        """The decisions on pairs of the texts that were added."""
        db, dataset = self.db, self._dataset(len(pairs))
        row = (_ID, _DATASET, _DATASET, dataset.data_hash, self.parser_id)
        db.execute("insert into _store.datasets values (?, ?, ?, ?, ?, null)", *row)
        sides = ([self.numbers[text] for text in side] for side in zip(*pairs, strict=True))
        db.execute(_STORE_PAIRS, _ID, *sides, list(dataset.pair_keys))
        db.insert("held_all_pairs", "views/store/all_pairs")
        scorer = system.system
        for layer in scorer.layers:
            self._derive(layer, 1)
        if isinstance(scorer, Precomputing):
            scorer.precompute(db, dataset)
        runs.decide(db, _ID, system, dataset)
        runs.record(db, _ID, system, dataset, signed="unsigned")
        return explain_run(db, catalog.Run(_ID, system.name, _DATASET, system.kind, {}, None))

    def drawing(self, system: Definition) -> pair_data.Tables:
        """What the one pair that `system` has decided is drawn from."""
        signed = runs.signature(self.db, system, self._dataset(1))
        run = catalog.Run(_ID, system.name, _DATASET, system.kind, dict(system.settings), signed)
        tables = pair_data.fetch(self.db, [run], ["1"])
        return tables | {"runs": pair_data.described([run], {run.system: system})}

    def _dataset(self, size: int) -> catalog.Dataset:
        parser = self.parser_id, self.parser.signature, self.parser.source, self.parser.language
        return catalog.Dataset(_ID, _DATASET, "", *parser, range(1, size + 1))

    def _numbered(self, texts: Sequence[str]) -> list[str]:
        new = [text for text in dict.fromkeys(texts) if text not in self.numbers]
        self.numbers |= {text: n for n, text in enumerate(new, len(self.numbers) + 1)}
        return new

    def _store(self, texts: list[str], tokens: pa.Table) -> None:
        db, ids = self.db, [self.numbers[text] for text in texts]
        db.execute("insert into _store.texts select unnest(?), unnest(?)", ids, texts)
        db.execute(
            "insert into _store.parses select unnest($1), $2, unnest($1)", ids, self.parser_id
        )
        db.append("tokens", tokens)
        self._derive(TRIPLETS, ids[0])

    def _derive(self, layer: Layer, first: int) -> None:
        with self.db.variables(first_parse=first, language=self.parser.language):
            layer.derive(self.db, self.parser.scheme)


class Scratch:
    """Keeps the lexicon and the steps' plans from one trial to the next, and nothing of a trial."""

    def __init__(self) -> None:
        self._db: Replaying | None = None
        self._lock = threading.Lock()

    @contextmanager
    def trial(self, parser: Parser, added: Additions, pairs: int) -> Iterator[Trial]:
        """Room for about that many pairs, with the user's additions to the lexicon."""
        with self._lock:
            db = self._db or _new_database()
            # A failure can leave variables set, so the database is kept only after a success.
            self._db = None
            db.replay(pairs <= _FEW_PAIRS)
            parser_id = store.register(db, parser)
            with db.transaction(keep=False):
                added.store(db, [parser.language])
                db.insert("held_word_lists", "views/word_lists")
                yield Trial(db, parser, parser_id)
            self._db = db


def _new_database() -> Replaying:
    db = Replaying(connection.in_memory().connection)
    runs.prepare(db)
    for name, view in _HELD.items():
        db.execute(f"create table _store.held_{name} as from {view} limit 0")
        db.execute(f"create or replace view {view} as from _store.held_{name}")
    return db


@cache
def _thread_pools() -> ThreadpoolController:
    """Those of the libraries loaded so far, NumPy among them. Finding them is slow."""
    return ThreadpoolController()
