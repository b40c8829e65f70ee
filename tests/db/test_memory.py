"""Work under a memory limit."""

import duckdb
import pytest

from toolkit import ToolkitError
from toolkit.db import connection, memory

_SORT = "select max(r) as n from (select row_number() over (order by md5(i::text)) as r from range(1500000) as t (i))"
_UNSPILLABLE = "select len(list(i)) from range(? * 10000) as t (i)"


@pytest.mark.slow
def test_a_query_spills_beyond_the_limit(workspace, monkeypatch):
    monkeypatch.setenv("TOOLKIT_MEMORY_LIMIT", "60MB")
    assert workspace.sql(_SORT)[0]["n"] == 1_500_000
    with pytest.raises(ToolkitError, match="Out of Memory"):
        workspace.sql(f"set max_temp_directory_size = '1MB'; {_SORT}", write=True)


@pytest.mark.parametrize(("size", "threads"), [("50MB", 1), ("500MB", 4), ("20GB", 32), ("-1", 32)])
def test_no_more_threads_run_than_the_limit_has_room_for(size, threads):
    with duckdb.connect(config={"threads": 32}) as duck:
        memory.limit(duck, size)
        assert duck.execute("select current_setting('threads')").fetchall() == [(threads,)]


def test_a_batch_that_does_not_fit_is_tried_again_smaller(workspace, monkeypatch):
    monkeypatch.setenv("TOOLKIT_MEMORY_LIMIT", "50MB")
    tried = []

    def work(size):
        tried.append(size)
        with db.transaction():
            db.execute(_UNSPILLABLE, size)

    with connection.writing(workspace.path) as db:
        memory.shrinking(db, 3200, work)
        assert tried[0] == 3200 > tried[-1]
        with pytest.raises(ToolkitError, match="higher --memory-limit"), db.transaction():
            memory.shrinking(db, 3200, work)
        with pytest.raises(ToolkitError, match="higher --memory-limit"):
            memory.shrinking(db, 3200, lambda _: work(3200))
