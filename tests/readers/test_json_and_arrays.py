"""Tables inside one JSON object, and NumPy's files."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from tests.readers.files import HEADER, ROWS, column, dicts, refusal, rows_of, saved
from toolkit.readers import formats
from toolkit.readers.records import Reading

ORIENTS = ["columns", "index", "records", "split", "table"]


def fields(source):
    """The rows as a reader of runs gets them."""

    def is_header(cells):
        return not {"id", "prediction"}.isdisjoint(cells)

    source = saved(source) if isinstance(source, str | bytes) else source
    with formats.open_table(source, Reading(may_lack_header=True), is_header) as table:
        return [dict(record.fields) for record in table.records]


def npy(array):
    np.save(out := io.BytesIO(), array)
    return out.getvalue()


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("orient", ORIENTS)
def test_every_orient(orient, indent):
    frame = pd.DataFrame(dicts())
    assert rows_of(frame.to_json(orient=orient, indent=indent)) == ROWS
    assert rows_of(frame.drop(columns="id").to_json(orient=orient, indent=indent)) == ROWS


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table"])
def test_an_index_is_the_id_unless_a_column_is(orient):
    frame = pd.DataFrame(dicts(), index=["x", "y", "z"]).rename(columns={"id": "pairID"})
    assert column(frame.to_json(orient=orient), "pair_id") == ["1", "2", "3"]
    assert column(frame.drop(columns="pairID").to_json(orient=orient), "pair_id") == ["x", "y", "z"]


def test_rows_that_are_lists():
    assert rows_of(pd.DataFrame(ROWS).to_json(orient="values"), columns=HEADER) == ROWS
    assert rows_of(json.dumps([HEADER, *ROWS])) == ROWS


def test_a_dict_of_columns():
    columns = pd.DataFrame(dicts()).to_dict("list")
    assert rows_of(json.dumps({"name": "mine", **columns})) == ROWS
    assert "different lengths" in refusal(json.dumps({**columns, "label": []}))


def test_a_list_under_a_key():
    assert rows_of(json.dumps({"authors": [{"name": "A"}], "examples": dicts()})) == ROWS
    assert rows_of('{"data": [\n' + ",\n".join(map(json.dumps, dicts())) + "\n]}") == ROWS


def test_two_lists_need_the_option():
    content = json.dumps({"dev": dicts()[:1], "test": dicts()[1:]})
    assert "dev, test. Choose one with --sheet" in refusal(content)
    assert rows_of(content, sheet="test") == ROWS[1:]


def test_one_row_is_not_taken_apart():
    row = {**dicts()[0], "edits": dicts()[1:], "votes": [1, 2]}
    assert rows_of(json.dumps(row)) == ROWS[:1]


def test_an_inspect_log_keeps_its_nested_values():
    samples = [{"id": 1, "output": {"choices": [{"text": "yes"}]}}]
    log = {"eval": {}, "samples": samples, "reductions": [{"id": "match"}]}
    assert fields(json.dumps(log)) == samples


def test_a_column_of_objects_stays_beside_its_ids():
    content = json.dumps({"id": [7], "output": [{"prediction": "yes"}]})
    assert fields(content) == [{"id": 7, "output": {"prediction": "yes"}}]


def test_labels_by_id_or_position():
    assert fields('{"q7": "yes", "q3": "no"}') == [
        {"value": ["q7", "yes"]},
        {"value": ["q3", "no"]},
    ]
    assert fields(pd.Series(["yes", "no"]).to_json()) == [{"value": "yes"}, {"value": "no"}]


def test_a_table_that_reads_both_ways_is_refused():
    assert "its columns or its rows" in refusal(pd.DataFrame(np.eye(3)).to_json())


@pytest.mark.parametrize(
    ("array", "expected"),
    [
        (np.array([[0.5, -1], [2, 3]], "float32", order="F"), [[0.5, -1], [2, 3]]),
        (np.arange(1000, dtype=">i2"), list(range(1000))),
        (np.array(["yes", "no"]), ["yes", "no"]),
        (np.array([b"yes"]), ["yes"]),
    ],
)
def test_a_saved_array_is_the_array(array, expected):
    assert fields(npy(array)) == fields(array) == [{"value": each} for each in expected]


def test_a_structured_array_has_columns():
    assert rows_of(npy(np.array(ROWS, [(name, "U50") for name in HEADER]))) == ROWS


def test_an_array_that_cannot_be_read():
    assert "pickled objects" in refusal(npy(np.array([{}])))
    assert "holds no rows" in refusal(npy(np.empty((10**12, 0))))
    assert "over 2,000 columns" in refusal(npy(np.zeros((1, 3000))))
    assert "damaged NumPy" in refusal(npy(np.zeros(9))[:-8])
    assert "the limit for an array" in refusal(
        npy(np.zeros(9)).replace(b"(9,), }" + b" " * 9, b"(9000000000,), }")
    )
    np.savez(out := io.BytesIO(), np.zeros(9))
    assert "numpy.save" in refusal(out.getvalue())
