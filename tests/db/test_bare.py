"""The scratch database, which is made without migrations."""

import pytest

from toolkit.db import connection

COLUMNS = """
    select schema_name, table_name, column_name, data_type, column_index from duckdb_columns()
    where not internal and table_name != 'alembic_version'
        and (schema_name != 'main' or table_oid in (select table_oid from duckdb_tables()))
    order by all
"""


@pytest.mark.slow
def test_it_has_the_tables_and_views_of_a_migrated_one():
    assert connection.bare().execute(COLUMNS) == connection.in_memory().execute(COLUMNS)
