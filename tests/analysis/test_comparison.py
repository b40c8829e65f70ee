import json

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score, roc_auc_score

from tests.analysis.generated import database, erring
from tests.rows import add
from toolkit.analysis import comparison, curves, significance
from toolkit.analysis.counting import Counting
from toolkit.analysis.metrics import evaluate
from toolkit.cli import main
from toolkit.errors import ToolkitError, UsageError

N = 200
RNG = np.random.default_rng(1)
OLD, NEW = RNG.random(N) < 0.4, RNG.random(150) < 0.2
SCORES = RNG.integers(0, 101, N) / 100


def compare(db, a, b, by="slice", **options):
    return comparison.compare(db, a, b, None, Counting([by] if by else [], **options))


def changed_pairs(db, a, b):
    return comparison.changed_pairs(db, a, b, None, Counting())


@pytest.fixture(scope="module")
def db():
    runs = {"old": erring(OLD), "new": erring(NEW), "three": {0: ("neutral", 0.1, 7.0)}}
    runs["two"] = erring([True])
    metas = [{"genre": "xy"[k < 50]} for k in range(N)]
    passives = [(k, "passive") for k in range(40)]
    db = database(["entailment"] * N, runs, metas=metas, phenomena=passives)
    add(db, "seen", "run_id pair_key", [(2, 3)])
    return db


@pytest.fixture(scope="module")
def scored():
    is_entailed = np.random.default_rng(2).random(N) < SCORES
    golds = ["entailment" if each else "neutral" for each in is_entailed]
    run = {k: ("entailment", score, score) for k, score in enumerate(SCORES.tolist())}
    return database([*golds, None], {"s": {**run, N: ("entailment", 9.0, 9.0)}}), is_entailed


@pytest.mark.parametrize(("fixed", "broken"), [(0, 1), (7, 0), (5, 5), (12, 28), (5100, 4900)])
def test_mcnemar_is_the_exact_binomial_test(fixed, broken):
    expected = stats.binomtest(fixed, fixed + broken).pvalue
    assert significance.mcnemar(fixed, broken) == pytest.approx(expected)


def test_the_interval_is_that_of_resampled_pairs():
    differences = np.repeat([1, -1, 0], [60, 25, 315])
    means = np.random.default_rng(3).choice(differences, (5000, 400)).mean(axis=1)
    interval = significance.bootstrap_interval(400, 60, 25)
    assert interval == pytest.approx(np.quantile(means, [0.025, 0.975]), abs=0.006)
    assert interval == significance.bootstrap_interval.__wrapped__(400, 60, 25)


@pytest.mark.parametrize(("n", "share"), [(20, 0.05), (100, 0.01), (400, 0.005)])
def test_the_intervals_hold_the_truth_where_few_pairs_change(n, share):
    def outcomes(fixed):
        counts = [("yes", "yes", n / 2 - fixed), ("yes", "no", fixed), ("no", "no", n / 2)]
        return [
            {"expected": g, "given_a": a, "given_b": g, "pairs": int(k)} for g, a, k in counts if k
        ]

    def macro_f1(fixed):
        return significance.macro_f1_tests([{"outcomes": outcomes(fixed)}])[0]

    truth, held = macro_f1(n * share)["macro_f1_difference"], np.zeros(2)
    for fixed in range(9):
        (low, high), test = significance.bootstrap_interval(n, fixed, 0), macro_f1(fixed)
        is_held = test["macro_f1_difference_low"] <= truth <= test["macro_f1_difference_high"]
        held += stats.binom.pmf(fixed, n, share) * np.array([low <= share <= high, is_held])
    assert min(held) >= 0.95


def test_holm_steps_down():
    assert significance.holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_groups_are_adjusted_together_and_apart_from_the_overall_row():
    counts = [(4000, 5, 0), (300, 4, 0), (70001, 9000, 9000)]
    rows = [{"n": n, "fixed": fixed, "broken": broken} for n, fixed, broken in counts]
    tests = significance.paired_tests(rows, seed=3)
    assert [each["p_value"] for each in tests] == pytest.approx([1 / 16, 1 / 8, 1])
    assert [each["p_adjusted"] for each in tests] == pytest.approx([1 / 16, 1 / 4, 1])
    assert [(each["difference_low"], each["difference_high"]) for each in tests] == [
        significance.bootstrap_interval(*each, seed=3) for each in counts
    ]
    assert significance.paired_tests(rows, seed=4) != tests


