"""How often `compare` finds a difference between seeds of one recipe, and a planted loss."""

import json
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.results import needs
from toolkit.analysis import variances
from toolkit.analysis.significance import LEVEL, mcnemar
from toolkit.analysis.variances import Array
from toolkit.readers import pairs
from toolkit.readers.records import Reading

DATASET, SEEDS = "snli/snli_1.0_test_hard.jsonl", "predictions/bert-seeds"
_LABELS = ["contradiction", "entailment", "neutral"]
_LOSS = 0.02


def load(dataset: Path, seeds: Path) -> tuple[Array, Array]:
    """The gold labels and each seed's, as numbers from 1."""
    golds = pairs.read("hard", dataset, Reading()).rows["gold"].to_pylist()
    runs = [json.loads(path.read_text()) for path in sorted(seeds.glob("*.json"))]
    return np.array([*map(_LABELS.index, golds)]) + 1, np.array(runs) + 1


def splits(runs: Array, first: int, second: int) -> Iterator[tuple[Array, Array]]:
    """Each way to take two groups of these sizes, in both orders if the sizes are the same."""
    for a in combinations(range(len(runs)), first):
        for b in combinations(sorted({*range(len(runs))} - {*a}), second):
            yield runs[[*a]], runs[[*b]]


def worsened(gold: Array, runs: Array, random: np.random.Generator) -> Array:
    """Each run errs on a further two in a hundred pairs, of its own choice."""
    worse = runs.copy()
    for run in worse:
        lost = random.choice(np.flatnonzero(run == gold), round(_LOSS * len(gold)), replace=False)
        run[lost] = run[lost] % len(_LABELS) + 1
    return worse


def rates(gold: Array, runs: Array, first: int, second: int) -> tuple[int, int, int]:
    """The splits; those that differ as they are; and those whose planted loss is found."""

    def differs(a: Array, b: Array) -> int:
        if len(a) == len(b) == 1:
            gains = (b == gold).astype(int) - (a == gold)
            p_value, gain = mcnemar((gains > 0).sum(), (gains < 0).sum()), gains.mean()
        else:
            test = variances.accuracy(variances.Decisions(len(a), gold, np.vstack([a, b]), None))
            p_value, gain = test["p_value"], test["difference"]
        return int(np.sign(gain)) * (p_value < LEVEL)

    random = np.random.default_rng(0)
    found = [
        (differs(a, b) != 0, differs(a, worsened(gold, b, random)) < 0)
        for a, b in splits(runs, first, second)
    ]
    return len(found), sum(false for false, _ in found), sum(true for _, true in found)


if __name__ == "__main__":
    labels, given = load(
        needs.public_file(DATASET), needs.public_file(f"{SEEDS}/seed01.json").parent
    )
    for sizes in ((5, 5), (3, 3), (2, 2), (9, 1), (1, 1)):
        count, false, true = rates(labels, given, *sizes)
        print(
            f"{sizes[0]} against {sizes[1]}, {count:,} splits: {false:,} differ "
            f"({false / count:.1%}); the loss is found in {true:,} ({true / count:.1%})"
        )
