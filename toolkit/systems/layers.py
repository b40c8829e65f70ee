"""The layers that systems need beyond triplets: stems, and graphs."""

from collections.abc import Callable

import pyarrow as pa

from toolkit.db.gateway import Database
from toolkit.lexicon.numbers import value_of
from toolkit.lexicon.stems import stem
from toolkit.parsing.layers import Layer


def _derive_stems(db: Database, _scheme: str) -> None:
    lemmas = db.select("stems/unstemmed").to_arrow()
    stems = [stem(**row) for row in lemmas.to_pylist()]
    db.append("stems", lemmas.append_column("stem", pa.array(stems, pa.string())))


def _derive_graphs(db: Database, _scheme: str) -> None:
    if db.value("select getvariable('language')") != "en":
        return  # graphs draw on WordNet
    db.insert("members", "graph/members")
    nodes = db.select("graph/nodes").to_arrow()
    nodes = nodes.append_column("stem", _mapped(nodes["lemma"], stem, pa.string()))
    db.append(
        "nodes",
        nodes.append_column(
            "value", _mapped(nodes["numeral"], value_of, pa.float64())
        ).drop_columns("numeral"),
    )
    db.insert("edges", "graph/edges")


def _mapped(
    column: pa.ChunkedArray, function: Callable[[str], object], kind: pa.DataType
) -> pa.Array:
    """Apply a function once to each distinct value."""
    encoded = column.combine_chunks().dictionary_encode()
    return pa.array(map(function, encoded.dictionary.to_pylist()), kind).take(encoded.indices)


STEMS = Layer("stems", (), _derive_stems)
GRAPHS = Layer("graph", ("members", "nodes", "edges"), _derive_graphs)
