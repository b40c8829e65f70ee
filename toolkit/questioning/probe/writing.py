"""Writes the rewrites of a dataset: SQL finds the places, and the words are spliced in."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import pyarrow as pa

from toolkit import progress
from toolkit.building.refresh import refresh
from toolkit.db import working
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.db.working import Batch
from toolkit.errors import ToolkitError
from toolkit.questioning.probe.kinds import FAMILIES, Kind
from toolkit.questioning.splicing import spliced
from toolkit.readers.values import sentence
from toolkit.result import Row
from toolkit.systems.batches import scopes

_RECIPE = Recipe(("probe/chosen_splices", *(f"{each.folder}/" for each in FAMILIES)), version=1)
_BATCH_PAIRS = 2000
_SIDES = ("text", "hypothesis")


def rewrites(db: Database, dataset: Dataset, kinds: Sequence[Kind], seed: int) -> list[Row]:
    """At most one rewrite of each kind for each pair, in the order of the pairs."""
    require_rules(db, dataset)
    refresh(db, _RECIPE)
    found: list[Row] = []
    with progress.stage(f"Rewriting {dataset.name}", len(dataset.pair_keys), "pairs") as advance:
        for scope in scopes([dataset], _BATCH_PAIRS):
            with working.batch(db, _RECIPE, scope) as batch:
                found += _of_batch(batch, kinds, seed)
            advance(scope["size"])
    places = {kind.name: place for place, kind in enumerate(kinds)}
    return sorted(found, key=lambda row: (row["parent_position"], places[row["kind"]]))


def require_rules(db: Database, dataset: Dataset) -> None:
    """Refuse a dataset whose parses the rules cannot read."""
    scheme = db.value("select scheme from _store.parsers where parser_id = ?", dataset.parser_id)
    if dataset.language != "en":
        raise ToolkitError(
            f"probe has rules for English only, and the language of {dataset.name} is "
            f"{dataset.language}. `toolkit why` works in any language."
        )
    if scheme != "clear":
        raise ToolkitError(
            f"probe's rules read the trees of spaCy's English pipelines, and {dataset.name} has "
            f"those of {dataset.parser}. Load it again with --parser en_core_web_sm."
        )


def _of_batch(batch: Batch, kinds: Sequence[Kind], seed: int) -> Iterator[Row]:
    batch.put("rewriting_words", _words())
    for family in dict.fromkeys(kind.family for kind in kinds):
        own = {kind.step.stem: kind for kind in kinds if kind.family == family}
        batch.gather("candidate_splices", [kind.step.name for kind in own.values()])
        for row in batch.select("probe/chosen_splices", seed=seed, entailed_only=bool(family.gold)):
            if sides := _rewritten(row):
                yield {
                    "pair_id": f"{row['pair_id']}:{own[row['file']].name}",
                    **sides,
                    "gold": family.gold or row["gold"],
                    "task": row["task"],
                    "kind": own[row["file"]].name,
                    "family": family.name,
                    **{f"parent_{key}": row[key] for key in ("pair_id", "position", "gold")},
                    "parent_sentences": row["sentences"],
                }


def _rewritten(row: Row) -> Row | None:
    """None if a side would be too long to store."""
    try:
        return {side: sentence(side, _side(row, side)) for side in _SIDES}
    except ValueError:
        return None


def _side(row: Row, side: str) -> str:
    new = spliced(row[side], (each for each in row["splices"] if each["side"] == side))
    return new if row[side][:1].islower() else new[:1].upper() + new[1:]


@cache
def _words() -> pa.Table:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return pa.Table.from_pylist(
        [
            {"list": name, "position": position, "entry": entry}
            for name, entries in lists.items()
            for position, entry in enumerate(entries, 1)
        ]
    )
