"""Named subsets of pairs: one for each phenomenon, and those that a user saves."""

import logging
from collections.abc import Sequence

import pyarrow as pa

from toolkit.building.derived.slices import apply
from toolkit.db import catalog, erasure
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.result import Result

log = logging.getLogger(__name__)


def listing(db: Database, datasets: Sequence[str] = ()) -> Result:
    """Every slice with its size."""
    if sets := [each.name for each in catalog.datasets(db, datasets) if each.has_answers]:
        log.info("Answers are not parsed, so the built-in slices leave out %s.", ", ".join(sets))
    return db.select("slices/list", datasets=catalog.chosen_names(db, datasets) or None)


def resolve(db: Database, name: str) -> str:
    """A slice's own name. A built-in one may be spelt as its column of `pair_features` is."""
    known = [row["name"] for row in db.select("slices/list")]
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
    kinds = {row["name"]: row["kind"] for row in db.select("slices/list")}
    if not name.strip() or kinds.get(name.replace("_", "-")) == "built-in":
        raise UsageError(f"{name!r} is built in or blank. Give the slice another name.")
    if name in kinds and not overwrite:
        raise ToolkitError(f"A slice is already named {name!r}. Give --replace, or another name.")
    if condition is not None and datasets:
        raise UsageError("A condition holds in every dataset. Add `and dataset = 'NAME'` to it.")
    with db.transaction():
        old = _definition(db, name)
        _forget(db, name)
        db.execute("insert into _store.slices values (?, ?)", name, condition)
        if ids is not None:
            owner = _dataset_with(db, ids, datasets)
            listed = pa.table({"pair_id": list(dict.fromkeys(ids))})
            db.append("slice_ids", listed, slice=name, dataset=owner)
        apply(db, name, condition)
        if old - _definition(db, name):
            erasure.request(db)
    return Result.of([row for row in db.select("slices/list") if row["name"] == name])


def remove(db: Database, name: str) -> None:
    """Delete a saved slice."""
    saved = [row["name"] for row in db.select("slices/list") if row["kind"] == "saved"]
    if name not in saved:
        raise unknown("saved slice", name, saved, remedy="Built-in slices cannot be removed.")
    with db.transaction():
        _forget(db, name)
        erasure.request(db)


def _definition(db: Database, name: str) -> set[tuple[str]]:
    query = (
        "select condition from _store.slices where name = $1 and condition is not null "
        "union select pair_id from _store.slice_ids where slice = $1"
    )
    return set(db.execute(query, name))


def _dataset_with(db: Database, ids: Sequence[str], datasets: Sequence[str]) -> str:
    """The one dataset that has all of the ids."""
    missing = {}
    for dataset in catalog.chosen(db, datasets):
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
