"""Divides datasets into the batches that the steps in `sql/batches/` select."""

from collections.abc import Sequence

from toolkit.db.catalog import Dataset
from toolkit.result import Row


def scopes(datasets: Sequence[Dataset], most: int) -> list[Row]:
    """The scope of each batch: up to `most` consecutive pairs of one dataset."""
    return [
        {"first_pair": keys[0], "last_pair": keys[-1], "size": len(keys), "language": each.language}
        for each in datasets
        for start in range(0, len(each.pair_keys), most)
        for keys in [each.pair_keys[start : start + most]]
    ]
