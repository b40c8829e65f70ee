"""A user's function as a system."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Row
from toolkit.systems.function import calling
from toolkit.systems.function.loading import Callee
from toolkit.systems.verdicts import store_decisions


def author_of(name: str) -> str:
    """What the verdicts of the function that is kept as `name` are stored under."""
    return f"function {name}"


@dataclass(frozen=True)
class Function:
    """`callee` is the function as this call names it. No database holds that, so none runs code."""

    name: str = ""
    origin: str = ""
    version: str = ""
    labels: Sequence[str] | None = None
    batch_size: int = 16
    keep_answers: bool = False
    accept_edit: str | None = None
    callee: Callee | None = None

    options = ("labels", "batch_size", "keep_answers", "accept_edit")
    recipe = Recipe(("score/batch_verdicts",), version=1)
    traits = Traits(
        classes=None,
        has_scores=None,
        evidence=("probabilities",),
        note="The function does not say how its score arose.",
        is_own=True,
    )
    most_pairs = 1_000_000
    english_only = False

    @property
    def author(self) -> str:
        return author_of(self.name)

    def describe(self) -> dict[str, Any]:
        if not isinstance(self.accept_edit, str | None):
            raise UsageError("accept_edit takes the version that a refusal names, as a string.")
        return {"version": self.version, **({"labels": self.labels} if self.labels else {})}

    def require_ready(self) -> None:
        self._callee().load()

    def decide(self, pairs: list[Row], commit: str | None = None) -> Iterator[list[Row]]:
        for start in range(0, len(pairs), self.batch_size):
            some = pairs[start : start + self.batch_size]
            rows, error = calling.ask(self._callee(), self.name, some, self.labels)
            if rows:
                yield rows
            if error:
                raise error

    def score(self, batch: Batch) -> None:
        store_decisions(batch, self.author, "function")

    def _callee(self) -> Callee:
        if self.callee is None:
            raise ToolkitError(
                f"{self.name!r} is a function, and a database never makes the toolkit run code. "
                f"Name the function itself, as in {self.origin}. To score it, add --as {self.name}."
            )
        return self.callee
