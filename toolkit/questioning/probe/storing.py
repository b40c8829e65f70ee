"""Keeps rewrites as a dataset, linked to their parents."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from toolkit import fingerprints
from toolkit.building import datasets
from toolkit.db import catalog
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.parsing import parsers
from toolkit.questioning.probe import kinds, writing
from toolkit.readers import pairs
from toolkit.readers.records import Reading, counted
from toolkit.result import Row

log = logging.getLogger(__name__)

_LARGEST_SEED = 2**63 - 1
_FEWEST_PER_KIND, _MOST_PER_KIND = 20, 200
_COMPARED = ("pair_id", "text", "hypothesis", "gold", "task", "parent_sentences")
_READ = ("pair_id", "text", "hypothesis", "gold", "task", "kind", "family")
_LINKED = ("pair_id", "kind", "family", "parent_pair_id", "parent_sentences", "parent_gold")
_LINKS = """
    select p.pair_key, links.* exclude (pair_id)
    from links join _store.pairs as p using (pair_id) where p.dataset_id = $dataset_id
"""


@dataclass(frozen=True)
class Wanted:
    """The rewrites that a user asks for. Without a `seed`, stored ones keep theirs.

    Without `per_kind`, which is the most of one kind, stored ones keep their number too.
    """

    name: str | None = None
    kinds: Sequence[str] = ()
    seed: int | None = None
    replace: bool = False
    per_kind: int | None = None

    def __post_init__(self) -> None:
        kinds.named(self.kinds)
        if self.name is not None and not self.name.strip():
            raise UsageError("--name is blank. Give the rewrites' dataset a name.")
        if self.seed is not None and (type(self.seed) is not int or abs(self.seed) > _LARGEST_SEED):
            raise UsageError(f"The seed is {self.seed!r}. Give a whole number of up to 18 digits.")
        if self.per_kind is not None and (type(self.per_kind) is not int or self.per_kind < 1):
            raise UsageError(f"--per-kind is {self.per_kind!r}. Give a number from 1 up.")


def provide(db: Database, parent: Dataset, wanted: Wanted) -> Dataset:
    """The dataset of these rewrites, which is written unless it is stored."""
    name = wanted.name or f"{parent.name}_rewrites"
    old = _earlier(db, name, parent)
    stored = list(db.select("probe/stored_rewrites", dataset_id=old.id)) if old else []
    seed = wanted.seed if wanted.seed is not None else stored[0]["seed"] if stored else 0
    names = {kind.name for kind in kinds.named(wanted.kinds)}
    every = writing.rewrites(db, parent, kinds.named(()), seed)
    possible = [row for row in every if row["kind"] in names]
    rows = _drawn(possible, wanted.per_kind or _even_share(every), seed)
    _tell_of_gaps(parent, rows, wanted)
    if old and stored and not wanted.replace:
        same_kinds = [row for row in stored if row["kind"] in names]
        most = wanted.per_kind or max(Counter(row["kind"] for row in stored).values())
        as_before = _drawn(possible, most, seed)
        if _content(same_kinds) == _content(as_before) and old.parser == parent.parser:
            return old
        if _must_stay(db, old, wanted):
            return old
    log.info(
        "Wrote %s of %s of the %s of %s.",
        counted(len(rows), "rewrite"),
        f"{len({row['parent_pair_id'] for row in rows}):,}",
        *(counted(len(parent.pair_keys), "pair"), parent.name),
    )
    if left := len(possible) - len(rows):
        log.info("Left out %s of the commonest kinds. Raise --per-kind for more.", f"{left:,}")
    return _store(db, name, parent, rows, seed)


def _even_share(rows: Sequence[Row]) -> int:
    """As many as the third commonest kind has, so that no kind takes over a third of the calls."""
    sizes = [size for _, size in Counter(row["kind"] for row in rows).most_common(3)]
    return min(max([*sizes, 0, 0, 0][2], _FEWEST_PER_KIND), _MOST_PER_KIND)


def _drawn(rows: Sequence[Row], most: int, seed: int) -> list[Row]:
    """Up to `most` of each kind, in their order. A larger draw holds a smaller one."""

    def lot(row: Row) -> str:
        return fingerprints.of_values(seed, row["kind"], row["parent_sentences"])

    by_kind = defaultdict(list)
    for row in sorted(rows, key=lot):
        by_kind[row["kind"]].append(row["pair_id"])
    kept = {pair_id for own in by_kind.values() for pair_id in own[:most]}
    return [row for row in rows if row["pair_id"] in kept]


def _origin(parent: Dataset) -> str:
    return f"rewrites of {parent.name}"


def _earlier(db: Database, name: str, parent: Dataset) -> Dataset | None:
    source = db.value("select source from _store.datasets where name = ?", name)
    if source not in (None, _origin(parent)):
        raise ToolkitError(
            f"A dataset is already named {name!r}, and holds no rewrites of {parent.name}. "
            "Give --name another name."
        )
    return catalog.datasets(db, [name])[0] if source else None


def _tell_of_gaps(parent: Dataset, rows: Sequence[Row], wanted: Wanted) -> None:
    found = {row[key] for row in rows for key in ("kind", "family")}
    missing = ", ".join(name for name in wanted.kinds if name not in found)
    fault = (
        f"No pair of {parent.name} can safely be rewritten{f' as {missing}' if missing else ''}. "
        "Only the family label-stays applies to pairs that are not labelled as entailment."
    )
    if not rows:
        raise ToolkitError(f"{fault} Give other pairs{' or another --kind' * bool(missing)}.")
    if missing:
        log.warning("%s", fault)


def _content(rows: Sequence[Row]) -> list[list[object]]:
    return [[row[key] for key in _COMPARED] for row in rows]


def _must_stay(db: Database, old: Dataset, wanted: Wanted) -> bool:
    """Whether imported predictions hold these rewrites in place, since nothing can renew them."""
    runs = [run for run in catalog.runs(db) if run.dataset == old.name and run.traits.is_imported]
    if not runs:
        return False
    fault = (
        f"{old.name} differs from the rewrites that would be written now, and the imported run "
        f"{runs[0].system} is on it."
    )
    remedy = "Give --name to keep both, or --replace to drop its predictions on those that change."
    if wanted.seed is not None or wanted.kinds or wanted.per_kind:
        raise ToolkitError(f"{fault} {remedy}")
    log.warning("%s So it is used as it is. %s", fault, remedy)
    return True


def _store(db: Database, name: str, parent: Dataset, rows: Sequence[Row], seed: int) -> Dataset:
    def table(columns: Sequence[str]) -> pa.Table:
        return pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(columns, pa.string())))

    read = pairs.read(name, table(_READ), Reading(), _origin(parent))
    (made,) = datasets.load(db, [read], parsers.find(parent.parser_source), replace=True)
    ends = made.pair_keys[0], made.pair_keys[-1]
    with db.transaction(), db.lend("links", table(_LINKED)):
        db.execute("delete from _store.rewrites where pair_key between ? and ?", *ends)
        constants = {"parent_dataset": parent.name, "seed": seed}
        db.insert_from("rewrites", _LINKS, {"dataset_id": made.id}, constants, "link rewrites")
    return made
