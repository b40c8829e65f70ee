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


class Tie(StrEnum):
    entailment = "entailment"
    not_entailment = "not_entailment"


Db = Annotated[
    Path | None,
    Option(
        "--db", metavar="PATH", help="The database. [default: $TOOLKIT_DB or entailment.duckdb]"
    ),
]
FormatOption = Annotated[Format, Option("--format", help="How to print the rows.")]
Systems = Annotated[
    list[str] | None, Option("--system", metavar="NAME", help="A system; repeat for several.")
]
Datasets = Annotated[
    list[str] | None,
    Option("--dataset", metavar="NAME", help="A dataset; repeat for several. [default: all]"),
]
ParserOption = Annotated[
    str | None,
    Option(
        "--parser",
        metavar="NAME",
        help="A spaCy pipeline, or a CoNLL-U file. [default: en_core_web_sm]",
    ),
]
Threshold = Annotated[float | None, Option(help="Entail above this score.")]
TieOption = Annotated[
    Tie | None, Option("--tie", help="The label of a score that equals the threshold.")
]
Synonyms = Annotated[Path | None, Option(metavar="FILE", help="Add your own table of synonyms.")]
NoSynonyms = Annotated[bool, Option("--no-synonyms", help="Match identical lemmas only.")]
Without = Annotated[
    list[str] | None,
    Option(metavar="RESOURCE", help="Do without a resource or a kind of feature; repeatable."),
]
SkipChecks = Annotated[
    list[str] | None,
    Option(
        "--skip-check", metavar="CHECK", help="Switch off a check, such as factive; repeatable."
    ),
]
VerbOcean = Annotated[Path | None, Option(metavar="FILE", help="Your copy of VerbOcean.")]
LsaCorpus = Annotated[
    Path | None,
    Option(metavar="PATH", help="Build the LSA space from this text, a document a line."),
]
ModelOption = Annotated[
    str | None,
    Option("--model", metavar="NAME", help="The cross-encoder of neural: a name or folder."),
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Parse and run neural on this Dask scheduler.")
]
LabelNames = Annotated[
    str | None, Option("--labels", metavar="L0,L1,...", help="What the integers 0, 1, ... mean.")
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
    return Option(metavar="NAME", help=f"The column of the {role}.")


def workspace(db: Path | None) -> Workspace:
    """The API, imported only once a command runs."""
    from toolkit.workspace import Workspace

    return Workspace(db)


def given(**settings: object) -> dict[str, object]:
    """The settings that the user did not leave at their defaults."""
    return {
        name: value.value if isinstance(value, StrEnum) else value
        for name, value in settings.items()
        if value is not None
    }
