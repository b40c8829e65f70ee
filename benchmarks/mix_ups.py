"""How often `import-run` refuses an honest run, and how often it finds a swap or a shift."""

from itertools import permutations, product
from random import Random

from toolkit.building import mix_ups
from toolkit.readers.labels import LABELS

TWO, THREE = ("entailment", "not_entailment"), LABELS[:3]
_SIZES = (6, 12, 30, 100, 300, 1000)
_MIXED_UP = [
    *[(TWO, 0.9, 50), (TWO, 0.7, 200), (TWO, 0.6, 1000)],
    *[(THREE, 0.9, 30), (THREE, 0.7, 100), (THREE, 0.6, 200)],
]
_TRIALS = 500
_chance = Random(0)


def _system(golds, classes, known, habits=None):
    guesses = _chance.choices(classes, habits, k=len(golds))
    return [g if _chance.random() < known else x for g, x in zip(golds, guesses, strict=True)]


def _is_refused(said, golds, classes):
    return bool(mix_ups.swap(said, golds, classes) or mix_ups.shift(said, golds))


def honest_runs():
    """Guessing, weak and good systems with a bias, on uneven labels that may be sorted."""
    kinds = product(_SIZES, (TWO, THREE), (0, 0.1, 0.3, 0.8), (list, sorted), range(100))
    for size, classes, known, arranged, _ in kinds:
        shares, habits = ([_chance.uniform(0.1, 1) for _ in classes] for _ in range(2))
        golds = arranged(_chance.choices(classes, shares, k=size))
        yield _is_refused(_system(golds, classes, known, habits), golds, classes)


def mixed_up_runs(classes, accuracy, size):
    """Whether each run is refused with its labels exchanged, and with its rows shifted."""
    known = (accuracy * len(classes) - 1) / (len(classes) - 1)
    for _ in range(_TRIALS):
        golds = _chance.choices(classes, k=size)
        said = _system(golds, classes, known)
        order = _chance.choice(list(permutations(classes))[1:])
        by = _chance.choice([-3, -2, -1, 1, 2, 3])
        runs = [order[classes.index(each)] for each in said], said[by:] + said[:by]
        yield [_is_refused(each, golds, classes) for each in runs]


if __name__ == "__main__":
    refused = list(honest_runs())
    print(f"Honest runs refused: {sum(refused)} of {len(refused):,}")
    for classes, accuracy, size in _MIXED_UP:
        swaps, shifts = map(sum, zip(*mixed_up_runs(classes, accuracy, size), strict=True))
        print(
            f"{len(classes)} labels, accuracy {accuracy}, {size} pairs: "
            f"{swaps / _TRIALS:.0%} of swaps and {shifts / _TRIALS:.0%} of shifts found"
        )
