"""Connections, the schema, migrations and the one runner of the files in `sql/`."""
