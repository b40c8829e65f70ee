"""Options that several commands share."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from toolkit.workspace import Workspace


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    latex = "latex"

    @property
    def is_data(self) -> bool:
        """Whether programs read it, so that it has every column and no rounding."""
        return self in (Format.csv, Format.json)


Db = Annotated[
    Path | None,
    Option(
        "--db", metavar="PATH", help="The database. [default: $TOOLKIT_DB or entailment.duckdb]"
    ),
]
FormatOption = Annotated[Format, Option("--format", help="How to print the rows.")]
Systems = Annotated[
    list[str] | None,
    Option("--system", metavar="NAME", help="A system, or FILE.py:FUNCTION; repeat for several."),
]
Datasets = Annotated[
    list[str] | None,
    Option("--dataset", metavar="NAME", help="A dataset; repeat for several. [default: all]"),
]
Slice = Annotated[
    str | None, Option("--slice", metavar="NAME", help="Count only the pairs of a slice.")
]
By = Annotated[
    list[str] | None,
    Option(
        "--by",
        metavar="COLUMN",
        help="Group by task, gold, slice, votes, a feature or a meta field; repeat for several.",
    ),
]
Split = Annotated[
    str | None, Option(metavar="SEP", help="Count a pair under each tag between these separators.")
]
TwoWay = Annotated[bool, Option("--two-way", help="Count entailment against the rest.")]
OriginalGold = Annotated[bool, Option("--original-gold", help="Ignore corrected labels.")]
ParserOption = Annotated[
    str | None,
    Option(
        "--parser",
        metavar="NAME",
        help="A spaCy pipeline, or a CoNLL-U file. [default: en_core_web_sm]",
    ),
]
Replace = Annotated[
    bool, Option("--replace", help="Let a changed file or function replace the stored one.")
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Parse and run neural on this Dask scheduler.")
]
LabelNames = Annotated[
    str | None, Option("--labels", metavar="L0,L1,...", help="What the integers 0, 1, ... mean.")
]
LabelMap = Annotated[
    str | None,
    Option("--label-map", metavar="WORD=LABEL,...", help="What other words for labels mean."),
]
Quoting = Annotated[
    str | None, Option(metavar="csv|none", help="Whether quotes enclose cells or are text.")
]
ColumnNames = Annotated[
    str | None,
    Option("--columns", metavar="A,B,...", help="Name the columns of a file with no header."),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The file's encoding, such as cp1251.")
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")]


def column(role: str) -> Any:
    """The option that names the column for a role."""
    return Option(metavar="NAME", help=f"The column, or dotted path, of the {role}.")


def workspace(db: Path | None) -> Workspace:
    """The API, imported only once a command runs."""
    from toolkit.workspace import Workspace

    return Workspace(db)


def given(**values: object) -> dict[str, object]:
    """The options that the user did not leave at their defaults."""
    return {name: value for name, value in values.items() if value is not None}
