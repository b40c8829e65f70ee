"""`audit` with no system on 10,000 real pairs against `build-db --system dep`, and its growth."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import generated
from benchmarks.measure import Measurement, python
from benchmarks.results import needs
from toolkit import Workspace
from toolkit.building.refresh import STANDING, refresh
from toolkit.db import connection
from toolkit.questioning.audit import auditing  # noqa: F401 (so that no import is timed)
from toolkit.readers import sources
from toolkit.readers.records import Reading

_PAIRS = 10_000


def run(folder: Path) -> Iterator[Measurement]:
    """One round. Processor time is given too, since other work on the machine moves it less."""
    try:
        (mnli,) = sources.read(
            [needs.public_file("mnli/mnli_dev.tsv")], None, Reading(skip_bad=True)
        )
    except needs.MissingError as missing:
        print(f"audit: skipped, since it needs {missing}")
        return
    pairs = mnli.rows.select(["text", "hypothesis", "gold"]).to_pylist()[:_PAIRS]
    file = folder / "pairs.jsonl"
    file.write_text("\n".join(map(json.dumps, pairs)))
    workspace = Workspace(folder / "audit.duckdb")
    workspace.resources()
    built = _timed("build-db", file, "--system", "dep", "--db", folder / "built.duckdb")
    ours = _timed("audit", file, "--db", workspace.path)
    for title, mine, theirs in zip(("time", "processor time"), ours, built, strict=True):
        detail = f"{mine:.0f} s; build-db --system dep {theirs:.0f} s on {len(pairs):,} MNLI pairs"
        yield Measurement(title, mine / theirs, "x", detail)

    small = _checking(workspace, "pairs")
    workspace.remove(systems="hypothesis-only")
    generated.multiply(workspace.path, 10)
    large = _checking(workspace, generated.NAME)
    detail = f"processor time after parsing, {large:.1f} s against {small:.1f} s, generated"
    yield Measurement("10 times the pairs", large / small, "x", detail)


def _timed(*arguments: str | Path) -> tuple[float, float]:
    before = sum(os.times()[2:4])
    return python("-m", "toolkit", *arguments).seconds, sum(os.times()[2:4]) - before


def _checking(workspace: Workspace, dataset: str) -> float:
    """An audit of pairs that are parsed, which has to fit its baseline."""
    with connection.writing(workspace.path) as db:
        refresh(db, *STANDING)
    if workspace.sql("from runs"):
        workspace.remove(systems="hypothesis-only")
    before = time.process_time()
    workspace.audit(dataset)
    return time.process_time() - before
