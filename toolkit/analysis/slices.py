"""Named subsets of pairs: one for each phenomenon, and those that a user saves."""

import logging
from collections.abc import Sequence

import duckdb
import pyarrow as pa

from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.result import Result

log = logging.getLogger(__name__)

# What a slice's condition can name: the columns of both views.
_DESCRIBED = "from pairs join pair_features using (dataset, pair_id)"
_NO_PAIRS = pa.schema({"dataset": pa.string(), "pair_id": pa.string()}).empty_table()


def listing(db: Database, datasets: Sequence[str] = ()) -> Result:
    """Every slice with its size."""
    catalog.datasets(db, datasets)
    return db.select("slices/list", datasets=list(datasets) or None)


def resolve(db: Database, name: str) -> str:
    """A slice's own name. A built-in one may be spelt as its column of `pair_features` is."""
    known = [row["name"] for row in listing(db)]
    for spelling in (name, name.replace("_", "-")):
        if spelling in known:
            return spelling
    raise unknown("slice", name, known)


def add(
    db: Database,
    name: str,
    condition: str | None,
    ids: Sequence[str] | None,
    datasets: Sequence[str],
    overwrite: bool,
) -> Result:
    """Save a slice, by a condition or by the ids of pairs in one dataset."""
    if (condition is None) == (ids is None):
        raise UsageError("Give either --where SQL or --ids FILE.")
    kinds = {row["name"]: row["kind"] for row in listing(db)}
    if not name.strip() or kinds.get(name.replace("_", "-")) == "built-in":
        raise UsageError(f"{name!r} is built in or blank. Give the slice another name.")
    if name in kinds and not overwrite:
        raise ToolkitError(f"A slice is already named {name!r}. Give --replace, or another name.")
    if condition is not None and datasets:
        raise UsageError("A condition holds in every dataset. Add `and dataset = 'NAME'` to it.")
    with db.transaction():
        _forget(db, name)
        db.execute("insert into _store.slices values (?, ?)", name, condition)
        if ids is not None:
            owner = _dataset_with(db, ids, datasets)
            listed = pa.table({"pair_id": list(dict.fromkeys(ids))})
            db.append("slice_ids", listed, slice=name, dataset=owner)
        _store_members(db, name, _members(db, name, condition))
    return Result.of([row for row in listing(db) if row["name"] == name])


def remove(db: Database, name: str) -> None:
    """Delete a saved slice."""
    saved = [row["name"] for row in listing(db) if row["kind"] == "saved"]
    if name not in saved:
        raise unknown("saved slice", name, saved, remedy="Built-in slices cannot be removed.")
    with db.transaction():
        _forget(db, name)


def refresh(db: Database) -> None:
    """Apply each saved slice to the pairs and runs as they are now."""
    for name, condition in db.execute("select name, condition from _store.slices order by name"):
        try:
            members = _members(db, name, condition)
        except ToolkitError as error:
            log.warning("The slice %s is empty until its condition works again. %s", name, error)
            members = _NO_PAIRS
        with db.transaction():
            _store_members(db, name, members)


def _members(db: Database, name: str, condition: str | None) -> pa.Table:
    if condition is None:
        query = "select dataset, pair_id from _store.slice_ids where slice = ?"
        return db.connection.execute(query, [name]).to_arrow_table()
    try:
        # DuckDB parses it as one expression, so it can be nothing but a condition.
        chosen = db.connection.sql(_DESCRIBED).filter(duckdb.SQLExpression(condition))
        return chosen.select("dataset, pair_id").to_arrow_table()
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0].rstrip(".!")
        raise ToolkitError(
            f"The condition fails: {cause}. Write it over the columns "
            "of `pairs` and `pair_features`, which `toolkit info --views` lists."
        ) from error


def _store_members(db: Database, name: str, members: pa.Table) -> None:
    """Write only what differs, so that an unchanged slice leaves the file as it is."""
    with db.lend("chosen", members):
        keys = db.connection.execute(
            "select p.pair_key from chosen as c join _store.datasets as d on c.dataset = d.name "
            "join _store.pairs as p on d.dataset_id = p.dataset_id and c.pair_id = p.pair_id"
        ).to_arrow_table()
    with db.lend("chosen_keys", keys):
        db.execute(
            "delete from _store.slice_members "
            "where slice = ? and pair_key not in (select pair_key from chosen_keys)",
            name,
        )
        db.execute(
            "insert into _store.slice_members by name select $1 as slice, pair_key "
            "from chosen_keys except select slice, pair_key from _store.slice_members "
            "where slice = $1",
            name,
        )


def _dataset_with(db: Database, ids: Sequence[str], datasets: Sequence[str]) -> str:
    """The one dataset that has all of the ids."""
    missing = {}
    for dataset in catalog.datasets(db, datasets):
        known = db.execute("select pair_id from _store.pairs where dataset_id = ?", dataset.id)
        missing[dataset.name] = sorted(set(ids) - {pair_id for (pair_id,) in known})
    owners = [name for name, lacking in missing.items() if not lacking]
    if not ids or not missing:
        raise ToolkitError(
            "There are no ids, or no dataset. Give a file with one pair id to a line."
        )
    if len(owners) > 1:
        raise ToolkitError(f"These ids occur in {' and '.join(owners)}. Choose with --dataset.")
    if not owners:
        name = min(missing, key=lambda each: len(missing[each]))
        raise ToolkitError(
            f"{len(missing[name])} of the ids are not in {name}: {', '.join(missing[name][:5])}. "
            "Mend them, or name the right --dataset."
        )
    return owners[0]


def _forget(db: Database, name: str) -> None:
    db.execute("delete from _store.slices where name = ?", name)
    for table in ("slice_ids", "slice_members"):
        db.execute(f"delete from _store.{table} where slice = ?", name)
