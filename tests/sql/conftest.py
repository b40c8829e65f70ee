import pytest

from toolkit.db import connection


@pytest.fixture(scope="session")
def empty():
    """A database with the schema and no rows. Write only in a transaction that is not kept."""
    return connection.in_memory()
