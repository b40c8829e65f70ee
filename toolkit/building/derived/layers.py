"""A layer is tables with rows for each parse. It is applied to the parses that lack its version."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from toolkit import progress
from toolkit.building.derived import Derived
from toolkit.db import memory, working
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.db.working import Batch
from toolkit.result import Row

_BATCH_PARSES = 20_000
_IN_BATCH = "parse_id between ? and ?"
# Most commands find nothing stale, and counting is far quicker than finding the ranges.
_COUNT_STALE = """
    select (select count(*) from _store.parses) - count(*) from _store.derived
    where layer = ? and fingerprint = ?
"""


class Pointers(NamedTuple):
    """Tables of `evidence` whose numbers point at rows of `table`, as these `columns` have them."""

    evidence: tuple[str, ...]
    table: str
    columns: str


def layer(
    name: str,
    tables: tuple[str, ...],
    recipe: Recipe,
    derive: Callable[[Batch], None],
    pointers: Pointers | None = None,
    shared: tuple[str, ...] = (),
) -> Derived:
    """Declare a layer. `derive` also adds to the `shared` tables, whose rows are no one parse's."""

    def redo(db: Database, scope: Row, fingerprint: str) -> None:
        ends = scope["first_parse"], scope["last_parse"]
        before = None
        if db.value(f"delete from _store.derived where {_IN_BATCH} and layer = ?", *ends, name):
            before = _checksums(db, pointers, ends) if pointers else None
            for table in tables:
                db.execute(f"delete from _store.{table} where {_IN_BATCH}", *ends)
        with working.batch(db, recipe, scope) as batch:
            derive(batch)
        if pointers and before is not None:
            changed = {parse for parse, _ in before ^ _checksums(db, pointers, ends)}
            _forget_evidence(db, pointers, sorted(changed))
        db.execute(
            "insert into _store.derived select unnest(generate_series(?, ?)), ?, ?",
            *(*ends, name, fingerprint),
        )

    def apply(db: Database, fingerprint: str, most: int) -> None:
        ranges = db.select("parse/stale_ranges", layer=name, fingerprint=fingerprint, most=most)
        if sizes := [row["last_parse"] - row["first_parse"] + 1 for row in ranges]:
            with progress.stage(f"Deriving {name}", sum(sizes), "texts") as advance:
                for scope, size in zip(ranges, sizes, strict=True):
                    with db.transaction():
                        redo(db, scope, fingerprint)
                    advance(size)

    def update(db: Database, fingerprint: str) -> None:
        if db.value(_COUNT_STALE, name, fingerprint):
            memory.shrinking(db, _BATCH_PARSES, partial(apply, db, fingerprint))

    return Derived((*tables, *shared), recipe, update, derive)


def _forget_evidence(db: Database, pointers: Pointers, parse_ids: list[int]) -> None:
    """Delete what would point at other rows now. A precious run outlives its parses' rows."""
    keys = db.select("parse/pairs_with", parse_ids=parse_ids).to_arrow()
    with db.lend("moved", keys):
        for table in pointers.evidence:
            db.execute(f"delete from _store.{table} where pair_key in (from moved)")


def _checksums(db: Database, pointers: Pointers, ends: tuple[int, int]) -> set[tuple[int, ...]]:
    query = f"select parse_id, bit_xor(hash({pointers.columns})) from _store.{pointers.table}"
    return set(db.execute(f"{query} where {_IN_BATCH} group by parse_id", *ends))
