"""Whether labels agree is asked in SQL and, before there is a database, in Python."""

from itertools import product

import pytest

from toolkit.readers.labels import LABELS
from toolkit.readers.predictions.agreement import agree


def test_sql_and_python_agree_on_which_labels_agree(measured):
    couples = [list(each) for each in product(LABELS, repeat=2)]
    rows = measured.sql(
        "select _store.agree(two[1], two[2]) as one, _store.all_agree(two || [null]) as every "
        "from unnest($couples) as given (two)",
        {"couples": couples},
    )
    assert [(row["one"], row["every"]) for row in rows] == [(agree(*c),) * 2 for c in couples]


@pytest.mark.slow
def test_a_baseline_is_left_out_of_saved_queries_under_any_name(own):
    own.score("always-true", as_name="yes-man")
    assert {row["system"] for row in own.sql(saved="confusion")} == {"soft", "fine", "poor"}
    assert len(own.sql(saved="confusion", params={"system": "yes-man"})) == 3
