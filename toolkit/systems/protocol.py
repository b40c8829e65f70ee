"""What the rest of the toolkit needs of a scorer."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol, runtime_checkable

from toolkit.db.recipes import Recipe
from toolkit.db.traits import Traits
from toolkit.db.working import Batch
from toolkit.result import Row


class System(Protocol):
    """A scorer with its settings: a frozen dataclass whose fields are those settings."""

    @property
    def options(self) -> tuple[str, ...]:
        """The fields that a user may set."""

    @property
    def recipe(self) -> Recipe:
        """The steps that it runs. The derived tables that it needs follow from them."""

    @property
    def traits(self) -> Traits:
        """How to read its decisions."""

    @property
    def most_pairs(self) -> int:
        """How many pairs to score at once."""

    @property
    def english_only(self) -> bool:
        """Whether it draws on English resources that it cannot do without."""

    def describe(self) -> Mapping[str, Any]:
        """Everything that its decisions depend on beyond the data and the recipe.

        It refuses settings that make no sense.
        """

    def score(self, batch: Batch) -> None:
        """Store a decision, with its evidence, for each pair of the batch."""


@runtime_checkable
class Costly(Protocol):
    """A scorer whose verdicts take hours or money. They are stored as they come, and reused."""

    @property
    def author(self) -> str:
        """What its verdicts are stored under."""

    def require_ready(self) -> None:
        """Refuse at once if it could give no verdict."""

    def decide(self, pairs: list[Row], commit: str | None) -> Iterator[list[Row]]:
        """The pairs with the columns of `verdicts` added, a few at a time and in any order.

        A pair has a `text`, a `hypothesis`, and as `pair` what a message calls it. `commit` is
        the hub's commit behind the stored verdicts.
        """


@runtime_checkable
class Layered(Protocol):
    """A scorer that starts from the decisions of another run on the same dataset."""

    @property
    def over(self) -> str:
        """The name of that run's system, its base."""
