"""How far more text alone raises the score of `evidence`: `python -m benchmarks.length_drift`.

Each claim is judged beside the sentence of its source that has most of its words, and again with
the neighbouring sentences. A false claim stays false, so whatever it gains is chance. Needs the
files of `SETS` under `TOOLKIT_TEST_DATA`.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from benchmarks.results import needs
from toolkit import Workspace
from toolkit.result import Row

SETS = ("answers/factcheck.jsonl", "answers/wice.jsonl")
_CLAIMS = 250  # of each set
_SHORT, _LONG = range(10, 31), 60  # in words
_SCORES = """
    select
        pair_id,
        sum(contribution) filter (feature != 'long_text') as score,
        coalesce(sum(value) filter (feature = 'long_text'), 0) as length
    from contributions
    group by pair_id
"""


def main() -> None:
    couples = [each for file in SETS for each in islice(_couples(file), _CLAIMS)]
    pairs = [
        {"id": f"{size} {n}", "text": each[size], "hypothesis": each["claim"]}
        for n, each in enumerate(couples)
        for size in ("short", "long")
    ]
    with TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder) / "drift.duckdb")
        workspace.build_db(pairs, name="claims", systems="evidence")
        found = {row["pair_id"]: row for row in workspace.sql(_SCORES)}
    for truth in (False, True):
        ns = [n for n, each in enumerate(couples) if each["is_true"] == truth]
        gains, steps = (
            [found[f"long {n}"][column] - found[f"short {n}"][column] for n in ns]
            for column in ("score", "length")
        )
        drift, error = fmean(gains) / fmean(steps), stdev(gains) / len(ns) ** 0.5 / fmean(steps)
        print(f"{len(ns)} {str(truth).lower()} claims: {drift:+.2f} ± {error:.2f} log odds")


def _couples(file: str) -> Iterator[Row]:
    for line in needs.public_file(file).read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        sentences = re.split(r"(?<=[a-z][.!?])\s+|\n+", row["source"])
        shared = [len(_words(each) & _words(row["answer"])) for each in sentences]
        best = shared.index(max(shared))
        wider = (" ".join(sentences[max(best - n, 0) : best + n + 1]) for n in range(1, 4))
        long = next((text for text in wider if len(text.split()) >= _LONG), None)
        if long and len(sentences[best].split()) in _SHORT:
            texts = {"short": sentences[best], "long": long}
            yield {"claim": row["answer"], "is_true": row["supported"], **texts}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))


if __name__ == "__main__":
    main()
