"""The reach of each operator in English texts, from which words have their polarity."""

from toolkit.building.derived.layers import layer
from toolkit.db.recipes import Recipe
from toolkit.db.working import Batch


def _derive(batch: Batch) -> None:
    if batch.scope["language"] == "en":
        batch.store("scopes", "polarity/scopes")


POLARITY = layer("polarity", ("scopes",), Recipe(("polarity/scopes",), version=1), _derive)
