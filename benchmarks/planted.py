"""How often `audit` ranks a planted fault among its first three findings, and raises a false alarm.

The pairs are SICK's trial set, whose own faults compete with the planted one.
"""

import argparse
import logging
import shutil
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.results import needs
from toolkit import Result, Workspace
from toolkit.result import Row

_LABELS = ("entailment", "neutral", "contradiction")
_WORDS = ("today", "apparently", "outdoors", "again", "indeed", "somewhere", "nearby")
_NAME = "sick"
# Whether a trial's fault was found, or its false alarm raised.
Trial = Callable[[Workspace, list[Row], Random], bool]


def _leads(findings: Result, kind: str, words: str = "") -> bool:
    return any(row["kind"] == kind and words in row["finding"] for row in findings[:3])


def _erring(pairs: list[Row], rate: float, lot: Random) -> list[str]:
    others = {label: [each for each in _LABELS if each != label] for label in _LABELS}
    return [lot.choice(others[p["gold"]]) if lot.random() < rate else p["gold"] for p in pairs]


def cue_word(workspace: Workspace, pairs: list[Row], lot: Random) -> bool:
    """A word is added to 25 to 60% of the hypotheses of one label."""
    word, label, share = lot.choice(_WORDS), lot.choice(_LABELS), lot.uniform(0.25, 0.6)
    cued = [
        pair | {"hypothesis": f"{pair['hypothesis']} {word}"}
        if pair["gold"] == label and lot.random() < share
        else pair
        for pair in pairs
    ]
    return _leads(workspace.audit(cued, name="cued"), "cue-word", word)


def leakage(workspace: Workspace, pairs: list[Row], lot: Random) -> bool:
    """3 to 30% of the pairs are in the training set, with their sides swapped."""
    some = lot.sample(pairs, round(lot.uniform(0.03, 0.3) * len(pairs)))
    train = [{"text": pair["hypothesis"], "hypothesis": pair["text"]} for pair in some]
    return _leads(workspace.audit(_NAME, against=train), "leakage")


def bag_of_words(workspace: Workspace, _: list[Row], lot: Random) -> bool:
    """A function says entailment above an overlap of 55 to 95%."""
    least = lot.uniform(0.55, 0.95)

    def bag(pairs: list[tuple[str, str]]) -> Iterator[str]:
        for text, hypothesis in ([set(side.lower().split()) for side in pair] for pair in pairs):
            is_entailed = len(text & hypothesis) >= least * len(hypothesis)
            yield "entailment" if is_entailed else "not_entailment"

    return _leads(workspace.audit(_NAME, bag), "overlap-reliance")


def ignoring_the_text(workspace: Workspace, _: list[Row], lot: Random) -> bool:
    """A function's verdict follows from the hypothesis alone, but for up to a tenth at random."""
    salt, noise = lot.getrandbits(32), lot.uniform(0, 0.1)

    def blind(pairs: list[tuple[str, str]]) -> Iterator[str]:
        for text, hypothesis in pairs:
            is_noise = zlib.crc32((text + hypothesis).encode(), salt) < noise * 2**32
            yield _LABELS[zlib.crc32((text * is_noise + hypothesis).encode(), salt) % 3]

    return _leads(workspace.audit(_NAME, blind), "ignores-text")


def confused_class(workspace: Workspace, pairs: list[Row], lot: Random) -> bool:
    """A run errs on a tenth at random, and takes 40 to 100% of one class for another."""
    (gold, wrong), share = lot.sample(_LABELS, 2), lot.uniform(0.4, 1)
    labels = [
        wrong if pair["gold"] == gold and lot.random() < share else label
        for pair, label in zip(pairs, _erring(pairs, 0.1, lot), strict=True)
    ]
    workspace.import_run(labels, _NAME, as_name="run", insist=True)
    return _leads(workspace.audit(_NAME, "run"), "confusion", f"says {wrong}")


def shuffled_labels(workspace: Workspace, pairs: list[Row], lot: Random) -> bool:
    """False alarm: the gold labels are shuffled."""
    golds = lot.sample([pair["gold"] for pair in pairs], len(pairs))
    shuffled = [pair | {"gold": gold} for pair, gold in zip(pairs, golds, strict=True)]
    return any(row["p_adjusted"] is not None for row in workspace.audit(shuffled, name="shuffled"))


def random_errors(workspace: Workspace, pairs: list[Row], lot: Random) -> bool:
    """False alarm: a run errs on 5 to 50% of the pairs at random, and knows its accuracy."""
    rate = lot.uniform(0.05, 0.5)
    rows = [{"prediction": x, "confidence": 1 - rate} for x in _erring(pairs, rate, lot)]
    workspace.import_run(rows, _NAME, as_name="run", insist=True)
    return any(row["system"] for row in workspace.audit(_NAME, "run"))


TRIALS: tuple[Trial, ...] = (
    *(cue_word, leakage, bag_of_words, ignoring_the_text, confused_class),
    *(shuffled_labels, random_errors),
)


def main() -> None:
    """Print the counts so far after each seed."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.planted", description=__doc__)
    parser.add_argument("--trials", type=int, default=20, help="the seeds for each row")
    parser.add_argument("--only", action="append", choices=[each.__name__ for each in TRIALS])
    given, counts = parser.parse_args(), Counter[str]()
    trials = [each for each in TRIALS if not given.only or each.__name__ in given.only]
    logging.getLogger("toolkit").setLevel(logging.ERROR)
    with TemporaryDirectory() as folder:
        base = Workspace(Path(folder, "base.duckdb"))
        base.audit(needs.public_file("sick/SICK_trial.txt"), name=_NAME)
        pairs = list(base.sql("select text, hypothesis, gold from pairs order by position"))
        for seed in range(given.trials):
            for trial in trials:
                copy = Workspace(shutil.copyfile(base.path, Path(folder, "trial.duckdb")))
                counts[trial.__name__] += trial(copy, pairs, Random(f"{trial.__name__} {seed}"))
            print(f"Of {seed + 1}:", ", ".join(f"{k} {n}" for k, n in counts.items()), flush=True)


if __name__ == "__main__":
    main()
