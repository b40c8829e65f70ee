"""`why` on a function that hangs on one word, which is planted at random in pairs of RTE-3."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Measurement
from toolkit import Workspace
from toolkit.readers import sources

WORD = "zebra"
PAIRS = 200


def planted(pairs: list[tuple[str, str]]) -> list[str]:
    """Labels alone, so that no score shows the way."""
    return ["entailment" if WORD in text + hypothesis else "neutral" for text, hypothesis in pairs]


def run(folder: Path) -> Iterator[Measurement]:
    """The word goes before any word of either side."""
    chance = random.Random(0)
    (source,) = sources.read(["rte3_dev"])
    rows = chance.sample(source.rows.select(["text", "hypothesis"]).to_pylist(), PAIRS)
    for row in rows:
        side = chance.choice(["text", "hypothesis"])
        words = row[side].split()
        words.insert(chance.randrange(len(words)), WORD)
        row[side] = " ".join(words)
    workspace = Workspace(folder / "why.duckdb")
    workspace.build_db(rows, name="planted", systems="always-true", jobs=1)
    flips = workspace.why("planted", system=planted)
    named = sum(row["rank"] == 1 and row["words"] == WORD for row in flips)
    yield Measurement("planted word named first", 100 * named / PAIRS, "%", f"of {PAIRS} pairs")
