"""`probe` on the development set of RTE-3: writing against parsing, and what the rewrites expose."""

import re
import time
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from benchmarks.measure import Measurement
from toolkit import Workspace
from toolkit.db import catalog, connection
from toolkit.parsing import parsers, workers
from toolkit.questioning.probe import kinds, writing
from toolkit.resources import pipelines

DATASET = "rte3_dev"


def bag_of_words(pairs: list[tuple[str, str]]) -> list[str]:
    """Entailment where the text has three quarters of the hypothesis's words."""
    bags = ([set(re.findall(r"\w+", side.lower())) for side in pair] for pair in pairs)
    return ["entailment" if len(t & h) >= 0.75 * len(h) else "not_entailment" for t, h in bags]


def run(folder: Path) -> Iterator[Measurement]:
    """The parser is loaded before it is timed. Writing includes loading the inflections."""
    workspace = Workspace(folder / "probe.duckdb")
    workspace.build_db(DATASET, systems="always-true", jobs=1)
    with connection.writing(workspace.path) as db:
        (dataset,) = catalog.datasets(db)
        texts = db.table("from _store.texts")
        started = time.perf_counter()
        written = writing.rewrites(db, dataset, kinds.named([]), seed=0)
        seconds = time.perf_counter() - started
    parsing = _parsing_seconds(texts)
    detail = f"{len(written):,} rewrites in {seconds:.1f} s; parsing their parents, {parsing:.1f} s"
    yield Measurement("writing against parsing", seconds / parsing, "x", detail)

    size = len(dataset.pair_keys)
    for title, skipped in (("a rewrite", ""), ("one of another kind", "irrelevant-sentence")):
        parents = {row["parent_pair_id"] for row in written if row["kind"] != skipped}
        yield Measurement(f"pairs with {title}", 100 * len(parents) / size, "%", f"of {size}")
    for row in workspace.probe(DATASET, bag_of_words, kinds="entailment-goes"):
        title = f"bag of words fails {row['kind']}"
        yield Measurement(title, 100 * row["failure_rate"], "%", f"of {row['n']}")


def _parsing_seconds(texts: pa.Table) -> float:
    parser = parsers.find(pipelines.DEFAULT)
    list(workers.parse_all(parser, texts.slice(0, 10), jobs=1))
    started = time.perf_counter()
    list(workers.parse_all(parser, texts, jobs=1))
    return time.perf_counter() - started
