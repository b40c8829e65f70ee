"""The graph of each English text: its nodes, their words, and its edges."""

from collections.abc import Callable

import pyarrow as pa

from toolkit.building.derived.layers import Pointers, layer
from toolkit.db.recipes import Recipe
from toolkit.db.working import Batch
from toolkit.lexicon.numbers import value_of
from toolkit.lexicon.stems import stem

POINTERS = Pointers(("alignments", "edge_matches"), "nodes", "node, phrase")


def _derive(batch: Batch) -> None:
    if batch.scope["language"] != "en":
        return  # graphs draw on WordNet
    batch.store("members", "graph/members")
    nodes = batch.select("graph/nodes").to_arrow()
    nodes = nodes.append_column("stem", _mapped(nodes["lemma"], stem, pa.string()))
    nodes = nodes.append_column("value", _mapped(nodes["numeral"], value_of, pa.float64()))
    batch.append("nodes", nodes.drop_columns("numeral"))
    batch.store("edges", "graph/edges")


def _mapped(
    column: pa.ChunkedArray, function: Callable[[str], object], kind: pa.DataType
) -> pa.Array:
    """Apply a function once to each distinct value."""
    encoded = column.combine_chunks().dictionary_encode()
    return pa.array(map(function, encoded.dictionary.to_pylist()), kind).take(encoded.indices)


GRAPHS = layer(
    "graph",
    ("members", "nodes", "edges"),
    Recipe(("graph/members", "graph/nodes", "graph/edges"), version=1),
    _derive,
    POINTERS,
)
