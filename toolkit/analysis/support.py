"""What `verify` found: its claims, and how often they are supported."""

import json
from collections.abc import Mapping, Sequence

import pyarrow.compute as pc

from toolkit.db.gateway import Database
from toolkit.errors import UsageError, unknown
from toolkit.readers import columns
from toolkit.readers.answers import Answer
from toolkit.readers.records import simplified
from toolkit.result import Result


def fields(answers: Sequence[Answer], by: Sequence[str]) -> dict[str, list[str]]:
    """The keys that lead to each field, which may be a dotted path."""
    metas = [json.loads(each.meta) for each in answers] if by else []
    known = dict.fromkeys(field for meta in metas for field in meta)
    found = {}
    for field in by:
        alike = [name for name in known if simplified(name) == simplified(field)]
        if field in known or len(alike) == 1:
            found[field] = [field if field in known else alike[0]]
        elif any(columns.at(meta, field) is not None for meta in metas):
            found[field] = field.split(".")
        else:
            raise UsageError(str(unknown("field", field, known)))
    return found


def rates(
    db: Database, systems: Sequence[str], dataset: str, by: Mapping[str, Sequence[str]]
) -> Result:
    """A row for each system, and each combination of the fields' values."""
    pointers = [
        "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in keys)
        for keys in by.values()
    ]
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
