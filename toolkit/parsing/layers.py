"""Applies a layer of SQL rules to the parses that lack it, or have an older version of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from toolkit import assets, fingerprints, progress
from toolkit.db import memory
from toolkit.db.gateway import Database

_BATCH_PARSES = 20_000


@dataclass(frozen=True)
class Layer:
    """Tables derived from tokens. `derive` fills them for one batch in one label scheme."""

    name: str
    tables: tuple[str, ...]
    derive: Callable[[Database, str], None]

    def fingerprint(self, inputs: str) -> str:
        """A fingerprint of the rules in `sql/<name>/`, and of the `inputs` that they read."""
        return fingerprints.of_values(rules_fingerprint(self.name), inputs)


@cache
def rules_fingerprint(folder: str) -> str:
    """A fingerprint of one folder of `sql/`."""
    return fingerprints.of_folder(assets.SQL / folder)


def apply(db: Database, layer: Layer, fingerprint: str) -> None:
    """Bring a layer up to date for every parse."""
    memory.shrinking(db, _BATCH_PARSES, partial(_apply, db, layer, fingerprint))


def _apply(db: Database, layer: Layer, fingerprint: str, most: int) -> None:
    ranges = db.select("parse/stale_ranges", layer=layer.name, fingerprint=fingerprint, most=most)
    if not ranges:
        return
    total = sum(row["last_parse"] - row["first_parse"] + 1 for row in ranges)
    with progress.stage(f"Deriving {layer.name}", total, "texts") as advance:
        for row in ranges:
            first, last = row["first_parse"], row["last_parse"]
            with (
                db.variables(first_parse=first, last_parse=last, language=row["language"]),
                db.transaction(),
            ):
                batch = "parse_id between ? and ?"
                if db.value(
                    f"delete from _store.derived where {batch} and layer = ?",
                    first,
                    last,
                    layer.name,
                ):
                    for table in layer.tables:
                        db.execute(f"delete from _store.{table} where {batch}", first, last)
                layer.derive(db, row["scheme"])
                db.execute(
                    "insert into _store.derived select unnest(generate_series(?, ?)), ?, ?",
                    *(first, last, layer.name, fingerprint),
                )
            advance(last - first + 1)
