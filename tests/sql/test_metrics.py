from itertools import permutations
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

from tests.rows import add, add_dataset
from toolkit.analysis.counting import Counting
from toolkit.analysis.metrics import evaluate
from toolkit.readers import sources

YES, NO = "entailment", "not_entailment"
label, level = st.sampled_from([YES, NO]), st.sampled_from([0.5, 0.75, 1.0])


def metrics(db, decisions, **options):
    return rows_of(db, decisions, **options)[0]


def rows_of(db, decisions, **options):
    """`decisions` are (gold, label, score, confidence)."""
    with db.transaction(keep=False):
        add_dataset(db, [each[0] for each in decisions], classes=3)
        rows = [(1, n, *each[1:]) for n, each in enumerate(decisions, 1)]
        add(db, "predictions", "run_id pair_key label score confidence", rows)
        return evaluate(db, **options)


def cws(decisions):
    hits = [d[0] == d[1] for d in sorted(decisions, key=lambda d: -d[3])]
    return mean(sum(hits[:i]) / i for i in range(1, len(hits) + 1))


def average_precision(decisions):
    hits = [d[0] == YES for d in sorted(decisions, key=lambda d: -d[2])]
    return mean(sum(hits[:i]) / i for i in range(1, len(hits) + 1) if hits[i - 1])


@pytest.mark.slow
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


THREE = [YES, "neutral", "contradiction"]
three = st.sampled_from(THREE)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(three, three, level, level), min_size=1, max_size=12),
    st.booleans(),
    st.sampled_from(["expected", "file"]),
)
def test_the_measures_equal_those_of_scikit_learn(empty, decisions, two_way, ties):
    decisions = [*decisions, ("neutral", "neutral", 0.75, 1.0)]
    counting = Counting(two_way=two_way)
    row = metrics(empty, decisions, counting=counting, ties=ties)
    gold, given = (
        [NO if two_way and each[side] != YES else each[side] for each in decisions]
        for side in (0, 1)
    )
    entailed = [each == YES for each in gold]
    expected = {
        "classes": 2 if two_way else 3,
        "accuracy": sk.accuracy_score(gold, given),
        "accuracy_two_way": sk.accuracy_score(entailed, [each == YES for each in given]),
        "macro_f1": sk.f1_score(gold, given, average="macro"),
        "mcc": sk.matthews_corrcoef(gold, given),
        "balanced_accuracy": sk.balanced_accuracy_score(gold, given),
        "auc": sk.roc_auc_score(entailed, [d[2] for d in decisions]) if any(entailed) else None,
    }
    assert {name: row[name] for name in expected} == pytest.approx(expected)

    by_class = rows_of(empty, decisions, counting=counting, per_class=True)
    labels = [each["label"] for each in by_class]
    assert labels == [each for each in (*THREE, NO) if each in (*gold, *given)]
    figures = sk.precision_recall_fscore_support(gold, given, labels=labels, zero_division=0)
    for name, values in zip(("precision", "recall", "f1", "n"), figures, strict=True):
        assert [each[name] or 0 for each in by_class] == pytest.approx(list(values))


def test_no_answer_is_wrong_and_is_no_class(empty):
    gold, given = [YES, YES, "neutral", "neutral"], [YES, None, "neutral", None]
    scores = [0.9, None, 0.1, None]
    row = metrics(empty, list(zip(gold, given, scores, scores, strict=True)))
    assert (row["macro_f1"], row["balanced_accuracy"], row["auc"]) == pytest.approx(
        (2 / 3, 0.5, 0.25)
    )
    assert row["mcc"] == pytest.approx(sk.matthews_corrcoef(gold, [each or "-" for each in given]))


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
