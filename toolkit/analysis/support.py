"""What `verify` found: its claims, and how often they are supported."""

import json
from collections.abc import Sequence

import pyarrow.compute as pc

from toolkit.db.gateway import Database
from toolkit.errors import UsageError, unknown
from toolkit.readers.answers import Answer
from toolkit.result import Result


def check_fields(answers: Sequence[Answer], by: Sequence[str]) -> None:
    """Refuse a field that no answer has."""
    known = dict.fromkeys(field for each in answers for field in json.loads(each.meta))
    for field in by:
        if field not in known:
            raise UsageError(str(unknown("field", field, known)))


def rates(db: Database, systems: Sequence[str], dataset: str, by: Sequence[str] = ()) -> Result:
    """A row for each system, and each combination of the fields' values."""
    pointers = ["/" + field.replace("~", "~0").replace("/", "~1") for field in by]
    where = {"systems": list(systems), "dataset": dataset}
    table = db.select("verify/support_rates", by=pointers, **where).to_arrow()
    for place, field in enumerate(by):
        name = f"meta_{field}" if field in table.column_names else field
        table = table.add_column(2 + place, name, pc.list_element(table["fields"], place))
    return Result(table.drop_columns("fields"))


def claims(db: Database, systems: Sequence[str], dataset: str) -> Result:
    """Rows as in the view `claims`, in order."""
    table = db.select("verify/shown_claims", systems=list(systems), dataset=dataset).to_arrow()
    return Result(table.drop_columns(["match_starts", "match_ends"]))
