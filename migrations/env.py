"""Alembic's entry point. `toolkit.db.upgrade` passes the connection in."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table_schema="_store")
with context.begin_transaction():
    context.run_migrations()
