import pyarrow as pa
import pytest

from tests.readers.files import load
from toolkit.readers.pairs import data_hash

PAIRS = [
    {"id": "x", "text": "Café a", "hypothesis": "b", "label": "yes", "note": "n"},
    {"id": "y", "text": "c", "hypothesis": "d", "label": None, "note": None},
]


def test_the_hash_is_the_one_that_stored_databases_hold():
    pairs = load(PAIRS)
    assert pairs.data_hash == data_hash(pairs.rows) == "bdf90254b1d4"


@pytest.mark.parametrize("fault", [{"text": ""}, {"label": "maybe"}])
def test_rejected_rows_do_not_count(fault):
    damaged = load([PAIRS[0], {**PAIRS[0], "id": "z", **fault}, PAIRS[1]], skip_bad=True)
    assert len(damaged.rejected) == 1
    assert damaged.data_hash == load(PAIRS).data_hash


@pytest.mark.parametrize("name", ["pair_id", "task", "text", "hypothesis", "gold", "meta"])
def test_each_field_of_a_pair_counts(name):
    rows = load(PAIRS).rows
    changed = rows.drop_columns(name).append_column(name, pa.array(["other", "values"]))
    assert data_hash(changed) != data_hash(rows)


def test_the_order_of_the_pairs_counts():
    assert load(PAIRS[::-1]).data_hash != load(PAIRS).data_hash
