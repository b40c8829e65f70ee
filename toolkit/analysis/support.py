"""How often the answers of a set are supported, and whether one generator is worse than another."""

import json
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.db.gateway import Database
from toolkit.errors import RequirementNotMet, UsageError, unknown
from toolkit.readers import columns
from toolkit.readers.answers import Answer
from toolkit.readers.records import simplified
from toolkit.result import Result, Row, shown

_TESTS = pa.schema(
    {"paired": pa.int64(), "difference": pa.float64(), "fixed": pa.int64(), "broken": pa.int64()}
    | dict.fromkeys(("p_value", "p_adjusted"), pa.float64())
)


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


def pointers(by: Mapping[str, Sequence[str]]) -> list[str]:
    """Each field as a JSON pointer."""
    return [
        "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in keys)
        for keys in by.values()
    ]


def rates(
    db: Database,
    systems: Sequence[str],
    dataset: str,
    by: Mapping[str, Sequence[str]],
    baseline: str | None = None,
) -> Result:
    """A row for each system, and each combination of the fields' values.

    With a `baseline`, each other value of the one field is tested against it.
    """
    paths = pointers(by)
    where = {"systems": list(systems), "dataset": dataset}
    table = db.select("verification/support_rates", by=paths, **where).to_arrow()
    if baseline is not None:
        couples = db.select(
            "verification/against_baseline", field=paths[0], baseline=baseline, **where
        )
        table = _tested(table, list(couples), baseline)
    for place, field in enumerate(by):
        name = f"meta_{field}" if field in table.column_names else field
        table = table.add_column(2 + place, name, pc.list_element(table["fields"], place))
    return Result(table.drop_columns("fields"))


def require_baseline(
    answers: Sequence[Answer], by: Mapping[str, Sequence[str]], baseline: str | None, is_gated: bool
) -> None:
    """Refuse, before anything is checked, a baseline that cannot be compared with."""
    if baseline is None:
        if is_gated:
            raise UsageError("--fail-if-worse needs --file, --by FIELD and --baseline VALUE.")
        return
    if len(by) != 1:
        raise UsageError("--baseline is a value of one field. Name that with one --by.")
    (keys,) = by.values()
    found = (reduce(_under, keys, json.loads(each.meta)) for each in answers)
    known = dict.fromkeys(
        x if isinstance(x, str) else json.dumps(x) for x in found if x is not None
    )
    if baseline not in known:
        raise UsageError(str(unknown(f"value of {min(by)}", baseline, known)))
    if len(known) == 1:
        raise UsageError(f"Every answer has the {min(by)} {baseline!r}. Add another's answers.")


def require_no_loss(rows: Result, field: str, baseline: str) -> None:
    """Raise `RequirementNotMet` where a value is significantly worse, or cannot be tested."""
    from toolkit.analysis.significance import LEVEL

    name = f"meta_{field}" if f"meta_{field}" in rows.columns else field
    faults = [
        f"{row[name]} is worse than {baseline} by {row['system']}: faithful "
        f"{row['difference']:+.4f} on {row['paired']} questions, p = {shown(row['p_adjusted'])}."
        if row["paired"]
        else f"{row[name]} shares no question and source with {baseline}, so it is not tested."
        for row in rows
        if row[name] != baseline
        and (not row["paired"] or (row["broken"] > row["fixed"] and row["p_adjusted"] < LEVEL))
    ]
    if faults:
        raise RequirementNotMet("\n".join(faults), rows)


def _under(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else columns.at(value, key)


def _tested(table: pa.Table, couples: list[Row], baseline: str) -> pa.Table:
    """With McNemar's test, adjusted for the number of values under each system."""
    from toolkit.analysis.significance import holm, mcnemar

    for _, group in groupby(couples, lambda row: row["system"]):
        own = list(group)
        plain = [mcnemar(row["fixed"], row["broken"]) for row in own]
        for row, p_value, p_adjusted in zip(own, plain, holm(plain), strict=True):
            row |= {"p_value": p_value, "p_adjusted": p_adjusted}
    known = {(row["system"], row["value"]): row for row in couples}
    keys = zip(
        table["system"].to_pylist(), pc.list_element(table["fields"], 0).to_pylist(), strict=True
    )
    rows = [known.get(key, {} if key[1] == baseline else {"paired": 0}) for key in keys]
    tests = pa.Table.from_pylist(rows, _TESTS)
    for name in tests.column_names:
        table = table.append_column(name, tests[name])
    return table
