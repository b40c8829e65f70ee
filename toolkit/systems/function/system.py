"""A user's function as a system."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.errors import ToolkitError
from toolkit.result import Row
from toolkit.systems.answers import store_decisions
from toolkit.systems.function import answers, loading
from toolkit.systems.function.loading import Given


def author_of(name: str) -> str:
    """What the answers of the function that is kept as `name` are stored under."""
    return f"function {name}"


@dataclass(frozen=True)
class Function:
    """`given` is the function as this call names it. No database holds that, so none runs code."""

    name: str = ""
    source: str = ""
    version: str = ""
    labels: Sequence[str] | None = None
    batch_size: int = 16
    given: Given | None = None

    options = ("labels", "batch_size")
    recipe = Recipe(("score/batch_answers",), version=1)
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
        return {"version": self.version, **({"labels": self.labels} if self.labels else {})}

    def require_ready(self) -> None:
        loading.load(self._given())

    def answer(self, pairs: list[Row]) -> Iterator[pa.Table]:
        function = loading.load(self._given())
        for start in range(0, len(pairs), self.batch_size):
            some = pairs[start : start + self.batch_size]
            rows, error = answers.ask(function, self.name, some, self.labels)
            if rows:
                yield pa.Table.from_pylist(rows)
            if error:
                raise error

    def score(self, batch: Batch) -> None:
        store_decisions(batch, self.author, "function")

    def _given(self) -> Given:
        if self.given is None:
            raise ToolkitError(
                f"{self.name!r} is a function, and a database never makes the toolkit run code. "
                f"Name the function itself, as in {self.source}. To score it, add --as {self.name}."
            )
        return self.given
