"""Which pairs a figure counts, in which groups, and on which labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.analysis import slices
from toolkit.db.gateway import Database
from toolkit.errors import UsageError, unknown

_GROUPINGS = ("task", "gold", "label", "basis", "slice")
_VOTES = "votes"
_ARROW_TYPES = {"BOOLEAN": "bool", "INTEGER": "int64", "DOUBLE": "float64"}


class Grouping(NamedTuple):
    """A column to group by: as the user named it, as `_store.judged` does, and its SQL type."""

    name: str
    spelling: str
    kind: str = "VARCHAR"


@dataclass(frozen=True)
class Counting:
    """The options that `eval` and `compare` share."""

    by: Sequence[str] = ()
    split: str | None = None
    slice_name: str | None = None
    two_way: bool = False
    original_gold: bool = False

    def __post_init__(self) -> None:
        if self.split is not None and not (self.split and self.by):
            raise UsageError("--split needs a separator and a field, as in --by tags --split ';'.")

    def scope(self, db: Database) -> dict[str, object]:
        """The parameters by which a step chooses its pairs and labels."""
        chosen = None if self.slice_name is None else slices.resolve(db, self.slice_name)
        return {"slice": chosen, "two_way": self.two_way, "original_gold": self.original_gold}

    def labelled_datasets(self, db: Database) -> list[str]:
        """The datasets that have a pair to count, whether or not a run decides it."""
        where = {"slice": self.scope(db)["slice"], "original_gold": self.original_gold}
        return [row["dataset"] for row in db.select("metrics/labelled_datasets", **where)]

    def grouped(self, db: Database, step: str, **values: object) -> pa.Table:
        """The rows of a step, with a column for each grouping in the place of `group_values`."""
        groupings = [_grouping(db, name) for name in self.by]
        spellings = [each.spelling for each in groupings] or None
        table = db.select(
            step, **self.scope(db), group_by=spellings, split=self.split, **values
        ).to_arrow()
        place, groups = table.column_names.index("group_values"), table["group_values"]
        table = table.remove_column(place)
        for index, each in enumerate(groupings):
            name = each.name
            if name in table.column_names:
                name = f"{'by' if each.spelling in _GROUPINGS else 'meta'}.{name}"
            column = pc.list_element(groups, index).cast(_ARROW_TYPES.get(each.kind, "string"))
            table = table.add_column(place + index, name, column)
        return table


def feature_types(db: Database) -> dict[str, str]:
    """The name and SQL type of each feature in `pair_features`."""
    described = db.execute("describe pair_features")
    return {name: kind for name, kind, *_ in described if name not in ("dataset", "pair_id")}


def _grouping(db: Database, by: str) -> Grouping:
    if by in _GROUPINGS:
        return Grouping(by, by)
    kinds = feature_types(db)
    if (feature := by.replace("-", "_")) in kinds:
        return Grouping(by, f"feature:{feature}", kinds[feature])
    fields = [row["field"] for row in db.select("metrics/meta_fields")]
    if by == _VOTES and db.value("select count(*) from gold_votes"):
        return Grouping(by, by)
    for field in (by, by.removeprefix("meta.")):
        if field in fields:
            return Grouping(by, f"meta:{field}")
    raise unknown("column", by, [*_GROUPINGS, *fields, *kinds])
