"""The public views, beside a user's own tables and views, and from one release to the next."""

import duckdb
import pytest

from toolkit import ToolkitError
from toolkit.db import connection


def as_another_release(workspace, *statements):
    with duckdb.connect(workspace.path) as client:
        for statement in statements:
            client.execute(statement)
        client.execute("update _store.state set fingerprint = 'other' where part = 'views'")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["table", "view"])
def test_a_users_own_keeps_a_name_that_a_release_takes(workspace, caplog, kind):
    figures, saved = workspace.eval(by="slice"), workspace.sql(saved="confusion")
    names = ("predictions", "pairs", "slice_pairs", "runs", "word_lists", "Pair_Features")
    as_another_release(
        workspace,
        *(f"drop view {name}; create {kind} {name} as select 42 as mine" for name in names),
    )
    workspace.score("dep", as_name="again", threshold=0.2)
    assert caplog.text.count(f"Your {kind} predictions keeps its name") == 1
    workspace.remove(systems="again")
    assert caplog.text.count(f"Your {kind} predictions keeps its name") == 1
    for name in names:
        assert list(workspace.sql(f"from {name}")) == [{"mine": 42}]
    assert workspace.eval(by="slice") == figures
    assert workspace.sql(saved="confusion") == saved
    assert workspace.add_slice("short", where="text_length < 4")[0]["pairs"] == 2
    assert workspace.explain("sample", 1, "dep").entailed
    assert workspace.export("out", views="pairs")[0]["rows"] == 9
    assert len(workspace.sql("from _views.pairs")) == 9
    assert workspace.sql("from errors")  # it reads the toolkit's `predictions`, in any client


@pytest.mark.slow
def test_the_toolkits_view_takes_a_name_that_the_user_gives_up(workspace):
    workspace.sql("drop view errors; create table errors as select 1 as mine", write=True)
    assert workspace.sql("from errors").columns == ["mine"]
    workspace.sql("drop table errors", write=True)
    assert "hypothesis" in workspace.sql("from errors").columns


@pytest.mark.slow
def test_a_reader_renews_views_from_another_release(workspace):
    figures = workspace.eval()
    as_another_release(workspace, "create or replace view _views.predictions as select 1 as old")
    assert workspace.eval() == figures


def test_a_reader_that_cannot_renew_them_reads_nothing(workspace):
    as_another_release(workspace)
    with connection.opened(workspace.path, write=False), pytest.raises(ToolkitError) as refusal:
        workspace.eval()
    assert "views of another release" in str(refusal.value)
    assert "toolkit migrate" in str(refusal.value)


def test_views_that_share_their_joins_lose_no_rows(sample):
    views = ("edge_matches", "triplets", "alignments", "graph_edges")
    counts = [f"select '{view}' as name, count(*) as n from {view}" for view in views]
    together = sample.sql(" union all ".join(counts))
    assert sorted(map(str, together)) == sorted(str(sample.sql(each)[0]) for each in counts)
