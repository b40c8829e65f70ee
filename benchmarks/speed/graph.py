"""The graph matcher after parsing: scoring RTE-1, training, and one long text."""

import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from xml.sax.saxutils import escape

from benchmarks.measure import Measurement, python
from toolkit import Workspace

_ROUNDS = 3
_LONG_TEXT_WORDS = 2000


def run(folder: Path) -> Iterator[Measurement]:
    """Every round starts from a copy of a parsed database that holds no graph."""
    Workspace().resources()
    rte, development, long = (Workspace(folder / f"{name}.duckdb") for name in ("a", "b", "c"))
    rte.build_db("rte1", systems="always-true")
    development.build_db("rte1_dev", systems="always-true")
    long.build_db(_long_pair(development, folder / "long.xml"), systems="always-true")

    pairs = rte.sql("select count(*) as n from pairs")[0]["n"]
    seconds = _median_seconds(rte, lambda copy: copy.score("graph"))
    detail = f"{pairs:,} pairs in {seconds:.1f} s"
    yield Measurement("scoring", pairs / seconds, " pairs/s", detail)

    train = ("-m", "toolkit", "train", "graph", "--dataset", "rte1_dev", "--as", "timed", "--db")
    seconds = _median_seconds(development, lambda copy: python(*train, copy.path))
    yield Measurement("training", seconds, " s", "rte1_dev, with cross-validation")

    seconds = _median_seconds(long, lambda copy: copy.score("graph"))
    yield Measurement("long text", seconds, " s", f"{_LONG_TEXT_WORDS:,} words")


def _median_seconds(parsed: Workspace, action: Callable[[Workspace], object]) -> float:
    times = []
    for _ in range(_ROUNDS):
        copy = Workspace(shutil.copyfile(parsed.path, parsed.path.with_name("copy.duckdb")))
        started = time.perf_counter()
        action(copy)
        times.append(time.perf_counter() - started)
    return median(times)


def _long_pair(development: Workspace, file: Path) -> Path:
    """Distinct RTE texts run together, with the hypothesis of the first."""
    pairs = development.sql("select text, hypothesis from pairs order by pair_id")
    words = " ".join(dict.fromkeys(pair["text"] for pair in pairs)).split()
    text, hypothesis = escape(" ".join(words[:_LONG_TEXT_WORDS])), escape(pairs[0]["hypothesis"])
    file.write_text(
        f'<entailment-corpus><pair id="1"><t>{text}</t><h>{hypothesis}</h></pair>'
        "</entailment-corpus>",
        encoding="utf-8",
    )
    return file
