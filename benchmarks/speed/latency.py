"""How long a user waits for a small answer."""

import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import spacy

from benchmarks.measure import Measurement
from toolkit import Workspace
from toolkit.resources import pipelines

_TEXT = "The company bought the factory in Ohio last year, and its shares rose."
_HYPOTHESIS = "The firm purchased a factory."


def run(folder: Path) -> Iterator[Measurement]:
    """Each figure is the median of seven."""
    workspace = Workspace(folder / "one.duckdb")
    workspace.build_db([{"text": _TEXT, "hypothesis": _HYPOTHESIS}], systems="dep")
    theirs = _process("-c", "import duckdb")
    for title, arguments in (
        ("sql", ["sql", "select 1", "--db", str(workspace.path)]),
        ("--help", ["--help"]),
    ):
        ours = _process("-m", "toolkit", *arguments)
        yield Measurement(title, ours / theirs, "x", f"{ours:.2f} s; import duckdb {theirs:.2f} s")

    nlp = spacy.load(pipelines.pipeline_folder(pipelines.DEFAULT))
    theirs = _seconds(lambda: (nlp(_TEXT), nlp(_HYPOTHESIS)))
    for system in ("dep", "evidence"):
        ours = _seconds(partial(workspace.judge, _TEXT, _HYPOTHESIS, system))
        detail = f"{ours * 1000:.0f} ms; parsing {theirs * 1000:.0f} ms"
        yield Measurement(f"warm judge, {system}", ours / theirs, "x", detail)


def _process(*arguments: str) -> float:
    return _seconds(
        partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)
    )


def _seconds(work: Callable[[], object]) -> float:
    return median(timeit.repeat(work, number=1, repeat=7))
