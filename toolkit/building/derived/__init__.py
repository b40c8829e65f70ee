"""The derived tables. Each module declares some, and `building.refresh` keeps them up to date."""

from collections.abc import Callable
from dataclasses import dataclass

from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.db.working import Batch


@dataclass(frozen=True)
class Derived:
    """Stored tables, and the recipe that they are made by.

    `update` is given a fingerprint of all that the recipe reads, and makes the rows that are
    missing or were made under another. Tables with rows for each parse also have `derive`, which
    fills them for one batch of parses.
    """

    tables: tuple[str, ...]
    recipe: Recipe
    update: Callable[[Database, str], None]
    derive: Callable[[Batch], None] | None = None
