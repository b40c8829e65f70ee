"""A plan that is reused gives what a new one would."""

import duckdb
import pyarrow as pa
import pytest

from toolkit import ToolkitError
from toolkit.db import replaying

PLANS = "from duckdb_prepared_statements()"


@pytest.fixture
def db():
    database = replaying.Replaying(duckdb.connect())
    database.execute("create table a as from range(3) as t (n); create table b as from a")
    database.replay(True)
    return database


@pytest.mark.parametrize(
    "query",
    [
        "select count(*) from a",
        "select n from a where n > 50",
        "select n from a where n is null",
        "select n from a join b using (n) order by n",
        "select n, count(*) from a group by n order by n",
        "select n from a order by n desc limit 1",
    ],
)
def test_a_plan_holds_for_other_rows(db, query):
    db.execute(query)
    db.connection.execute("insert into a values (70000), (null); insert into b values (70000)")
    assert db.execute(query) == db.connection.execute(query).fetchall()
    assert len(db.execute(PLANS)) == 1


def test_a_plan_follows_its_variables(db):
    def read():
        return db.value("select getvariable('x')")

    for value in (1, True, "1", [1], 1):
        with db.variables(x=value):
            assert repr(read()) == repr(value)
        assert read() is None
    with db.variables(x=1):
        with db.variables(x=2):
            assert read() == 2
        assert read() == db.connection.execute("select getvariable('x')").fetchone()[0]


def test_lent_rows_are_read_anew(db):
    for value in (1, "two"):
        with db.lend("lent", pa.table({"n": [value]})):
            assert db.value("select n from lent") == value


def test_plans_are_bounded_even_after_a_failure(db, monkeypatch):
    monkeypatch.setattr(replaying, "_MOST_PLANS", 2)
    for number in (1, 2, 3, 1):
        with pytest.raises(ToolkitError, match="nothing"):
            db.execute("select nothing")
        assert db.value(f"select {number}") == number
    assert len(db.execute(PLANS)) <= 2
