"""`probe` on development sets: writing against parsing, and what the rewrites expose."""

import os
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
from toolkit.readers import sources
from toolkit.readers.records import Reading
from toolkit.resources import pipelines

_FILES = {"SICK": "sick/SICK_trial.txt", "MNLI": "mnli/mnli_dev.tsv"}
_MOST_PAIRS = 2000


def bag_of_words(pairs: list[tuple[str, str]]) -> list[str]:
    """Entailment where the text has three quarters of the hypothesis's words."""
    bags = ([set(re.findall(r"\w+", side.lower())) for side in pair] for pair in pairs)
    return ["entailment" if len(t & h) >= 0.75 * len(h) else "not_entailment" for t, h in bags]


def run(folder: Path) -> Iterator[Measurement]:
    """RTE-1 to RTE-3 together, and the public files that `TOOLKIT_TEST_DATA` has."""
    public = Path(os.environ.get("TOOLKIT_TEST_DATA", ""))
    named = {"RTE": ["rte1_dev", "rte2_dev", "rte3_dev"]}
    named |= {name: [public / file] for name, file in _FILES.items() if (public / file).is_file()}
    for name, given in named.items():
        read = sources.read(given, reading=Reading(skip_bad=True))
        rows = pa.concat_tables(each.rows.select(["text", "hypothesis", "gold"]) for each in read)
        workspace = Workspace(folder / f"probe-{name}.duckdb")
        workspace.build_db(rows.slice(0, _MOST_PAIRS), name=name, systems="always-true", jobs=1)
        yield from _measure(workspace, name)


def _measure(workspace: Workspace, name: str) -> Iterator[Measurement]:
    with connection.writing(workspace.path) as db:
        (dataset,) = catalog.datasets(db)
        texts = db.table("from _store.texts")
        started = time.perf_counter()
        written = writing.rewrites(db, dataset, kinds.named([]), seed=0)
        seconds = time.perf_counter() - started
    parsing = _parsing_seconds(texts)
    detail = f"{len(written):,} rewrites in {seconds:.1f} s; parsing their parents, {parsing:.1f} s"
    yield Measurement(f"{name}: writing against parsing", seconds / parsing, "x", detail)

    size = len(dataset.pair_keys)
    for title, skipped in (("a rewrite", ""), ("one of another kind", "irrelevant-sentence")):
        share = len({row["parent_pair_id"] for row in written if row["kind"] != skipped}) / size
        yield Measurement(f"{name}: pairs with {title}", 100 * share, "%", f"of {size}")
    kept = [row["n"] for row in workspace.probe(dataset.name)]
    yield Measurement(
        f"{name}: the commonest kind", 100 * max(kept) / sum(kept), "%", f"of {sum(kept)} kept"
    )
    for row in workspace.probe(dataset.name, bag_of_words, kinds="entailment-goes"):
        title = f"{name}: bag of words fails {row['kind']}"
        yield Measurement(title, 100 * row["failure_rate"], "%", f"of {row['n']}")


def _parsing_seconds(texts: pa.Table) -> float:
    """With the parser already loaded."""
    parser = parsers.find(pipelines.DEFAULT)
    list(workers.parse_all(parser, texts.slice(0, 10), jobs=1))
    started = time.perf_counter()
    list(workers.parse_all(parser, texts, jobs=1))
    return time.perf_counter() - started
