"""`evidence` from raw text against `neural` with its default model. It needs the extra."""

import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from benchmarks.measure import Measurement, python
from toolkit import Workspace
from toolkit.readers import sources
from toolkit.systems.neural import encoder
from toolkit.systems.neural.system import DEFAULT_MODEL

_SETS = ("rte1_dev", "rte3_dev")
_EVERY = 10  # the model sees one pair in so many, since it is slow


def run(folder: Path) -> Iterator[Measurement]:
    """Ours is a whole process; the model's is its batches alone, once it is loaded."""
    if not find_spec("torch"):
        print("neural: skipped, since the extra `neural` is not installed")
        return
    Workspace().resources()
    pairs = [pair for dataset in sources.read(_SETS) for pair in dataset.rows.to_pylist()]
    command = ("build-db", *_SETS, "--system", "evidence", "--db", folder / "raw.duckdb")
    ours = len(pairs) / python("-m", "toolkit", *command).seconds

    model = encoder.load(DEFAULT_MODEL, None, None)
    sample = sorted(pairs[::_EVERY], key=lambda pair: len(pair["text"]) + len(pair["hypothesis"]))
    started = time.perf_counter()
    for start in range(0, len(sample), 16):
        batch = sample[start : start + 16]
        model.classify([pair["text"] for pair in batch], [pair["hypothesis"] for pair in batch])
    theirs = len(sample) / (time.perf_counter() - started)
    detail = f"{ours:.0f} pairs a second; the model {theirs:.1f}"
    yield Measurement("evidence from raw text, speed-up", ours / theirs, "x", detail)
