"""What a run on a set of answers is made by: a judge of claims, and a scale for their scores."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from toolkit import fingerprints
from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.errors import ToolkitError, UsageError
from toolkit.systems import models
from toolkit.systems.models import Model
from toolkit.systems.verification import weighing
from toolkit.systems.verification.weighing import Scale


@cache
def _word_lists() -> list[str]:
    return [
        each.read_text(encoding="utf-8") for each in sorted(Path(__file__).parent.rglob("*.toml"))
    ]


RECIPE = Recipe(
    ("verification/relatives", "verification/antecedents", "verification/structure/standings"),
    version=1,
    resources=(_word_lists,),
)


@dataclass(frozen=True)
class Verification:
    """`judges` has the name, kind and settings of the system that judges, after its base if any."""

    name: str = ""
    judges: Sequence[Mapping[str, Any]] = ()
    threshold: float | None = None
    model: Model | None = None

    options = ("threshold",)
    recipe = RECIPE
    most_pairs = 100
    english_only = True

    @property
    def uses_structure(self) -> bool:
        """Whether grammar decides, and the judge is asked only for proofs."""
        return bool(self.judges[-1]["kind"] == "evidence")

    @property
    def has_model(self) -> bool:
        """Whether the verdicts are a cross-encoder's."""
        return bool(self.judges[0]["kind"] == "neural")

    @property
    def traits(self) -> Traits:
        return Traits(
            thresholds={"": self.scale().threshold},
            evidence=("claims",),
            note="The answer asserts nothing.",
            is_own=self.judges[0]["kind"] == "function",
        )

    def scale(self, *, is_two_way: bool = False) -> Scale:
        """The user's, or a shipped one. A model with two classes is taken at its word."""
        if self.model:
            own = models.shaped(Scale, self.model.parameters)
        elif self.uses_structure:
            own = weighing.shipped()[weighing.STRUCTURE]
        else:
            is_nli = self.has_model and not is_two_way
            own = weighing.shipped()[weighing.MODEL if is_nli else weighing.AT_ITS_WORD]
        return own if self.threshold is None else own.at(self.threshold)

    def describe(self) -> dict[str, Any]:
        bound = self.threshold
        if bound is not None and not (isinstance(bound, int | float) and 0 <= bound <= 1):
            raise UsageError(f"--threshold is {bound!r}. Give a score from 0 to 1.")
        scale = self.scale()
        weights = fingerprints.of_values(asdict(scale.at(0)))[:8]
        return {"weights": weights, "threshold": float(scale.threshold)}

    def score(self, batch: Batch) -> None:
        raise ToolkitError(f"{self.name!r} checks answers. Use it with `toolkit verify`.")
