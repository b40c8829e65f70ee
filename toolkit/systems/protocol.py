"""What the rest of the toolkit needs of a scorer."""

from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.parsing.layers import Layer


class System(Protocol):
    """A scorer with its settings: a frozen dataclass whose fields are those settings."""

    @property
    def options(self) -> tuple[str, ...]:
        """The fields that a user may set."""

    @property
    def layers(self) -> tuple[Layer, ...]:
        """What it needs derived beyond triplets."""

    @property
    def evidence(self) -> tuple[str, ...]:
        """The steps in `sql/explain/` that show why it decided."""

    @property
    def batch_size(self) -> int:
        """How many pairs to score at once."""

    @property
    def english_only(self) -> bool:
        """Whether it draws on English resources that it cannot do without."""

    def describe(self) -> Mapping[str, Any]:
        """Everything that its decisions depend on beyond the data, for a run's signature.

        It refuses settings that make no sense.
        """

    def score(self, db: Database, run_id: int) -> None:
        """Store a decision, with its evidence, for each pair in `_store.batch_pairs`."""


@runtime_checkable
class Precomputing(Protocol):
    """A scorer with slow work that is worth keeping even if its run is interrupted."""

    def precompute(self, db: Database, dataset: Dataset) -> None:
        """Do that work, before the run's transaction begins."""
