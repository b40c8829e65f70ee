"""What verification needs of the room in which new texts are parsed."""

from collections.abc import Sequence
from typing import Protocol

from toolkit.db.recipes import Recipe
from toolkit.result import Row


class Texts(Protocol):
    """A scratch database with the lexicon. A text and its parse share a number there."""

    def rows(self, texts: Sequence[str]) -> list[list[Row]]:
        """Each text's tokens. Nothing is stored."""

    def parse(self, texts: Sequence[str]) -> list[int]:
        """Store texts with their tokens, and return their numbers."""

    def provide(self, *recipes: Recipe) -> None:
        """Derive what these read, for all the texts."""
