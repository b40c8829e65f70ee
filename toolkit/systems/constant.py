"""The baselines that give every pair the same label."""

from dataclasses import dataclass
from typing import Any

from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch


@dataclass(frozen=True)
class Constant:
    """`always-true` and `always-false`."""

    is_entailed: bool

    options = ()
    recipe = Recipe(("score/constant",), version=1)
    traits = Traits(is_baseline=True, note="This baseline does not read the pair.")
    most_pairs = 1_000_000
    english_only = False

    def describe(self) -> dict[str, Any]:
        return {}

    def score(self, batch: Batch) -> None:
        batch.store("predictions", "score/constant", is_entailed=self.is_entailed)
