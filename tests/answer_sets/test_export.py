"""`export --pairs` on a set of answers, which `verify --file` reads back."""

import pytest

from tests.answer_sets.given import ROWS
from toolkit import ToolkitError

ANSWERS = "select * exclude (dataset, position) from answers where dataset = $d order by position"


def read_back(workspace, dataset, name, **options):
    workspace.export(name, datasets=dataset, pairs=True, **options)
    workspace.verify(file=name, name="again", system="evidence")
    return [list(workspace.sql(ANSWERS, {"d": each})) for each in (dataset, "again")]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_a_slice_reads_back_with_its_marks(news, suffix):
    news.annotate("news", "a7", spans=[(17, 21)])
    news.add_slice("later", where="position > 2")
    old, new = read_back(news, "news", f"out.{suffix}", slice="later")
    assert new == old[2:]


@pytest.mark.slow
def test_questions_named_documents_and_references_read_back(news):
    chunk = {"id": "doc-1", "title": "Cracks", "text": ROWS[0]["source"]}
    rows = [
        {"question": "How many?", "contexts": [chunk], "response": "There are 14.", "answer": "14"},
        {"contexts": [], "response": "Nobody knows.", "label": "neutral"},
    ]
    news.verify(file=rows, name="asked", system="evidence")
    old, new = read_back(news, "asked", "out.jsonl")
    assert new == old


@pytest.mark.slow
def test_answers_that_share_an_id_keep_the_ids_that_they_were_given(news):
    rows = [ROWS[0] | {"model": name, "summary": "A rival.", "context": "Too."} for name in "xy"]
    columns = {"answer_column": "answer", "source_column": "source"}
    news.verify(file=rows, name="twins", system="evidence", **columns)
    old, new = read_back(news, "twins", "out.jsonl")
    assert [row["answer_id"] for row in new] == ["a1", "a1#2"]
    assert [row | {"meta": None} for row in new] == [row | {"meta": None} for row in old]


@pytest.mark.slow
def test_a_source_that_a_sheet_would_cut_is_refused(news):
    long = ROWS[0] | {"source": "Engineers found 14 cracks. " * 1300}
    news.verify(file=[long], name="long", system="evidence")
    with pytest.raises(ToolkitError, match="documents of the id 'a1' would change"):
        news.export("out.xlsx", datasets="long", pairs=True)
