"""Runs the Alembic revisions in `migrations/`."""

from collections.abc import Iterable
from typing import cast

import duckdb_sqlalchemy.alembic_impl  # noqa: F401  (registers the dialect with Alembic)
from alembic import command
from alembic.config import Config
from duckdb import DuckDBPyConnection
from duckdb_sqlalchemy import ConnectionWrapper
from sqlalchemy import Engine, NullPool, create_engine

from toolkit import assets
from toolkit.db import schema, views
from toolkit.db.gateway import Database
from toolkit.db.interruption import stoppable


def engine(db: Database) -> Engine:
    """SQLAlchemy's way into a database that is already open."""
    return create_engine(
        "duckdb://", creator=lambda: ConnectionWrapper(db.connection.cursor()), poolclass=NullPool
    )


def apply(db: Database, revisions: Iterable[str]) -> None:
    """Apply revisions and install the views. This is not atomic, so give it a draft."""
    config = Config()
    config.set_main_option("script_location", str(assets.MIGRATIONS).replace("%", "%%"))
    db.execute(f"create schema if not exists {schema.STORE}")
    # DuckDB cannot alter a table whose rows the same transaction has changed.
    for revision in revisions:
        with engine(db).begin() as connection:
            config.attributes["connection"] = connection
            with stoppable(cast(DuckDBPyConnection, connection.connection.dbapi_connection)):
                command.upgrade(config, revision)
    with db.transaction():
        for table in schema.metadata.tables.values():
            columns = {column.name: column.doc or "" for column in table.columns}
            views.comment(db, "table", table.fullname, f"One row is {table.info['row']}.", columns)
    db.prefer_own_views()
    views.install(db)
