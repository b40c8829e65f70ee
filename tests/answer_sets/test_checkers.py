"""Another checker's scores on a set of answers."""

import csv
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from tests.answer_sets.given import GOLDS, ROWS, SCORES
from toolkit import ToolkitError

SAID = [score > 0.5 for score in SCORES]
WORDS = ["supported" if each else "hallucinated" for each in SAID]
FAULTS = [not each for each in SAID]
TRUE_IS_BAD = "true=unsupported,false=supported"


def own(name, values):
    return [row | {name: value} for row, value in zip(ROWS, values, strict=True)]


def by_id(name, values):
    return [{"answer_id": row["id"], name: row[name]} for row in own(name, values)][::-1]


def stored(workspace, column, dataset="news"):
    query = "from predictions where system = 'other' and dataset = $d order by position"
    return [row[column] for row in workspace.sql(query, {"d": dataset})]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "options"),
    [
        (SCORES, {}),
        (by_id("faithfulness", SCORES), {}),
        (own("faithfulness", SCORES), {}),
        (own("mine", SCORES), {"score_column": "mine"}),
        (
            by_id("hallucination", [1 - score for score in SCORES]),
            {"score_column": "hallucination", "scores": "reversed"},
        ),
    ],
)
def test_scores(news, given, options):
    news.import_run(given, "news", as_name="other", **options)
    assert stored(news, "score") == pytest.approx(SCORES)
    assert [label == "entailment" for label in stored(news, "label")] == SAID


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "options"),
    [
        (SAID, {}),
        (WORDS, {}),
        (by_id("supported", SAID), {}),
        (by_id("response", [f"Verdict: {word}" for word in WORDS]), {}),
        (own("verdict", WORDS), {}),
        (own("mine", SAID), {"label_column": "mine"}),
        (by_id("hallucinated", FAULTS), {"label_map": TRUE_IS_BAD}),
        (own("hallucinated", FAULTS), {"label_column": "hallucinated", "label_map": TRUE_IS_BAD}),
    ],
)
def test_verdicts(news, given, options):
    news.import_run(given, "news", as_name="other", **options)
    assert [label == "entailment" for label in stored(news, "label")] == SAID


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (ROWS, {}, "may hold the gold labels"),
        (own("mine", SCORES), {}, "perhaps 'mine'"),
        (own("mine", SAID), {}, "--label-column mine"),
        (own("hallucinated", FAULTS), {}, "--label-column hallucinated"),
        (by_id("hallucinated", FAULTS), {}, "true may not mean supported"),
        (by_id("hallucination", SCORES), {"score_column": "hallucination"}, "--scores reversed"),
        (by_id("prediction", SAID), {"scores": "reversed"}, "no column of scores"),
        ([r | {"answer": "Other words."} for r in own("faithfulness", SCORES)], {}, "differ"),
    ],
)
def test_what_has_two_readings_is_refused(news, given, options, message):
    with pytest.raises(ToolkitError, match=message):
        news.import_run(given, "news", as_name="other", **options)


@pytest.mark.slow
def test_a_table_of_ragas_without_ids_is_matched_by_its_answers(news, cli):
    with Path("ragas.csv").open("w", newline="", encoding="utf-8") as stream:
        writer = csv.writer(stream)
        writer.writerow(["user_input", "retrieved_contexts", "response", "faithfulness", "bleu"])
        for row in own("score", SCORES)[::-1]:
            writer.writerow(["Why?", [row["source"]], row["answer"], row["score"], 0.5])
    assert cli("import-run", "ragas.csv", "--dataset", "news", "--as", "other").code == 0
    assert stored(news, "score") == SCORES
    (row,) = news.compare("evidence", "other")
    assert row["auc_a"] == pytest.approx(news.eval("evidence")[0]["auc"])
    assert row["auc_b"] == pytest.approx(roc_auc_score(GOLDS, SCORES))
    assert "AUC overall: evidence" in cli("compare", "evidence", "other").out


@pytest.mark.slow
def test_answers_that_share_an_id_keep_their_order(news):
    rows = [
        ROWS[0] | {"id": "q", "model": name, "faithfulness": n / 4} for n, name in enumerate("xyz")
    ]
    news.verify(file=rows, name="shared", system="evidence")
    news.import_run(rows, "shared", as_name="other")
    assert stored(news, "score", "shared") == [0, 0.25, 0.5]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["run.csv", "run.jsonl"])
def test_an_exported_run_reads_back(news, name):
    news.export(name, "evidence")
    news.import_run(name, "news", as_name="other")
    (row,) = news.compare("evidence", "other")
    assert (row["fixed"], row["broken"], row["auc_difference"]) == (0, 0, 0)
