"""`verify` from a cold start, on a source of a news article's length and on longer ones."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Cost, Measurement, python
from toolkit import Workspace
from toolkit.readers import sources

_WORDS = 700
_CLAIMS = 6


def run(folder: Path) -> Iterator[Measurement]:
    """A source is the texts of RTE-3 pairs, and the answer some of their hypotheses."""
    Workspace().resources()
    (pairs,) = sources.read(["rte3_dev"])
    rows = list({row["text"]: row for row in pairs.rows.to_pylist()}.values())
    words = [word for row in rows for word in row["text"].split()]
    answer = folder / "answer.txt"
    answer.write_text("\n".join(row["hypothesis"] for row in rows[:_CLAIMS]), encoding="utf-8")
    usual, long = (_cost(answer, words[: _WORDS * times]) for times in (1, 10))
    floor = median(python("-c", _LOAD_PARSER).seconds for _ in range(3))
    detail = f"{_WORDS} words, {_CLAIMS} claims; loading spaCy alone {floor:.1f} s"
    yield Measurement("cold start", usual.seconds, " s", detail)
    yield Measurement(
        "ten times the source", long.seconds / usual.seconds, "x", f"{long.seconds:.1f} s"
    )
    memory = f"{long.gigabytes:.2f} GB against {usual.gigabytes:.2f} GB"
    yield Measurement("its memory", long.gigabytes / usual.gigabytes, "x", memory)

    asked: list[tuple[str, str]] = []

    def counting(some: list[tuple[str, str]]) -> list[str]:
        asked.extend(some)
        return ["neutral"] * len(some)

    claims = Workspace().verify(answer, " ".join(words[:_WORDS]), system="hybrid", over=counting)
    yield Measurement("model calls for a claim", len(asked) / len(claims), "", "by hybrid")


_LOAD_PARSER = """
import spacy
from toolkit.resources import pipelines
spacy.load(pipelines.pipeline_folder(pipelines.DEFAULT))
"""


def _cost(answer: Path, words: list[str]) -> Cost:
    source = answer.with_name("source.txt")
    source.write_text(" ".join(words), encoding="utf-8")
    costs = [python("-m", "toolkit", "verify", answer, "--source", source) for _ in range(3)]
    return sorted(costs, key=lambda cost: cost.seconds)[1]
