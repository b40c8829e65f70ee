"""Runs the Alembic revisions in `migrations/`."""

from collections.abc import Callable

import duckdb_sqlalchemy.alembic_impl  # noqa: F401  (registers the dialect with Alembic)
from alembic import command
from alembic.config import Config
from duckdb import DuckDBPyConnection
from duckdb_sqlalchemy import ConnectionWrapper
from sqlalchemy import Engine, NullPool, create_engine

from toolkit import assets
from toolkit.db import schema, views
from toolkit.db.gateway import Database


def engine(db: Database) -> Engine:
    """SQLAlchemy's way into a database that is already open."""
    return _engine(db.connection.cursor)


def _engine(connect: Callable[[], DuckDBPyConnection]) -> Engine:
    return create_engine(
        "duckdb://", creator=lambda: ConnectionWrapper(connect()), poolclass=NullPool
    )


def to_latest(db: Database) -> None:
    """Apply the revisions that a database lacks, and its views, all in one transaction."""
    config = Config()
    config.set_main_option("script_location", str(assets.MIGRATIONS).replace("%", "%%"))
    cursor = db.connection.cursor()
    with _engine(lambda: cursor).begin() as connection:
        connection.exec_driver_sql(f"create schema if not exists {schema.STORE}")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        inside = Database(cursor, in_transaction=True)
        for table in schema.metadata.tables.values():
            columns = {column.name: column.doc or "" for column in table.columns}
            views.comment(
                inside, "table", table.fullname, f"One row is {table.info['row']}.", columns
            )
        views.install(inside)
