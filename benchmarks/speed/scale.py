"""The SQL stages on generated pairs: copies of RTE-1's development rows with their own texts."""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.generated import multiply
from benchmarks.measure import Measurement, python
from toolkit import Workspace
from toolkit.building.derived.features import FEATURES
from toolkit.building.derived.triplets import TRIPLETS
from toolkit.building.refresh import STANDING, refresh
from toolkit.db import connection

_MILLION = 1764  # copies of 567 pairs
Word = tuple[str, str | None]
Triplets = set[tuple[str, Word, Word]]


def run(folder: Path) -> Iterator[Measurement]:
    """Each stage on 5,670 and on 56,700 pairs, then `score dep` on a million."""
    original = Workspace(folder / "original.duckdb")
    original.build_db("rte1_dev", systems="dep")
    original.remove(systems="dep")
    small, large = (dict(_stages(_copy(original, copies))) for copies in (10, 100))
    for stage, seconds in large.items():
        detail = f"{seconds:.1f} s against {small[stage]:.2f} s, generated"
        yield Measurement(f"{stage}, 10 times the pairs", seconds / small[stage], "x", detail)

    # Scoring reads none of these tables, and copying them would take minutes.
    million = _copy(original, _MILLION, ("tokens", "links", "measures", "phenomena", "passages"))
    with connection.writing(million.path) as db:
        refresh(db, *STANDING)  # as a build leaves a database
    ours = python("-m", "toolkit", "score", "dep", "--db", million.path)
    theirs, mean = _in_plain_python(original)
    stored = million.sql("select count(*) as n, avg(score) as mean from predictions")[0]
    if abs(stored["mean"] - mean) > 0.005:  # hypotheses without triplets differ
        raise RuntimeError(f"The baseline's mean score is {mean}, and ours {stored['mean']}.")
    detail = f"{ours.seconds:.1f} s; plain Python {theirs:.1f} s; {stored['n']:,} generated pairs"
    yield Measurement("score dep, speed-up", theirs / ours.seconds, "x", detail)
    yield Measurement("score dep, peak memory", ours.gigabytes, " GB", "the same run")


def _copy(original: Workspace, copies: int, without: tuple[str, ...] = ()) -> Workspace:
    path = shutil.copyfile(original.path, original.path.with_stem(f"copies-{copies}"))
    multiply(path, copies, without=without)
    return Workspace(path)


def _stages(workspace: Workspace) -> Iterator[tuple[str, float]]:
    with connection.writing(workspace.path) as db:
        db.execute("update _store.derived set fingerprint = 'stale'")
        db.execute("update _store.datasets set features = null")
        yield "triplets", _seconds(lambda: refresh(db, TRIPLETS))
        yield "features", _seconds(lambda: refresh(db, FEATURES))
    yield "score dep", _seconds(lambda: workspace.score("dep"))
    yield "eval", _seconds(lambda: workspace.eval(by="task"))


def _in_plain_python(original: Workspace) -> tuple[float, float]:
    """The time and mean score of the paper's equation over sets that are in memory already."""
    sides: dict[int, Triplets] = defaultdict(set)
    synonyms: dict[Word, set[Word]] = defaultdict(set)
    with connection.reading(original.path) as db:
        columns = "parse_id, label, head, head_pos, dependent, dependent_pos"
        for parse, label, *words in db.execute(f"select {columns} from _store.triplets"):
            sides[parse].add((label, (words[0], words[1]), (words[2], words[3])))
        for lemma, synonym, pos in db.execute("select lemma, synonym, pos from synonyms"):
            synonyms[lemma, pos].add((synonym, pos))
        keys = db.execute("select text_parse, hypothesis_parse from _store.all_pairs")
    pairs = [(sides[text], sides[hypothesis]) for text, hypothesis in keys] * _MILLION

    def alike(a: Word, b: Word) -> bool:
        return a[0] == b[0] or b in synonyms.get(a, ())

    def is_found(h: tuple[str, Word, Word], text: Triplets) -> bool:
        return h in text or any(
            h[0] == t[0] and alike(h[1], t[1]) and alike(h[2], t[2]) for t in text
        )

    started = time.perf_counter()
    scores = [sum(is_found(h, text) for h in wanted) / (len(wanted) or 1) for text, wanted in pairs]
    return time.perf_counter() - started, sum(scores) / len(scores)


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
