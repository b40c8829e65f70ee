"""Copies into a database the word vectors that its nodes need."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa

from toolkit.db.working import Batch

Lookup = Callable[[str], Any]


def install(batch: Batch, space: str, open_space: Callable[[], Lookup]) -> None:
    """Store a unit vector, or null, for each lemma in the batch that has no row in `space` yet."""
    lemmas = [row["lemma"] for row in batch.select("score/graph/unvectored", space=space)]
    if not lemmas:
        return
    lookup = open_space()
    units = []
    for vector in map(lookup, lemmas):
        length = 0.0 if vector is None else float(np.linalg.norm(vector))
        units.append(np.asarray(vector / length, np.float32) if length > 1e-9 else None)
    rows = {"lemma": lemmas, "vector": pa.array(units, pa.list_(pa.float32()))}
    batch.db.append("vectors", pa.table(rows), space=space)
