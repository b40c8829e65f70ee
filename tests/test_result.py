"""Rows as the API returns them."""

import pyarrow as pa
import pytest

from toolkit import Result
from toolkit.result import PlainResult, shown

ROWS = [{"n": n, "word": word} for n, word in enumerate(["a", None, "<b>"])]


def test_it_is_a_sequence_of_dicts():
    result = Result.of(ROWS)
    assert (len(result), list(result), result[-1]) == (3, ROWS, ROWS[-1])
    assert result.columns == ["n", "word"]
    assert not Result.of([])
    with pytest.raises(IndexError):
        result[3]


@pytest.mark.parametrize(
    "part",
    [slice(1, None), slice(None, None, -1), slice(-2, 9), slice(2, 1), slice(5, 9), slice(2, 1, 2)],
    ids=str,
)
def test_it_slices_like_a_list(part):
    assert list(Result.of(ROWS)[part]) == ROWS[part]


def test_conversions():
    result = Result.of(ROWS)
    assert result.to_arrow().to_pylist() == ROWS
    assert result.to_pandas()["n"].tolist() == [0, 1, 2]


def test_equality_is_by_content():
    assert Result.of(ROWS) == Result.of(ROWS)
    assert Result.of(ROWS) != Result.of(ROWS[:2])


def test_repeated_column_names_lose_no_value():
    result = Result(pa.table([[1], [2], [3]], names=["a", "a", "a_1"]))
    assert result[0] == {"a": 1, "a_2": 2, "a_1": 3}


def test_a_date_beyond_pythons_range_comes_as_text():
    result = Result(pa.table({"n": [1], "day": pa.array([3_000_000], pa.date32())}))
    assert result[0] == {"n": 1, "day": "10183-09-21"}


def test_previews_are_short_and_escaped():
    result = Result.of(ROWS * 1000)
    assert len(repr(result).splitlines()) < 30
    assert repr(result).endswith("(3,000 rows)")
    assert "<td>&lt;b&gt;</td>" in result._repr_html_()


@pytest.mark.parametrize(
    ("value", "text"),
    [(None, ""), (True, "true"), (2 / 3, "0.6667"), (0.0, "0.0000"), (1e-9, "1.0e-09"), (7, "7")],
)
def test_shown(value, text):
    assert shown(value) == text


def test_plain_rows_are_the_same_result_as_arrow_rows(sample):
    query = "select 1 as a, 2::bigint as a, 0.5::double as b, 'x' as c, null::boolean as d"
    types = ["INTEGER", "BIGINT", "DOUBLE", "VARCHAR", "BOOLEAN"]
    plain, arrow = PlainResult("aabcd", types, [(1, 2, 0.5, "x", None)]), sample.sql(query)
    assert (list(plain), plain.columns, len(plain)) == (list(arrow), arrow.columns, 1)
    assert plain == arrow
