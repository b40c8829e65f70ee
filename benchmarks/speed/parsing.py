"""`build-db --system dep` on 20,000 real pairs, against parsing their texts and nothing else."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Measurement, python
from benchmarks.speed.build import BASELINE
from toolkit import Workspace
from toolkit.readers import sources
from toolkit.readers.records import Reading
from toolkit.resources import pipelines

_PAIRS = 20_000


def run(folder: Path) -> Iterator[Measurement]:
    """One round, since it takes minutes."""
    origin, pairs = _pairs(folder)
    file, texts, db = folder / "pairs.jsonl", folder / "texts.json", folder / "pairs.duckdb"
    file.write_text("\n".join(map(json.dumps, pairs)))
    distinct = list(dict.fromkeys(side for pair in pairs for side in pair.values()))
    texts.write_text(json.dumps(distinct))

    theirs = python("-c", BASELINE, pipelines.pipeline_folder(pipelines.DEFAULT), texts).seconds
    command = ("-m", "toolkit", "build-db", file, "--system", "dep", "--db", db)
    ours = python(*command).seconds
    detail = f"{ours:.0f} s; spaCy alone {theirs:.0f} s on the {len(distinct):,} texts of {origin}"
    yield Measurement("speed-up", theirs / ours, "x", detail)
    yield Measurement("again", python(*command).seconds, " s", f"the first run {ours:.0f} s")


def _pairs(folder: Path) -> tuple[str, list[dict[str, str]]]:
    mnli = Path(os.environ.get("TOOLKIT_TEST_DATA", "")) / "mnli" / "mnli_dev.tsv"
    if mnli.is_file():
        (pairs,) = sources.read([mnli], reading=Reading(skip_bad=True))
        return "MNLI", pairs.rows.select(["text", "hypothesis"]).to_pylist()[:_PAIRS]
    lexicon = Workspace(folder / "lexicon.duckdb")
    lexicon.build_db([{"text": "Rain falls.", "hypothesis": "It rains."}], systems="dep")
    query = "select distinct unnest(string_split(examples, chr(10))) as text from senses order by 1"
    examples = [row["text"] for row in lexicon.sql(query) if row["text"].strip()][: 2 * _PAIRS]
    sides = zip(examples[::2], examples[1::2], strict=True)
    return "WordNet's examples", [{"text": text, "hypothesis": other} for text, other in sides]
