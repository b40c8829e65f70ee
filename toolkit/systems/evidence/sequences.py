"""Finds the words that a hypothesis keeps in the text's order, from which proofs start."""

from difflib import SequenceMatcher
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from toolkit.db.working import Batch

STEP = "score/evidence/proof/word_sequences"


def put_kept_words(batch: Batch) -> None:
    """Make the working table of them. The longest common stretches are taken first."""
    columns = batch.select(STEP).to_arrow().to_pydict().values()
    kept: list[tuple[int, int, int]] = []
    for key, rows in groupby(zip(*columns, strict=True), itemgetter(0)):
        hypothesis, text = ([row[2:] for row in side] for _, side in groupby(rows, itemgetter(1)))
        old, new = ([word for _, word in side] for side in (text, hypothesis))
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        for start, own, size in matcher.get_matching_blocks():
            kept += [(key, hypothesis[own + n][0], text[start + n][0]) for n in range(size)]
    names = ("pair_key", "token", "text_token")
    arrays = {name: pa.array([row[n] for row in kept], pa.int32()) for n, name in enumerate(names)}
    batch.put("kept_words", pa.table(arrays))
