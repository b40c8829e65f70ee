"""Public data sets give the counts that are known for them."""

from collections import Counter

import pytest

from tests.readers.files import column, load, refusal

E, N, C, NOT = "entailment", "neutral", "contradiction", "not_entailment"
FILES = [
    ("rte2/RTE2_dev.xml", 800, {E: 400, NOT: 400}),
    ("rte3/RTE3-TEST.xml", 800, {None: 800}),
    ("rte3-de/RTE3-DE-dev-set.xml", 800, {E: 410}),
    ("sick/SICK_train.txt", 4500, {N: 2536, E: 1299, C: 665}),
    ("sick/SICK_trial.txt", 500, {None: 0}),
    ("snli/snli_1.0_test_hard.jsonl", 3261, {C: 1135, N: 1068, E: 1058}),
    ("snli/snli_dev_100.txt", 100, {}),
    ("glue-rte/resplit_glue_layout.tsv", 1384, {E: 698}),
    ("superglue-rte/val.jsonl", 277, {E: 146}),
    ("glue-diagnostic/diagnostic-full.tsv", 1104, {E: 460, N: 386, C: 258}),
    ("anli/R1/dev.jsonl", 1000, {E: 334, N: 333, C: 333}),
    ("hans/small_heuristics_evaluation_set.txt", 30, {E: 15, NOT: 15}),
]


@pytest.mark.parametrize(("name", "total", "golds"), FILES, ids=[each[0] for each in FILES])
def test_counts(public_data, name, total, golds):
    counts = Counter(column(public_data / name, "gold"))
    assert (counts.total(), {gold: counts[gold] for gold in golds}) == (total, golds)


def test_glue_with_integers_and_csv_quoting(public_data):
    path = public_data / "glue-rte/dev.tsv"
    assert "--labels" in refusal(path)
    assert Counter(column(path, "gold", labels=[E, NOT])) == {E: 146, NOT: 131}


def test_fracas_has_four_problems_without_a_hypothesis(public_data):
    pairs = load(public_data / "fracas/fracas.xml", skip_bad=True)
    assert Counter(pairs.rows["gold"].to_pylist()) == {E: 203, N: 98, C: 33, None: 8}
    assert len(pairs.rejected) == 4


def test_mnli_has_damaged_rows_among_sound_ones(public_data):
    pairs = load(public_data / "mnli/mnli_dev.tsv", skip_bad=True)
    counts = len(pairs.rows), pairs.rows["gold"].null_count, len(pairs.rejected)
    assert counts == (19_894, 351, 106)
