"""Rows that have keys, as in the layouts of pandas' `to_json`, where they are the index."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from toolkit.readers.columns import PAIR_COLUMNS
from toolkit.readers.formats import memory
from toolkit.readers.records import MOST_COLUMNS, IsHeader, Unreadable, simplified


def rows(index: Iterable[object], values: Iterable[Any]) -> Iterable[object]:
    """Rows with their keys, unless these only count from 0 or repeat, and so name nothing."""
    keys = [str(key) for key in index]
    if all(key == str(n) for n, key in enumerate(keys)) or len(set(keys)) < len(keys):
        return values
    return map(_with_key, keys, values)


def split(whole: Mapping[str, Any]) -> Iterable[object]:
    """The orient `split`."""
    data, names, index = whole["data"], whole.get("columns"), whole.get("index")
    values: Iterable[object] = data
    if isinstance(names, list):
        if not all(isinstance(row, list) and len(row) == len(names) for row in data):
            raise Unreadable("has a row of `data` that does not fit `columns`. Write it again.")
        values = memory.named([str(name) for name in names], data)
    if not isinstance(index, list):
        return values
    if len(index) != len(data):
        raise Unreadable("has an `index` that does not fit `data`. Write it again.")
    return rows(index, values)


def table(data: Sequence[Any]) -> Iterable[object]:
    """The orient `table`, where an index without a name is called `index`."""
    if not all(isinstance(row, dict) and "index" in row for row in data):
        return data
    return rows([row.pop("index") for row in data], data)


def frame(whole: Mapping[str, Any], is_header: IsHeader) -> tuple[str, Iterable[object]] | None:
    """The orients `columns` and `index`, which mirror each other; None for one nested row."""
    inner = list(dict.fromkeys(key for each in whole.values() for key in each))
    by_column, by_row = is_header(list(whole)), len(inner) <= MOST_COLUMNS and is_header(inner)
    if by_column == by_row:
        by_column, by_row = are_numbers(inner), are_numbers(whole)
    if by_row and not by_column:
        return "rows by key", rows(whole, whole.values())
    if any(len(each) != len(inner) for each in whole.values()) and not are_numbers(inner):
        return None
    if by_column == by_row:
        raise either_way()
    values = ({name: column.get(key) for name, column in whole.items()} for key in inner)
    return "a pandas table", rows(inner, values)


def are_numbers(keys: Iterable[str]) -> bool:
    """Whether keys are those of an index that nobody named."""
    return all(key.isdecimal() for key in keys)


def either_way() -> Unreadable:
    """The refusal of a table that may be read across or down."""
    return Unreadable(
        "is a JSON object whose keys may name its columns or its rows. Name the columns with "
        'the --*-column options, or save a list of rows, as to_json(orient="records") does.'
    )


def _with_key(key: str, row: object) -> object:
    if not isinstance(row, dict):
        return [key, *row] if isinstance(row, list) else [key, row]
    has_id = not set(PAIR_COLUMNS["id"].split()).isdisjoint(map(simplified, row))
    return {"row_key" if has_id else "index": key, **row}
