"""How a table is declared, and the columns that several tables share."""

from typing import Any

from sqlalchemy import (
    ARRAY,
    Column,
    Double,
    Integer,
    MetaData,
    Table,
)
from sqlalchemy.types import TypeEngine

STORE = "_store"
metadata = MetaData()


def table(name: str, row: str, *columns: Column[Any], schema: str | None = STORE) -> Table:
    return Table(name, metadata, *columns, schema=schema, info={"row": row})


def definitions() -> str:
    """The statements that create the declared tables."""
    return ";".join(
        f"create table {each.fullname} ({', '.join(map(_defined, each.columns))})"
        for each in metadata.tables.values()
    )


def _defined(column: Column[Any]) -> str:
    kind = column.type
    return f'"{column.name}" ' + (f"{kind.item_type}[]" if isinstance(kind, ARRAY) else str(kind))


def column(name: str, kind: type[TypeEngine[Any]] | TypeEngine[Any], doc: str) -> Column[Any]:
    return Column(name, kind, doc=doc)


def dataset_id() -> Column[int]:
    return column("dataset_id", Integer, "The dataset.")


def parse_id() -> Column[int]:
    return column("parse_id", Integer, "The parsed text.")


def run_and_pair() -> tuple[Column[int], Column[int]]:
    return column("run_id", Integer, "The run."), column("pair_key", Integer, "The pair.")


def cost_and_weight() -> tuple[Column[float], Column[float]]:
    cost = column("cost", Double, "The substitution's cost.")
    return cost, column("weight", Double, "Its share of the mapping's cost.")


def token(name: str, doc: str) -> Column[int]:
    return column(name, Integer, f"{doc}, as a token's number.")
