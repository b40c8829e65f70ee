"""`search`: how often a hypothesis finds its own text, and the seconds that a claim takes."""

import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, log
from pathlib import Path
from statistics import mean, median

from benchmarks.generated import multiply
from benchmarks.measure import Measurement
from toolkit import Workspace
from toolkit.building.derived.index import INDEX
from toolkit.building.refresh import refresh
from toolkit.db import connection

_SENTENCES = 1_000_000
_SINGLE_CLAIMS = 9
_CLAIMS_AT_ONCE = 100
_K1, _B = 1.5, 0.75


def run(folder: Path) -> Iterator[Measurement]:
    """The ranking was tuned on rte3_dev, so only the timings use that."""
    Workspace().resources()
    yield _own_text_first(Workspace(folder / "test.duckdb"), "rte3_test")
    yield from _timings(*_generated(folder))


def _own_text_first(workspace: Workspace, dataset: str) -> Measurement:
    texts, entailed = _texts_and_entailed(workspace, dataset)
    claims = [claim for claim, _ in entailed]
    found = {hit["hypothesis"]: hit["text"] for hit in workspace.search(claims, top=1)}
    ours, baseline = (
        mean(first[claim] == text for claim, text in entailed)
        for first in (found, _bm25_first(texts, claims))
    )
    detail = (
        f"{ours:.3f} against BM25's {baseline:.3f}; {len(entailed)} entailed hypotheses, "
        f"{len(texts)} distinct texts of {dataset}"
    )
    return Measurement("own text first", ours / baseline, " times BM25", detail)


def _texts_and_entailed(
    workspace: Workspace, dataset: str
) -> tuple[list[str], list[tuple[str, str]]]:
    workspace.build_db(dataset, systems="always-true")
    pairs = workspace.sql("select text, hypothesis, gold from pairs order by pair_id")
    entailed = [
        (pair["hypothesis"], pair["text"]) for pair in pairs if pair["gold"] == "entailment"
    ]
    return list(dict.fromkeys(pair["text"] for pair in pairs)), entailed


def _bm25_first(texts: Sequence[str], claims: Sequence[str]) -> dict[str, str]:
    """Each claim's best text by Okapi BM25 over lower-case words, with Lucene's idf."""
    counts = [Counter(re.findall(r"\w+", text.lower())) for text in texts]
    mean_length = mean(each.total() for each in counts)
    postings = defaultdict(list)
    for place, each in enumerate(counts):
        damping = _K1 * (1 - _B + _B * each.total() / mean_length)
        for word, count in each.items():
            postings[word].append((place, count * (_K1 + 1) / (count + damping)))
    first = {}
    for claim in claims:
        scores = [0.0] * len(texts)
        for word in re.findall(r"\w+", claim.lower()):
            idf = log((len(texts) + 1) / (len(postings[word]) + 0.5))
            for place, weight in postings[word]:
                scores[place] += idf * weight
        first[claim] = texts[scores.index(max(scores))]
    return first


def _generated(folder: Path) -> tuple[Workspace, list[str]]:
    """A corpus that repeats the stored rows of rte3_dev's sentences, and claims about it."""
    texts, entailed = _texts_and_entailed(Workspace(folder / "dev.duckdb"), "rte3_dev")
    file = folder / "generated.jsonl"
    file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    workspace = Workspace(folder / "generated.duckdb")
    workspace.build_db(corpus=file)
    real = workspace.sql("select count(distinct text) as n from sentences")[0]["n"]
    multiply(workspace.path, ceil(_SENTENCES / real), without=("links", "passages"))
    with connection.writing(workspace.path) as db:
        db.execute("update _store.corpora set data_hash = 'generated'")
        refresh(db, INDEX)
    return workspace, list(dict.fromkeys(claim for claim, _ in entailed))


def _timings(workspace: Workspace, claims: list[str]) -> Iterator[Measurement]:
    def seconds(some: list[str]) -> float:
        started = time.perf_counter()
        workspace.search(some)
        return time.perf_counter() - started

    size = f"{workspace.sql('select count(*) as n from sentences')[0]['n']:,} generated sentences"
    seconds(claims[-1:])  # loads the parser
    single = median(seconds([claim]) for claim in claims[:_SINGLE_CLAIMS])
    yield Measurement("one claim", single, " s", f"median of {_SINGLE_CLAIMS}; {size}")
    each = seconds(claims[:_CLAIMS_AT_ONCE]) / _CLAIMS_AT_ONCE
    yield Measurement("many claims", each, " s each", f"{_CLAIMS_AT_ONCE} at once; {size}")
