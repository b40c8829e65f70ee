"""Shows the pairs of datasets to the steps in `sql/score/`, a batch at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database

SCRATCH_RUN = 0  # no real run has this id


class Batch(NamedTuple):
    """Consecutive pairs of one dataset."""

    keys: range
    language: str


def batches(datasets: Sequence[Dataset], size: int) -> list[Batch]:
    """The datasets' pairs, in batches of at most `size`."""
    return [
        Batch(dataset.pair_keys[start : start + size], dataset.language)
        for dataset in datasets
        for start in range(0, len(dataset.pair_keys), size)
    ]


@contextmanager
def showing(db: Database, batch: Batch) -> Iterator[None]:
    """Make `_store.batch_pairs` hold these pairs."""
    with db.variables(first_pair=batch.keys[0], last_pair=batch.keys[-1], language=batch.language):
        yield
