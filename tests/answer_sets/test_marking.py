"""`annotate` on a set of answers."""

import json
from pathlib import Path

import pytest

from tests.answer_sets.given import ROWS
from toolkit import ToolkitError

E, NOT = "entailment", "not_entailment"


def gold_of(workspace, key):
    (row,) = workspace.sql("from answers where answer_id = $key", {"key": key})
    return row["gold"], row["gold_spans"]


def apply(workspace, *rows):
    Path("marks.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return workspace.annotate("news", file="marks.jsonl")


@pytest.mark.slow
def test_spans_make_an_answer_unsupported_and_go_with_that_label(news, cli):
    said = cli("annotate", "news", "a1", "--span", "16:18", "--span", "0:9").err
    assert "Marked 'Engineers', '14'." in said
    news.annotate("news", "a1", note="Checked.")
    assert gold_of(news, "a1") == (NOT, [[0, 9], [16, 18]])
    assert cli("annotate", "news", "a1", "--span", "").code == 0
    assert gold_of(news, "a1") == (NOT, None)
    for ending in ({"gold": "supported"}, {"gold": ""}, {"remove": True}):
        news.annotate("news", "a1", spans=[{"start": 0, "end": 9}])
        assert not any(row["spans"] for row in news.annotate("news", "a1", **ending))
        assert gold_of(news, "a1") == (E, [])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"spans": [(0, 27)]}, "26 characters"),
        ({"spans": [(5, 5)]}, "no part"),
        ({"spans": [(-1, 5)]}, "whole numbers"),
        ({"spans": [0, 5]}, "whole numbers"),
        ({"spans": [{"start": 0, "end": 9, "text": "cracks"}]}, "not 'cracks'"),
        ({"spans": [(0, 9)], "gold": "supported"}, "says supported"),
    ],
)
def test_bad_spans_are_refused(news, given, message):
    with pytest.raises(ToolkitError, match=message):
        news.annotate("news", "a1", **given)
    assert not news.annotate("news")


@pytest.mark.slow
def test_only_an_answer_has_spans(workspace, cli):
    (pair,) = workspace.sql("select pair_id from pairs limit 1")
    assert "no set of answers" in cli("annotate", "sample", pair["pair_id"], "--span", "0:3").err
    assert cli("annotate", "sample", pair["pair_id"], "--span", "three").code == 2


@pytest.mark.slow
def test_a_file_marks_as_the_sets_own_would(news, cli):
    apply(
        news,
        ROWS[3] | {"unsupported_spans": [[1, 4]]},
        {"id": "a5", "unsupported_spans": [{"start": 18, "end": 26}]},
        {"id": "a6", "unsupported_spans": []},
        {"id": "a8", "supported": False},
    )
    found = [gold_of(news, key) for key in ("a4", "a5", "a6", "a8")]
    assert found == [(NOT, [[1, 4]]), (NOT, [[18, 26]]), (E, []), (NOT, None)]
    before = news.annotate("news")
    Path("listed.csv").write_text(cli("annotate", "news", "--format", "csv").out)
    assert news.annotate("news", file="listed.csv") == before
    with pytest.raises(ToolkitError, match="another text"):
        apply(news, ROWS[3] | {"answer": ROWS[3]["answer"].strip()})


@pytest.mark.slow
def test_spans_outlive_a_longer_file_and_a_mark_that_did_not_see_them(news):
    news.annotate("news", "a7", spans=[(17, 21)])
    news.verify(file=[ROWS[0] | {"id": "a0"}, *ROWS], name="news", system="evidence")
    with pytest.raises(ToolkitError, match="did not see"):
        apply(news, {"pair_id": "a7", "gold": E, "seen_gold": NOT})
    assert gold_of(news, "a7") == (NOT, [[17, 21]])
