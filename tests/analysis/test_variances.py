"""The tests between groups of runs, against simulations and real seeds."""

import numpy as np
import pytest
from sklearn.metrics import f1_score

from benchmarks import seeds
from toolkit.analysis import variances
from toolkit.analysis.variances import Decisions

MEASURES = [variances.accuracy, variances.macro_f1, variances.auc]


def drawn(random, sizes, n, of_seeds, of_pairs, gain=0.0):
    """Two recipes. Each has pairs of its own that it finds hard, and seeds of uneven skill."""
    gold, shared = random.integers(1, 3, n), random.normal(size=n)
    scores = np.vstack(
        [
            np.where(gold == 1, 1, -1) * (skill + of_seeds * random.normal(size=(size, 1)))
            + shared
            + of_pairs * random.normal(size=n)
            + 0.3 * random.normal(size=(size, n))
            for size, skill in zip(sizes, (0.8, 0.8 + gain), strict=True)
        ]
    )
    return Decisions(sizes[0], gold, np.where(scores > 0, 1, 2), scores)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sizes", "n", "of_seeds", "of_pairs"),
    [((5, 5), 1000, 0.15, 0), ((5, 5), 300, 0, 1), ((6, 1), 1000, 0.15, 0.3), ((3, 3), 20, 0, 1)],
)
def test_recipes_that_are_equal_seldom_differ(sizes, n, of_seeds, of_pairs):
    random = np.random.default_rng(0)
    trials = [drawn(random, sizes, n, of_seeds, of_pairs) for _ in range(300)]
    for measure in MEASURES:
        assert np.mean([measure(each)["p_value"] < 0.05 for each in trials]) <= 0.08


@pytest.mark.parametrize("measure", MEASURES)
def test_a_better_recipe_is_found(measure):
    test = measure(drawn(np.random.default_rng(1), (5, 5), 2000, 0.05, 0.3, gain=0.3))
    assert test["p_value"] < 0.01
    assert 0 < test["difference_low"] < test["difference"] < test["difference_high"]


def test_a_few_pairs_prove_nothing_however_alike_the_runs_are():
    gold = np.array([1, 2, 1])
    given = np.array([3 - gold] * 5 + [gold] * 5)
    assert variances.accuracy(Decisions(5, gold, given, None))["p_value"] > 0.05


@pytest.mark.slow
def test_the_interval_of_macro_f1_is_that_of_resampled_pairs():
    random = np.random.default_rng(2)
    gold = random.choice([1, 2, 3], 600, p=[0.6, 0.3, 0.1])
    a, b = (np.where(random.random(600) < p, gold, random.integers(1, 4, 600)) for p in (0.5, 0.6))
    test = variances.macro_f1(Decisions(2, gold, np.array([a, a, b, b]), None))
    assert test["b"] == pytest.approx(f1_score(gold, b, average="macro"))
    gains = [
        np.subtract(*(f1_score(gold[some], x[some], average="macro") for x in (b, a)))
        for some in random.integers(0, 600, (200, 600))
    ]
    assert test["difference_high"] - test["difference"] == pytest.approx(1.96 * np.std(gains), 0.15)


def test_splits_of_real_seeds_do_not_differ_but_for_a_planted_loss(public_data):
    gold, runs = seeds.load(public_data / seeds.DATASET, public_data / seeds.SEEDS)
    splits, differing, found = seeds.rates(gold, runs, 5, 5)
    assert splits == found == 252
    assert differing <= 0.05 * splits
