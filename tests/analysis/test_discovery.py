import numpy as np
import pyarrow as pa
import pytest
from scipy import stats

from tests.analysis.generated import database, erring
from tests.rows import add
from toolkit.analysis import discovery, slices
from toolkit.analysis.conjunctions import search
from toolkit.analysis.discovery import discover

N = 5000


def features(rng):
    present = rng.random((20, N)) < np.r_[0.31, 0.31, 0.31, np.linspace(0.02, 0.6, 17)][:, None]
    return np.vstack([present, ~present])


@pytest.mark.slow
@pytest.mark.parametrize("is_paired", [False, True])
def test_random_predictions_yield_nothing(is_paired):
    quiet = 0
    for seed in range(20):
        rng = np.random.default_rng(seed)
        outcomes = (rng.random(N) < 0.3).astype(int) - (rng.random(N) < 0.2) * is_paired
        quiet += not search(features(rng), outcomes, is_paired=is_paired)
    assert quiet >= 19


@pytest.mark.slow
def test_pairs_that_err_together_by_text_yield_nothing():
    texts, noisy = np.arange(N) // 10, []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        masks, errors = features(rng)[:, texts], (rng.random(N) < 0.3)[texts].astype(int)
        noisy.append([bool(search(masks, errors, given)) for given in (texts, None)])
    knowing, ignoring = np.sum(noisy, axis=0)
    assert knowing <= 1 < 15 <= ignoring


def test_a_slice_is_found_among_pairs_that_share_texts():
    rng, texts = np.random.default_rng(0), np.arange(N) // 3
    masks = features(rng)[:, texts]
    errors = rng.random(N) < np.where(masks[0] & masks[1], 0.5, 0.15)
    assert search(masks, errors.astype(int), texts)[0].terms == (0, 1)


@pytest.mark.parametrize("seed", range(5))
def test_a_planted_slice_comes_first_and_its_near_duplicate_is_dropped(seed):
    rng = np.random.default_rng(seed)
    masks = features(rng)
    planted = masks[:3].all(axis=0)
    errors = rng.random(N) < np.where(planted, 0.6, 0.15)
    twin = masks[0] | (rng.random(N) < 0.2)
    (found,) = search(np.vstack([masks, twin]), errors.astype(int))
    assert planted.mean() == pytest.approx(0.03, abs=0.006)
    assert found.terms == (0, 1, 2)


def test_confirmation_is_fishers_test_on_the_held_out_half():
    rng = np.random.default_rng(0)
    inside = rng.random(N) < 0.1
    errors = rng.random(N) < np.where(inside, 0.35, 0.15)
    (found,) = search(inside[None], errors.astype(int), seed=4)
    held_out = np.random.default_rng(4).permutation(N) % 2 == 1
    counts = stats.contingency.crosstab(inside[held_out], errors[held_out]).count
    expected = 2 * stats.fisher_exact(counts, alternative="greater").pvalue
    assert found.p_value == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.slow
@pytest.mark.parametrize("field", ["genre", 'it\'s "odd".x\\', "$né"])
def test_the_printed_condition_saves_the_same_pairs(field):
    rng = np.random.default_rng(0)
    is_odd, is_passive = rng.random(N) < 0.15, rng.random(N) < 0.2
    planted, usual = is_odd & is_passive, rng.random(N) < 0.15
    errors = np.where(planted, rng.random(N) < 0.6, usual)
    db = database(
        ["entailment"] * N,
        {"s": erring(errors), "other": erring(usual)},
        metas=[{field: "o'; --" if odd else "plain", "id": k} for k, odd in enumerate(is_odd)],
        phenomena=[(int(k), "passive") for k in np.flatnonzero(is_passive)],
    )
    (found,) = discover(db, "s")
    assert (found["n"], found["error_rate"]) == (planted.sum(), errors[planted].mean())
    slices.add(db, "found", found["sql"], None, [], False)
    saved = db.execute("select pair_id::int from slice_pairs where slice = 'found' order by 1")
    assert [key for (key,) in saved] == np.flatnonzero(planted).tolist()
    worse, better = discover(db, "s", versus="other")[0], discover(db, "other", versus="s")[0]
    assert worse["sql"] == better["sql"] == found["sql"]
    assert worse["difference"] == -better["difference"] > 0.3
    db.execute("update _store.runs set outdated_by = 'rules' where system = 'other'")
    db.execute("update _store.predictions set truncated = true where run_id = 1")
    marked = discover(db, "s", versus="other")[0]
    assert (found["outdated"], marked["outdated"], marked["n_truncated"]) == (
        False,
        True,
        marked["n"],
    )


@pytest.mark.slow
def test_answers_are_sliced_by_their_lengths_and_never_by_phenomena():
    keys = range(700)
    db = database(["entailment"] * len(keys), {"s": erring(k % 70 >= 35 for k in keys)})
    add(db, "answers", "dataset_id pair_id", [(1, str(k)) for k in keys])
    assert [row["sql"] for row in discover(db, "s")] == ["text_length >= 35"]


@pytest.mark.slow
def test_answers_do_not_count_as_lacking_a_phenomenon():
    keys = range(700)
    db = database(["entailment"] * len(keys), {"s": erring(k % 3 == 0 for k in keys)})
    pairs = db.select("metrics/outcomes", system="s").to_arrow()
    unknown = pa.array([[None, True, False][k % 3] for k in keys])
    pairs = pairs.set_column(pairs.column_names.index("passive"), "passive", unknown)
    assert dict(discovery._candidates(db, pairs))["not passive"].tolist() == [
        k % 3 == 2 for k in keys
    ]
