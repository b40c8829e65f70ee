"""What every format yields, and the options and limits under which it is read."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

LONGEST_TEXT = 100_000
LONGEST_HYPOTHESIS = 5_000
LONGEST_RECORD = 4_000_000  # characters in a line, a JSON value or an XML element
DEEPEST_JSON = 100
MOST_COLUMNS = 2_000
HEADER_WITHIN = 30  # lines


@dataclass(frozen=True)
class Reading:
    """How to read a source. Whatever is None is worked out from its content."""

    text_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    id_column: str | None = None
    task_column: str | None = None
    columns: Sequence[str] | None = None
    labels: Sequence[str] | None = None
    label_map: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    quoting: str | None = None
    sheet: str | None = None
    score_column: str | None = None
    confidence_column: str | None = None
    rationale_column: str | None = None
    gold_column: str | None = None
    scores: str | None = None
    count_from: int | None = None
    only: str | None = None
    skip_bad: bool = False
    # Where no header is recognised, number the columns instead of taking the first row for one.
    may_lack_header: bool = False
    # False for a file that --encoding does not apply to, so that no message offers it.
    has_options: bool = True
    most_rows: int | None = None
    # The rows of a file that is one JSON object, if the reader knows its layout.
    rows_in: Callable[[Mapping[str, object]], Sequence[object] | None] | None = None

    def check_rows(self, count: int) -> None:
        """Refuse a list that is too long."""
        if self.most_rows is not None and count > self.most_rows:
            raise Unreadable(f"has over {self.most_rows:,} rows, the limit for a list. Shorten it.")


# For a list of ids or synonyms.
LIST = Reading(may_lack_header=True, has_options=False, most_rows=1_000_000)


class Record(NamedTuple):
    """A row with its line or row number. A damaged one has a `problem` and no fields.

    Where only some cells are damaged, it keeps its fields too, and `flaws` has each one's problem.
    """

    line: int
    fields: Mapping[str, object]
    raw: str = ""
    problem: str | None = None
    flaws: Mapping[str, str] = MappingProxyType({})

    def problem_in(self, columns: Iterable[str]) -> str | None:
        """The problem for a reader that depends on these columns only."""
        if not self.flaws:
            return self.problem
        return next(filter(None, map(self.flaws.get, columns)), None)


@dataclass
class Table:
    """A source's rows, with what was understood of it."""

    format: str
    records: Iterator[Record]
    unit: str = "line"
    # The names of the integers in a column, where the file itself gives them.
    class_names: Mapping[str, Sequence[str]] = field(default_factory=dict)


# Tells a table's header from the titles above it.
IsHeader = Callable[[Sequence[str]], bool]


class Unreadable(Exception):
    """A fault of a whole source. The message continues a sentence that starts with its name."""


def too_long(what: str, line: int) -> Unreadable:
    """The refusal of an endless line, value or element."""
    return Unreadable(
        f"has {what} of over {LONGEST_RECORD:,} characters, the limit, at line {line}. "
        "Check that it is the right file, with one pair to a row."
    )


def check_width(columns: int) -> None:
    """Refuse a row that is too wide."""
    if columns > MOST_COLUMNS:
        raise Unreadable(
            f"has over {MOST_COLUMNS:,} columns, the limit. "
            "Delete some, or check that it has one pair to a row."
        )


def counted(number: int, noun: str) -> str:
    """A number with its noun, as in `1 row` and `2,000 rows`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def simplified(name: str) -> str:
    """A column's name or a label without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def cell_text(value: object) -> str:
    """A scalar as text. Spreadsheets and data frames turn 1 into 1.0 and nothing into NaN."""
    if isinstance(value, str):
        return value.strip()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def whole_number_text(value: object) -> str:
    """An id or integer label, without the `.0` that a spreadsheet gave it."""
    text = cell_text(value)
    return text[:-2] if text[-2:] == ".0" and re.fullmatch(r"-?(0|[1-9]\d*)\.0", text) else text
