"""The pairs of each saved slice. A condition may read anything, so it follows any change."""

import logging

import duckdb
import pyarrow as pa

from toolkit.building.derived import Derived
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.errors import ToolkitError

log = logging.getLogger(__name__)

# What a slice's condition can name: the columns of both views.
_DESCRIBED = "from _views.pairs join _views.pair_features using (dataset, pair_id)"
_NO_PAIRS = pa.schema({"dataset": pa.string(), "pair_id": pa.string()}).empty_table()


def apply(db: Database, name: str, condition: str | None) -> None:
    """Store the pairs of one slice, or refuse its condition."""
    _store_members(db, name, _members(db, name, condition))


def _update(db: Database, _fingerprint: str) -> None:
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
        with db.as_user():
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


SLICES = Derived(("slice_members",), Recipe((), version=1), _update)
