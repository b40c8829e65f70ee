"""The order in which the triplet rules run.

A tree in another label scheme is first converted to ClearNLP's, and `words.sql` then bypasses its
copulas. The `surface/` rules read words and give links. The `deep/` rules also read links, and so
run until they find no more.
"""

from toolkit.building.derived.layers import Pointers, layer
from toolkit.db.recipes import Recipe
from toolkit.db.steps import steps_in
from toolkit.db.working import Batch

POINTERS = Pointers(("matches",), "triplets", "position, label, head, dependent")
_MOST_ROUNDS = 12  # a list passes a link along one conjunct per round


def _derive(batch: Batch) -> None:
    if batch.scope["scheme"] != "clear":
        batch.store("trees", f"triplets/schemes/{batch.scope['scheme']}")
    batch.store("words", "triplets/words")
    _add_links(batch, "triplets/surface")
    for _ in range(_MOST_ROUNDS):
        if not _add_links(batch, "triplets/deep"):
            break
    batch.store("terms", "triplets/terms")
    batch.store("triplets", "triplets/triplets")


def _add_links(batch: Batch, folder: str) -> int:
    batch.gather("found_links", steps_in(folder))
    return batch.store("links", "triplets/new_links")


TRIPLETS = layer(
    "triplets",
    ("trees", "words", "links", "triplets"),
    Recipe(("triplets/", "triplets/schemes/", "triplets/surface/", "triplets/deep/"), version=1),
    _derive,
    POINTERS,
    shared=("terms",),
)
