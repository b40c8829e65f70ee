"""The baselines that give every pair the same label."""

from dataclasses import dataclass
from typing import Any

from toolkit.db.gateway import Database


@dataclass(frozen=True)
class Constant:
    """`always-true` and `always-false`."""

    is_entailed: bool

    options = ()
    layers = ()
    evidence = ()
    batch_size = 1_000_000
    english_only = False

    def describe(self) -> dict[str, Any]:
        return {}

    def score(self, db: Database, run_id: int) -> None:
        with db.variables(is_entailed=self.is_entailed):
            db.insert("predictions", "score/constant", run_id=run_id)
