"""A user's own SQL."""

from pathlib import Path

import pytest

from toolkit import ToolkitError, UsageError
from toolkit.db import adhoc


@pytest.mark.parametrize(
    "query",
    [
        "create table mine (a int)",
        "delete from _store.pairs",
        "select 1; drop view pairs",
        "copy pairs to 'out.csv'",
        "/* select */ copy (select 1) to 'out.parquet'",
        "explain analyze copy pairs to 'out.csv'",
        "export database 'out'",
        "attach 'out.duckdb' as other (read_only false)",
        "set enable_external_access = true; copy pairs to 'out.csv'",
    ],
)
def test_read_only_sql_writes_nothing(workspace, query):
    before = workspace.path.read_bytes()
    with pytest.raises(ToolkitError, match=r"--write|external access"):
        workspace.sql(query)
    assert workspace.path.read_bytes() == before
    assert [path.name for path in Path().iterdir()] == [workspace.path.name]


def test_read_only_sql_joins_a_file_and_pivots(sample):
    Path("ids.csv").write_text("id\n1\n2\n")
    assert len(sample.sql("from pairs join 'ids.csv' on position = id")) == 2
    assert sample.sql("pivot pairs on task using count(*) group by dataset")[0]["IE"] == 3


def test_write_allows_copy(workspace):
    workspace.sql("copy (select 1 as a) to 'out.csv'", write=True)
    assert Path("out.csv").read_text() == "a\n1\n"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("insert into user_words values ('a', 'b'); from nope", "nope"),
        ("begin; insert into user_words values ('a', 'b')", "commit"),
    ],
)
def test_an_unfinished_script_says_so_and_keeps_nothing(workspace, query, words):
    with pytest.raises(ToolkitError, match=words):
        workspace.sql(query, write=True)
    assert not workspace.sql("from user_words")


def test_a_script_may_hold_its_own_transaction(workspace):
    workspace.sql("begin; insert into user_words values ('a', 'b'); commit", write=True)
    assert len(workspace.sql("from user_words")) == 1


def test_parameters_are_bound_not_pasted(sample):
    rows = sample.sql("select $a as a, getvariable('b') as b", {"a": "it's; --", "b": 2})
    assert list(rows) == [{"a": "it's; --", "b": 2}]


@pytest.mark.parametrize(
    ("query", "parameters", "words"),
    [
        ("select $task", {}, "--param task=VALUE"),
        ("select getvariable('system')", {"sys": "dep"}, "no parameter named 'sys'"),
        ("select ?", {}, "no name"),
    ],
)
def test_wrong_parameters(sample, query, parameters, words):
    with pytest.raises(UsageError, match=words):
        sample.sql(query, parameters)


@pytest.mark.parametrize("name", adhoc.saved_queries())
def test_saved_queries_run_by_name(sample, name):
    assert sample.sql(saved=name).columns
