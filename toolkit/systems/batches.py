"""Shows the pairs of datasets to the steps in `sql/score/`, a batch at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database

SCRATCH_RUN = 0  # no real run has this id


def batches(datasets: Sequence[Dataset], size: int) -> list[range]:
    """The datasets' pair keys, in ranges of at most `size`."""
    return [
        dataset.pair_keys[start : start + size]
        for dataset in datasets
        for start in range(0, len(dataset.pair_keys), size)
    ]


@contextmanager
def showing(db: Database, batch: range) -> Iterator[None]:
    """Make `_store.batch_pairs` hold these pairs."""
    with db.variables(first_pair=batch[0], last_pair=batch[-1]):
        yield
