"""`build-db --system dep` on RTE-1, against parsing its texts and nothing else."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Measurement, python
from toolkit import Workspace
from toolkit.readers import sources
from toolkit.resources import pipelines

_ROUNDS = 3
BASELINE = """
import json, sys, spacy
nlp = spacy.load(sys.argv[1])
for doc in nlp.pipe(json.load(open(sys.argv[2]))):
    pass
"""


def run(folder: Path) -> Iterator[Measurement]:
    """Alternate the two, so that a change in the machine's load falls on both."""
    Workspace().resources()
    texts = dict.fromkeys(
        text
        for pairs in sources.read(["rte1"])
        for side in ("text", "hypothesis")
        for text in pairs.rows[side].to_pylist()
    )
    texts_file = folder / "texts.json"
    texts_file.write_text(json.dumps(list(texts)))
    pipeline = pipelines.pipeline_folder(pipelines.DEFAULT)

    baselines, builds = [], []
    for number in range(_ROUNDS):
        baselines.append(python("-c", BASELINE, pipeline, texts_file))
        db = folder / f"{number}.duckdb"
        builds.append(python("-m", "toolkit", "build-db", "rte1", "--system", "dep", "--db", db))

    ours, theirs = (median(cost.seconds for cost in costs) for costs in (builds, baselines))
    detail = f"{ours:.1f} s; spaCy alone {theirs:.1f} s on the same {len(texts):,} texts"
    yield Measurement("time", ours / theirs, "x", detail)
    ours, theirs = (max(cost.gigabytes for cost in costs) for costs in (builds, baselines))
    yield Measurement("peak memory", ours, " GB", f"spaCy alone {theirs:.2f} GB")
