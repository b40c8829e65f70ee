"""A dataset as it is read, before it is stored."""

import hashlib
import json
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import pyarrow as pa

from toolkit import fingerprints
from toolkit.errors import ToolkitError

COLUMNS = ("pair_id", "task", "text", "hypothesis", "gold", "meta")


@dataclass(frozen=True)
class Pair:
    """A pair as a reader yields it."""

    pair_id: str
    text: str
    hypothesis: str
    gold: str | None = None
    task: str | None = None
    meta: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Corpus:
    """Checked pairs, in the order of their source."""

    name: str
    source: str
    pairs: pa.Table
    data_hash: str


def collect(name: str, source: str, pairs: Iterable[Pair]) -> Corpus:
    """Check pairs and gather them in a corpus."""
    rows, seen, digest = [], set(), hashlib.sha256()
    for pair in pairs:
        text, hypothesis = _tidy(pair.text), _tidy(pair.hypothesis)
        if not text or not hypothesis:
            side = "hypothesis" if text else "text"
            raise ToolkitError(f"{source}: pair {pair.pair_id} has no {side}. Give it one.")
        if pair.pair_id in seen:
            raise ToolkitError(f"{source}: two pairs have the id {pair.pair_id}. Change one.")
        seen.add(pair.pair_id)
        meta = json.dumps(pair.meta, ensure_ascii=False, sort_keys=True)
        rows.append((pair.pair_id, pair.task, text, hypothesis, pair.gold, meta))
        digest.update(json.dumps(rows[-1]).encode())
    if not rows:
        raise ToolkitError(f"{source} holds no pairs. Check that it is the right file.")
    columns = [pa.array(column, pa.string()) for column in zip(*rows, strict=True)]
    table = pa.table(columns, names=COLUMNS).append_column("position", [range(1, len(rows) + 1)])
    return Corpus(name, source, table, digest.hexdigest()[: fingerprints.LENGTH])


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip()
