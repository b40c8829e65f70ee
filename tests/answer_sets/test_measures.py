"""`eval`, `sweep` and slices on a set of answers."""

import pytest
from sklearn.metrics import roc_auc_score

from tests.answer_sets.given import ROWS, SCORES
from toolkit import RequirementNotMet

OF_SPANS = ("claim_auc", "span_precision", "span_recall", "span_f1", "span_n")


def by_hand(workspace, rows):
    claims = list(workspace.sql("from claims where system = 'evidence'"))
    own = {row["id"]: [each for each in claims if each["answer_id"] == row["id"]] for row in rows}
    labels = {key: {each["label"] for each in some} for key, some in own.items()}
    known = [row for row in rows if row["supported"] or row["unsupported_spans"]]
    due = {
        (row["id"], place)
        for row in known
        for span in row["unsupported_spans"] or ()
        for place in range(span["start"], span["end"])
    }

    def places(key, part):
        return {(key, place) for place in range(part["start_offset"], part["end_offset"])}

    judged = [(row["id"], each) for row in known for each in own[row["id"]]]
    marked = {x for key, each in judged for span in each["spans"] for x in places(key, span)}
    passed = [labels[row["id"]] <= {"supported"} for row in rows if not row["supported"]]
    flagged = [
        bool(labels[r["id"]] & {"contradicted", "not_found"}) for r in rows if r["supported"]
    ]
    truths = [not due & places(*each) for each in judged]
    return {
        "false_supported": sum(passed) / len(passed),
        "true_flagged": sum(flagged) / len(flagged),
        "claim_auc": roc_auc_score(truths, [each["score"] for _, each in judged]),
        "span_precision": len(due & marked) / len(marked),
        "span_recall": len(due & marked) / len(due),
        "span_f1": 2 * len(due & marked) / (len(due) + len(marked)),
        "span_n": len(known),
    }


def holds(row, expected):
    return {name: row[name] for name in expected} == pytest.approx(expected)


@pytest.mark.slow
def test_the_measures_agree_with_a_direct_count(news):
    expected = by_hand(news, ROWS)
    assert all(0 < value < 1 for name, value in expected.items() if name != "span_n")
    assert holds(news.eval()[0], expected)
    assert holds(news.sql("from metrics")[0], expected)
    for row in news.eval(by="model"):
        assert holds(row, by_hand(news, [each for each in ROWS if each["model"] == row["model"]]))
    news.add_slice("first", where="position <= 5")
    assert holds(news.eval(slice="first")[0], by_hand(news, ROWS[:5]))


@pytest.mark.slow
def test_they_follow_corrections(news):
    news.annotate("news", "a7", spans=[(17, 21)])
    news.annotate("news", "a3", gold="supported")
    news.annotate("news", "a1", gold="unsupported")
    changes = {
        "a7": {"unsupported_spans": [{"start": 17, "end": 21}]},
        "a3": {"supported": True, "unsupported_spans": None},
        "a1": {"supported": False},
    }
    assert holds(news.eval()[0], by_hand(news, [row | changes.get(row["id"], {}) for row in ROWS]))
    assert holds(news.eval(original_gold=True)[0], by_hand(news, ROWS))


@pytest.mark.slow
def test_spans_count_only_where_both_sides_mark_them(news, sample):
    (imported,) = news.import_run(SCORES, "news", as_name="other")
    assert imported["false_supported"] == 1 / 5
    assert {imported[name] for name in (*OF_SPANS, "true_flagged")} == {None}
    unmarked = [row | {"unsupported_spans": None} for row in ROWS[:3]]
    news.verify(file=unmarked, name="bare", system="evidence")
    assert {news.eval(datasets="bare")[0][name] for name in OF_SPANS} == {None}
    assert {sample.eval("dep")[0][name] for name in (*OF_SPANS, "false_supported")} == {None}


@pytest.mark.slow
def test_tables_and_gates_have_them(news, cli):
    for form in ("table", "markdown", "latex"):
        shown = cli("eval", "--format", form).out.replace("\\", "").split()
        assert {"auc", "false_supported", "true_flagged", "claim_auc", "span_f1"} <= {*shown}
    news.eval(require="false_supported<0.5")
    with pytest.raises(RequirementNotMet, match="has span_f1"):
        news.eval(require="span_f1>0.99")


def cells(row):
    return [row[name] for name in ("tp", "fp", "fn", "tn")]


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [("--recall", 0.8), ("--caught", 0.9), ("--steps", 1)])
def test_a_printed_threshold_gives_its_row(news, cli, wanted):
    printed = [line.split()[2] for line in cli("sweep", *wanted).out.splitlines()[2:]]
    rows = cli("sweep", *wanted, "--format", "json").rows
    assert printed
    for threshold, row in zip(printed, rows, strict=True):
        news.score("evidence", "news", threshold=float(threshold))
        assert cells(news.eval()[0]) == cells(row)


def shrugs(pairs):
    return [None if "May" in claim else "entailment" for _, claim in pairs]


@pytest.mark.slow
def test_an_answer_with_an_unjudged_claim_passes_no_threshold(news):
    rows = [ROWS[0], ROWS[0] | {"id": "b", "answer": "Engineers found cracks. Work starts in May."}]
    news.verify(file=rows, name="two", system=shrugs, threshold=1)
    assert [row["tp"] for row in news.sweep(datasets="two", steps=2)] == [1, 1, 0]


@pytest.mark.slow
def test_answers_have_lengths_and_no_phenomena(news):
    (row,) = news.sql("from pair_features where pair_id = 'a1'")
    assert (row["hypothesis_length"], row["overlap"], row["passive"]) == (4, 1, None)
    assert news.add_slice("active", where="not passive")[0]["pairs"] == 0
    assert news.add_slice("new", where="(meta ->> 'model') = 'new'")[0]["pairs"] == 5
    assert {row["pairs"] for row in news.slices("news") if row["kind"] == "built-in"} == {None}
    assert [(row["passive"], row["n"]) for row in news.eval(by="passive")] == [(None, 10)]
    assert sum(row["n"] for row in news.calibration()) == 10
