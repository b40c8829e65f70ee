"""A file that is one JSON object: a list of rows under a key, columns, a frame, or a single row."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TextIO

from toolkit.errors import unknown
from toolkit.readers import labels
from toolkit.readers.columns import at, lists_in
from toolkit.readers.formats import json_values, keyed, memory
from toolkit.readers.records import (
    LONGEST_RECORD,
    MOST_COLUMNS,
    IsHeader,
    Reading,
    Table,
    Unreadable,
    check_width,
    too_long,
)

_MOST_CHARACTERS = 200_000_000
_MOST_VALUES = 10_000_000
_Object = Mapping[str, Any]
_Rows = tuple[str, Iterable[object]]  # with a description


def read(text: TextIO, reading: Reading, is_header: IsHeader) -> Table:
    """The rows that the object stands for."""
    _check_size(text)
    whole = _loaded(text)
    found = whole and (_known(whole, reading) or _by_names(whole, reading, is_header))
    if not found:
        return json_values.read(text)
    name, rows = found
    return Table(f"JSON, {name}", memory.records(rows), "row")


def _check_size(text: TextIO) -> None:
    text.seek(0)
    characters = values = unbroken = 0
    line = 1
    for chunk in iter(partial(text.read, 1 << 16), ""):
        marks = sum(map(chunk.count, ",[{"))
        characters, values = characters + len(chunk), values + marks
        line, unbroken = line + chunk.count("\n"), 0 if marks else unbroken + len(chunk)
        if unbroken > LONGEST_RECORD:
            raise too_long("a JSON value", line)
        if characters > _MOST_CHARACTERS or values > _MOST_VALUES:
            raise Unreadable(
                f"is one JSON object of over {_MOST_CHARACTERS:,} characters or "
                f"{_MOST_VALUES:,} commas and brackets, the limit. Save its rows as JSON Lines."
            )


def _loaded(text: TextIO) -> _Object | None:
    """The object, or None if others follow it after all."""
    text.seek(0)
    content = text.read().lstrip()
    json_values.check_depth(content, 1)
    try:
        whole, end = json.JSONDecoder().raw_decode(content)
    except ValueError as error:
        raise Unreadable(f"is not valid JSON: {error}. Mend it there.") from error
    return None if content[end:].strip() else whole


def _lists(whole: _Object) -> list[str]:
    """The keys that hold a list of objects."""
    return [k for k, v in whole.items() if isinstance(v, list) and v and isinstance(v[0], dict)]


def _known(whole: _Object, reading: Reading) -> _Rows | None:
    """A layout that the user or the writer's own keys settle."""
    lists, schema = _lists(whole), whole.get("schema")
    if "data" in lists and isinstance(schema, dict) and "fields" in schema:
        return "a pandas table", keyed.table(whole["data"])
    is_split = {"data"} < whole.keys() <= {"columns", "name", "index", "data"}
    if is_split and isinstance(whole["data"], list) and ("data" not in lists or "index" in whole):
        return "a pandas table", keyed.split(whole)
    if (chosen := reading.sheet) and (paths := list(lists_in(whole))):
        if not isinstance(rows := whole.get(chosen, at(whole, chosen)), list):
            raise unknown("list of rows", chosen, paths)
        return f"the list {chosen}", rows
    if reading.rows_in and (rows := reading.rows_in(whole)) is not None:
        return "a known layout", rows
    if "samples" in lists and "eval" in whole:  # whose `reductions` repeat the samples' scores
        return "the samples of an Inspect log", whole["samples"]
    return None


def _by_names(whole: _Object, reading: Reading, is_header: IsHeader) -> _Rows | None:
    """The layout under which the columns are recognised; None if the object is itself a row."""
    if len(whole) > MOST_COLUMNS:
        if is_header(list(whole)[:MOST_COLUMNS]):
            check_width(len(whole))
        return "rows by key", keyed.rows(whole, whole.values())
    if all(isinstance(value, dict) for value in whole.values()):
        return keyed.frame(whole, is_header)
    lists = _lists(whole)
    known = [key for key in lists if is_header(list(whole[key][0])[:MOST_COLUMNS])]
    arrays = {key: value for key, value in whole.items() if isinstance(value, list)}
    scalars = [key for key, value in whole.items() if not isinstance(value, list | dict)]
    are_columns = is_header([key for key in arrays if key not in known]) and not is_header(scalars)
    if are_columns and not (known and len({len(each) for each in arrays.values()}) > 1):
        return "columns", memory.by_row(arrays)
    are_cells = not known and not reading.may_lack_header  # as a row's list of sources is
    is_row = is_header([key for key in whole if are_cells or key not in lists])
    if lists and (not is_row or (known and reading.may_lack_header)):
        key, *others = known or lists
        if others:
            raise Unreadable(
                f"has several lists of rows: {', '.join([key, *others])}. Choose one with --sheet."
            )
        return f"the list {key}", whole[key]
    if is_row:
        return None
    if len(arrays) == len(whole):
        if keyed.are_numbers(whole):
            raise keyed.either_way()
        return "columns", memory.by_row(arrays)
    are_labels = all(labels.is_spelling(str(value)) for value in whole.values())
    if reading.may_lack_header and (are_labels or keyed.are_numbers(whole)):
        return "values by key", keyed.rows(whole, whole.values())
    return None
