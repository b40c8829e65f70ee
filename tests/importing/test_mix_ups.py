"""A shifted or swapped run is refused with a remedy that works, and an honest one is stored."""

import re
import shlex
import shutil
from itertools import permutations, product
from random import Random

import pytest

from tests.importing.given import NOT, C, E, N
from toolkit import Workspace
from toolkit.building import mix_ups
from toolkit.errors import ToolkitError

THREE, TWO = [E, N, C], [E, NOT]
GOLDS = Random(1).choices(THREE, k=300)


def system(golds, known, seed=2, classes=THREE, habits=None):
    """Knows a share of the gold labels, and guesses the rest."""
    chance = Random(seed)
    guesses = chance.choices(classes, habits, k=len(golds))
    return [g if chance.random() < known else x for g, x in zip(golds, guesses, strict=True)]


SAID = system(GOLDS, 0.5)
ACCURACY = sum(map(str.__eq__, SAID, GOLDS)) / len(GOLDS)


@pytest.fixture(scope="module")
def _built(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("mix") / "mix.duckdb")
    pairs = [{"text": "A dog barks.", "hypothesis": "It barks.", "label": each} for each in GOLDS]
    workspace.build_db(pairs, name="dogs", systems="always-true")
    return workspace


@pytest.fixture
def dogs(_built, tmp_path):
    return Workspace(shutil.copyfile(_built.path, tmp_path / "entailment.duckdb"))


def refusal(workspace, run, **options):
    with pytest.raises(ToolkitError, match="give --insist") as error:
        workspace.import_run(run, "dogs", as_name="mine", **options)
    assert not workspace.sql("from runs where system = 'mine'")
    return str(error.value)


def accuracy(workspace, run, **options):
    return workspace.import_run(run, "dogs", as_name="mine", **options)[0]["accuracy"]


@pytest.mark.parametrize("order", list(permutations(THREE))[1:])
def test_any_wrong_order_of_classes_is_refused_with_the_right_one(dogs, order):
    logits = [[2.5 if label == said else -1.5 for label in THREE] for said in SAID]
    assert f"Give --labels {E},{N},{C}." in refusal(dogs, logits, labels=order)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "options"),
    [
        ({E: "NO", N: "UNKNOWN", C: "YES"}, {}),
        ({E: "Answer: A", N: "B", C: "C"}, {"label_map": "A=neutral,B=entailment,C=contradiction"}),
    ],
)
def test_the_label_map_that_is_offered_mends_swapped_words(dogs, words, options):
    run = [{"output": words[each]} for each in SAID]
    (offered,) = shlex.split(re.search(r"--label-map (.*)\.", refusal(dogs, run, **options))[1])
    assert accuracy(dogs, run, label_map=offered) == ACCURACY


@pytest.mark.parametrize(
    ("row", "options", "remedy"),
    [
        (lambda x: {"p_entailment": 0.1 if x == E else 0.8}, {}, "1 minus"),
        (lambda x: {"p_entailment": 0.1 if x == E else 0.4}, {}, "1 minus"),
        (lambda x: {"prediction": x, "p_entailment": 0.1 if x == E else 0.8}, {}, "1 minus"),
        (
            lambda x: {"prediction": x, "probs": [0.8 if x == each else 0.1 for each in THREE]},
            {"labels": [C, N, E]},
            f"--labels {E},{N},{C}",
        ),
    ],
)
def test_reversed_probabilities_are_refused(dogs, row, options, remedy):
    assert remedy in refusal(dogs, [row(each) for each in SAID], **options)


@pytest.mark.slow
@pytest.mark.parametrize(("by", "advice"), [(1, "1 row further down"), (-3, "3 rows further up")])
def test_a_shift_is_refused_by_position_and_by_id(dogs, by, advice):
    moved = SAID[by:] + SAID[:by]
    assert advice in refusal(dogs, moved)
    with_ids = Random(3).sample(list(enumerate(moved, 1)), 250)
    assert advice in refusal(dogs, with_ids, partial=True)


def test_verdicts_that_slipped_against_shuffled_ids(dogs):
    ids, said = zip(*Random(3).sample(list(enumerate(SAID, 1)), len(SAID)), strict=True)
    assert "1 row further down" in refusal(dogs, list(zip(ids, [*said[1:], E], strict=True)))


@pytest.mark.slow
def test_ids_that_count_from_0_and_lack_the_first(dogs):
    run = list(enumerate(SAID))[1:]
    assert "--count-from 0" in refusal(dogs, run, partial=True)
    assert accuracy(dogs, run, partial=True, count_from=0) == pytest.approx(ACCURACY, abs=0.01)


def test_a_row_that_was_lost_halfway(dogs):
    start = re.search(r"from about pair (\d+) on", refusal(dogs, [*SAID[:150], *SAID[151:], E]))
    assert abs(int(start[1]) - 150) < 15


@pytest.mark.slow
def test_a_model_may_truly_be_that_wrong(dogs):
    wrong = [{E: N, N: C, C: E}[each] for each in GOLDS]
    refusal(dogs, wrong)
    assert accuracy(dogs, wrong, insist=True) == 0


@pytest.mark.slow
def test_the_dataset_is_not_stored_as_a_perfect_run(dogs):
    assert "every pair" in refusal(dogs, [{"label": each} for each in GOLDS])
    assert accuracy(dogs, [{"prediction": each} for each in GOLDS]) == 1


@pytest.mark.slow
def test_honest_runs_are_almost_never_refused():
    chance, refused = Random(4), 0
    kinds = product([6, 20, 100, 400], [TWO, THREE], [0, 0.1, 0.7], [list, sorted], range(8))
    for seed, (size, classes, known, arranged, _) in enumerate(kinds):
        shares, habits = ([chance.uniform(0.1, 1) for _ in classes] for _ in range(2))
        golds = arranged(chance.choices(classes, shares, k=size))
        said = system(golds, known, seed, classes, habits)
        refused += bool(mix_ups.swap(said, golds, classes) or mix_ups.shift(said, golds))
    assert refused <= 1


def test_a_bias_towards_the_rarer_label_is_no_swap():
    golds = Random(5).choices(THREE, [3, 6, 1], k=3000)
    assert not mix_ups.swap([C] * len(golds), golds, THREE)
    assert not mix_ups.swap([E if each == E else C for each in golds], golds, THREE)


def test_errors_at_the_end_of_a_sorted_dataset_are_no_shift():
    golds = [E] * 290 + [NOT] * 10
    assert not mix_ups.shift([E] * 281 + [NOT] + [E] * 8 + [NOT] * 5 + [E] * 5, golds)


def test_a_mediocre_two_way_run_is_still_found_out():
    golds = Random(6).choices(TWO, k=800)
    said = system(golds, 0.25, classes=TWO)
    assert mix_ups.swap([TWO[each == E] for each in said], golds, TWO).meant == {E: NOT, NOT: E}
    assert mix_ups.shift([E, E, *said[:-2]], golds).offset == -2
