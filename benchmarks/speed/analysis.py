"""Questions on 100,000 generated pairs: copies of RTE-1's test rows, each with texts of its own."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.generated import multiply
from benchmarks.measure import Measurement
from toolkit import Workspace
from toolkit.db import adhoc

_COPIES = 125
_ROUNDS = 3
_SYSTEMS = ("dep", "graph")


def run(folder: Path) -> Iterator[Measurement]:
    """Each figure is the median time of a call of the API, which opens the file anew."""
    workspace = Workspace(folder / "generated.duckdb")
    workspace.build_db("rte1_test", systems=_SYSTEMS)
    multiply(workspace.path, _COPIES)
    pairs = workspace.sql("select count(*) as n from pairs")[0]["n"]
    # No two of these scores tie, which leaves the most to sort.
    logits = np.random.default_rng(0).normal(size=(pairs, 3))
    workspace.import_run(logits, "generated", as_name="soft", labels="e,n,c")
    questions = [
        ("eval", partial(workspace.eval, "graph")),
        ("eval of distinct scores", partial(workspace.eval, "soft")),
        *((f"query {name}", partial(workspace.sql, saved=name)) for name in adhoc.saved_queries()),
        ("discover", partial(workspace.discover_slices, "dep")),
        ("discover versus", partial(workspace.discover_slices, "dep", versus="graph")),
    ]
    for title, question in questions:
        yield Measurement(title, _seconds(question), " s", f"{pairs:,} generated pairs")


def _seconds(question: Callable[[], object]) -> float:
    times = []
    for _ in range(_ROUNDS):
        started = time.perf_counter()
        question()
        times.append(time.perf_counter() - started)
    return median(times)
