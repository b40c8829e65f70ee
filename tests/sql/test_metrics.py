from itertools import permutations
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rows import add, add_dataset
from toolkit.analysis.metrics import evaluate
from toolkit.readers import sources

YES, NO = "entailment", "not_entailment"
label, level = st.sampled_from([YES, NO]), st.sampled_from([0.5, 0.75, 1.0])


def metrics(db, decisions, **options):
    """`decisions` are (gold, label, score, confidence)."""
    with db.transaction(keep=False):
        add_dataset(db, [each[0] for each in decisions])
        rows = [(1, n, *each[1:]) for n, each in enumerate(decisions, 1)]
        add(db, "predictions", "run_id pair_key label score confidence", rows)
        return evaluate(db, **options)[0]


def cws(decisions):
    hits = [d[0] == d[1] for d in sorted(decisions, key=lambda d: -d[3])]
    return mean(sum(hits[:i]) / i for i in range(1, len(hits) + 1))


def average_precision(decisions):
    hits = [d[0] == YES for d in sorted(decisions, key=lambda d: -d[2])]
    return mean(sum(hits[:i]) / i for i in range(1, len(hits) + 1) if hits[i - 1])


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(label, label, level, level), min_size=1, max_size=6))
def test_ranked_measures_equal_brute_force(empty, decisions):
    expected, in_file = metrics(empty, decisions), metrics(empty, decisions, ties="file")
    assert expected["cws"] == pytest.approx(mean(map(cws, permutations(decisions))))
    assert in_file["cws"] == pytest.approx(cws(decisions))
    if any(d[0] == YES for d in decisions):
        over_orders = mean(map(average_precision, permutations(decisions)))
        assert expected["average_precision"] == pytest.approx(over_orders)
        assert in_file["average_precision"] == pytest.approx(average_precision(decisions))
    else:
        assert expected["average_precision"] is None


def test_counts_and_interval(empty):
    outcomes = [(YES, YES)] * 5 + [(NO, YES)] * 1 + [(YES, NO)] * 3 + [(NO, NO)] * 1 + [(None, YES)]
    row = metrics(empty, [(*each, 1.0, 1.0) for each in outcomes])
    assert [row[name] for name in ("n", "tp", "fp", "fn", "tn")] == [10, 5, 1, 3, 1]
    measures = [row[name] for name in ("accuracy", "precision", "recall", "f1")]
    assert measures == pytest.approx([0.6, 5 / 6, 5 / 8, 10 / 14])
    assert (row["accuracy_low"], row["accuracy_high"]) == pytest.approx((0.3127, 0.8318), abs=1e-4)


def test_an_undefined_precision_is_null(empty):
    assert metrics(empty, [(YES, NO, 0.0, 1.0)])["precision"] is None


@pytest.mark.parametrize(
    ("gold", "decision", "accuracy"),
    [("neutral", NO, 1), (NO, "contradiction", 1), ("neutral", "contradiction", 0), (NO, YES, 0)],
)
def test_labels_collapse_when_either_is_two_way(empty, gold, decision, accuracy):
    assert metrics(empty, [(gold, decision, 0.0, 1.0)])["accuracy"] == accuracy


def test_a_published_run_gives_its_published_cws(empty, public_data):
    folder = public_data / "predictions" / "dkpro-rte1"
    labels = [
        YES if each == "TRUE" else NO for each in (folder / "RTE1_test.csv").read_text().split()
    ]
    sureness = [
        float(each) for each in (folder / "RTE1_test.probabilities.csv").read_text().split()
    ]
    golds = sources.read(["rte1_test"])[0].rows["gold"].to_pylist()
    row = metrics(empty, list(zip(golds, labels, sureness, sureness, strict=True)), ties="file")
    assert row["accuracy"] == pytest.approx(0.525)
    assert row["cws"] == pytest.approx(0.5359713543825019, abs=1e-12)


def test_full_overlap(sample):
    members = sample.sql("select pair_id from slice_pairs where slice = 'full-overlap' order by 1")
    assert [row["pair_id"] for row in members] == ["2", "5", "7"]
    assert sample.eval("dep", slice="full-overlap")[0]["n"] == 3
