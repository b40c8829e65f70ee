"""`evidence` after parsing: scoring RTE-1."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Measurement
from toolkit import Workspace


def run(folder: Path) -> Iterator[Measurement]:
    """Every round starts from a copy of a parsed database that holds no graph."""
    Workspace().resources()
    rte = Workspace(folder / "rte.duckdb")
    rte.build_db("rte1", systems="always-true")
    pairs = rte.sql("select count(*) as n from pairs")[0]["n"]
    seconds = median(_scoring_seconds(rte) for _ in range(3))
    detail = f"{pairs:,} pairs in {seconds:.1f} s"
    yield Measurement("scoring", pairs / seconds, " pairs/s", detail)


def _scoring_seconds(parsed: Workspace) -> float:
    copy = Workspace(shutil.copyfile(parsed.path, parsed.path.with_name("copy.duckdb")))
    started = time.perf_counter()
    copy.score("evidence")
    return time.perf_counter() - started