def test_only_shared_pairs_count_and_the_difference_is_b_minus_a(db):
    overall, passive = compare(db, "old", "new")
    old = OLD[:150]
    assert (overall["is_overall"], overall["n"]) == (True, 150)
    assert overall["accuracy_a"] == pytest.approx(1 - old.mean())
    assert overall["difference"] == pytest.approx(old.mean() - NEW.mean())
    assert (overall["fixed"], overall["broken"]) == (sum(old & ~NEW), sum(NEW & ~old))
    assert (overall["coverage_b"], overall["n_in_training_b"]) == (0.75, 1)
    assert (passive["slice"], passive["n"]) == ("passive", 40)
    alone = compare(db, "old", "new", by=None, slice_name="passive")[0]
    assert alone["difference_low"] == passive["difference_low"]


@pytest.mark.parametrize(
    ("by", "sizes"),
    [
        ("task", {"A": 75, "B": 75}),
        ("passive", {False: 110, True: 40}),
        ("genre", {"x": 100, "y": 50}),
    ],
)
def test_groups(db, by, sizes):
    assert {row[by]: row["n"] for row in compare(db, "old", "new", by=by)[1:]} == sizes


def test_the_changed_pairs_are_listed_fixed_first(db):
    listed = [(row["change"], int(row["pair_id"])) for row in changed_pairs(db, "old", "new")]
    fixed = [("fixed", k) for k in np.flatnonzero(OLD[:150] & ~NEW)]
    assert listed == fixed + [("broken", k) for k in np.flatnonzero(~OLD[:150] & NEW)]


def run_of(labels):
    return {k: (label, 0.5, None) for k, label in enumerate(labels)}


@pytest.mark.slow
def test_two_labels_against_three_are_counted_alike(caplog):
    golds = ["entailment", "neutral", "contradiction", "contradiction"]
    runs = {
        "two": run_of(["not_entailment"] * 4),
        "three": run_of(["entailment", "contradiction", "neutral", "contradiction"]),
    }
    db = database(golds, runs)
    (row,) = compare(db, "two", "three", by=None)
    assert [row[name] for name in ("classes", "accuracy_a", "accuracy_b")] == [2, 0.75, 1]
    assert "both are counted on two classes" in caplog.text
    assert [each["change"] for each in changed_pairs(db, "two", "three")] == ["fixed"]


@pytest.mark.slow
def test_the_test_of_macro_f1_agrees_with_scipy_and_scikit_learn():
    labels, random = np.array(["entailment", "neutral", "contradiction"]), np.random.default_rng(4)
    gold = random.choice(3, 120, p=[0.6, 0.3, 0.1])
    a, b = (np.where(random.random(120) < p, gold, random.choice(3, 120)) for p in (0.5, 0.65))
    db = database(labels[gold].tolist(), {"a": run_of(labels[a]), "b": run_of(labels[b])})
    (row,) = compare(db, "a", "b", by=None)
    for side, given in (("a", a), ("b", b)):
        assert row[f"macro_f1_{side}"] == pytest.approx(f1_score(gold, given, average="macro"))

    def gain(a, b, gold=gold, axis=-1):
        def macro(given):
            hits = [((given == k) & (gold == k)).sum(axis) for k in range(3)]
            named = [(given == k).sum(axis) + (gold == k).sum(axis) for k in range(3)]
            return np.mean(2 * np.array(hits) / named, axis=0)

        return macro(b) - macro(a)

    assert row["macro_f1_difference"] == pytest.approx(gain(a, b))
    tested = stats.permutation_test((a, b), gain, permutation_type="samples", random_state=0)
    assert 0.01 < tested.pvalue < 0.9
    assert row["macro_f1_p_value"] == pytest.approx(tested.pvalue, abs=0.03)
    drawn = random.integers(0, 120, (4000, 120))
    interval = np.quantile(gain(a[drawn], b[drawn], gold[drawn]), [0.025, 0.975])
    ends = row["macro_f1_difference_low"], row["macro_f1_difference_high"]
    assert ends == pytest.approx(interval, abs=0.015)


def test_refusals(db):
    with pytest.raises(UsageError, match="different"):
        compare(db, "old", "old")
    with pytest.raises(ToolkitError, match="no labelled pair"):
        compare(db, "old", "new", slice_name="modal")
    with pytest.raises(UsageError, match="--bins"):
        curves.calibration(db, bins=0)


def test_calibration_agrees_with_a_direct_count(scored):
    db, correct = scored
    bins = np.minimum(np.round(SCORES * 100) // 10, 9)
    error = sum(abs((SCORES - correct)[bins == b].sum()) for b in range(10)) / N
    rows = curves.calibration(db)
    assert [row["n"] for row in rows] == [sum(bins == b) for b in range(10)]
    assert [row["ece"] for row in rows] == pytest.approx([error] * 10)


def test_a_run_without_probabilities_has_no_calibration(db, caplog):
    assert len(curves.calibration(db, ["old", "three"])) == 0
    assert caplog.text.count("confidences between 0 and 1") == 2


def test_the_sweep_agrees_with_a_direct_count(scored):
    db, is_entailed = scored
    expected = [np.mean((step / 20 < SCORES) == is_entailed) for step in range(21)]
    assert [row["accuracy"] for row in curves.sweep(db)] == pytest.approx(expected)


@pytest.mark.slow
def test_the_commands(sample, capsys):
    def out(line):
        with pytest.raises(SystemExit, match=r"^0$"):
            main([*line.split(), "--db", str(sample.path)])
        return capsys.readouterr().out

    assert "accuracy of dep minus that of bow" in out("compare bow dep")
    assert json.loads(out("compare bow dep --dataset sample --format json"))[0]["n"] == 8
    assert out("compare always-true always-false --pairs").count("fixed") == 3
    assert "ece" in out("calibration --system dep")
    assert len(json.loads(out("sweep --system dep --steps 4 --format json"))) == 5
    assert out("slices discover --system dep --format json") == "[]\n"


@pytest.mark.parametrize("share", [0.05, 0.5, 0.9, 1])
@pytest.mark.parametrize("name", ["recall", "caught"])
def test_the_threshold_for_a_wanted_share_is_the_best_that_reaches_it(scored, name, share):
    db, is_entailed = scored

    def shares(threshold):
        passed = threshold < SCORES
        both = [passed[is_entailed].mean(), (~passed[~is_entailed]).mean()]
        return both if name == "recall" else both[::-1]

    (row,) = curves.sweep(db, **{name: share})
    best = max(other for own, other in map(shares, SCORES) if own >= share)
    assert shares(row["threshold"]) == pytest.approx([row[name], best])
    assert row[name] >= share


@pytest.mark.slow
def test_a_share_that_no_threshold_reaches(caplog):
    db = database(["entailment"] * 2, {"s": {0: ("entailment", 0.9, 1), 1: ("neutral", 0.0, 1)}})
    assert len(curves.sweep(db, recall=0.6)) == len(curves.sweep(db, caught=0.6)) == 0
    assert "The most is 0.5000." in caplog.text
    for wrong in ({"recall": 90}, {"recall": 0.5, "caught": 0.5}, {"recall": 0.5, "steps": 5}):
        with pytest.raises(UsageError):
            curves.sweep(db, **wrong)


@pytest.mark.slow
def test_the_test_of_auc_is_delongs():
    random = np.random.default_rng(5)
    gold, shared = random.random(N) < 0.3, random.normal(size=N)
    a, b = (np.round(gold * gap + shared + random.normal(size=N), 1) for gap in (1, 1.6))
    runs = {
        name: {k: ("entailment", score, None) for k, score in enumerate(scores.tolist())}
        for name, scores in (("a", a), ("b", b))
    }
    db = database(["entailment" if each else "neutral" for each in gold], runs)
    overall, *tasks = compare(db, "a", "b", by="task")
    wins_a, wins_b = ((np.sign(x[gold, None] - x[~gold]) + 1) / 2 for x in (a, b))
    gains = wins_b - wins_a
    error = sum(stats.sem(gains.mean(axis)) ** 2 for axis in (0, 1)) ** 0.5
    assert overall["auc_a"] == pytest.approx(roc_auc_score(gold, a))
    assert overall["auc_difference"] == pytest.approx(gains.mean())
    assert overall["auc_difference_low"] == pytest.approx(gains.mean() - 1.96 * error, abs=0.003)
    assert overall["auc_p_value"] == pytest.approx(
        2 * stats.norm.sf(gains.mean() / error), abs=0.005
    )
    assert tasks[1]["auc_b"] == pytest.approx(roc_auc_score(gold[1::2], b[1::2]))
    adjusted = significance.holm([row["auc_p_value"] for row in tasks])
    assert [row["auc_p_adjusted"] for row in tasks] == adjusted


@pytest.mark.slow
def test_auc_counts_no_answer_as_eval_does():
    golds = ["entailment", "neutral"] * 3
    whole = {k: ("entailment", k % 4 / 4, None) for k in range(6)}
    db = database(golds, {"a": whole, "b": whole | dict.fromkeys((2, 5), (None, None, None))})
    (row,) = compare(db, "a", "b", by=None)
    assert [row["auc_a"], row["auc_b"]] == pytest.approx([x["auc"] for x in evaluate(db)])
