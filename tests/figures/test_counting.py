"""Classes, groups and votes."""

import duckdb
import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon

from tests.figures.given import PROBABILITIES, VOTES, C, E, N, picked
from toolkit import ToolkitError, UsageError


@pytest.mark.slow
def test_each_figure_says_on_how_many_classes_it_is_counted(measured, cli):
    systems = ["always-false", "soft"]
    columns = "classes accuracy accuracy_two_way"
    assert picked(measured.eval(systems), columns) == [(2, 6 / 8, 6 / 8), (3, 5 / 8, 7 / 8)]
    assert picked(measured.eval(systems, two_way=True), columns)[1] == (2, 7 / 8, 7 / 8)
    assert "do not compare" in cli("eval", "--db", measured.path).out
    assert "do not compare" not in cli("eval", "--two-way", "--db", measured.path).out


def test_a_run_of_labels_alone_has_no_auc(measured):
    assert picked(measured.eval(["fine", "soft"]), "auc") == [(None,), (pytest.approx(10 / 12),)]


def test_any_client_reads_the_view_that_eval_prints(measured):
    with duckdb.connect() as client:
        client.execute(f"attach '{measured.path}' as theirs (read_only)")
        rows = client.sql("from theirs.metrics order by system").to_arrow_table().to_pylist()
    assert rows == sorted(measured.eval(), key=lambda row: row["system"])


def test_groupings_cross(measured):
    assert picked(measured.eval("soft", by=["gold", "task"]), "gold task n") == [
        (C, "P", 1),
        (C, "Q", 2),
        (E, "P", 1),
        (E, "Q", 1),
        (N, "P", 2),
        (N, "Q", 1),
    ]
    rows = measured.eval("soft", by=["passive", "label", "slice", "task"])
    assert rows.columns[2:7] == ["passive", "label", "slice", "task", "n"]
    assert sum(row["n"] for row in rows) == len(measured.sql("from slice_pairs"))


def test_a_pair_counts_once_under_each_of_its_tags(measured):
    rows = measured.eval("soft", by="tags", split=";")
    assert picked(rows, "tags n accuracy") == [("a", 3, 1), ("b", 3, 1), ("c", 1, 0), (None, 2, 0)]
    rows = measured.compare("soft", "fine", by="topics", split=";")
    assert picked(rows, "is_overall topics n") == [
        (True, None, 8),
        (False, "x", 5),
        (False, "y", 2),
        (False, None, 3),
    ]
    with pytest.raises(UsageError, match="--by"):
        measured.eval(split=";")


def test_rows_per_class_have_intervals(measured):
    rows = measured.eval("soft", per_class=True)
    assert picked(rows, "label n precision recall") == [
        (E, 2, 2 / 3, 1),
        (N, 3, 2 / 4, 2 / 3),
        (C, 3, 1, 1 / 3),
    ]
    assert (rows[1]["precision_low"], rows[1]["recall_high"]) == pytest.approx((0.15, 0.9385), 1e-3)
    assert measured.eval("soft", per_class=True, by="label").columns[2:4] == ["by.label", "label"]


def test_probabilities_and_errors_are_held_against_votes(measured):
    shares = np.array([[votes.count(label) / 5 for label in (E, N, C)] for votes in VOTES])
    soft, fine = measured.eval(["soft", "fine"])
    assert soft["js_distance"] == pytest.approx(jensenshannon(PROBABILITIES, shares, axis=1).mean())
    assert picked([soft, fine], "errors_agreed errors_disputed") == [(1, 2), (1, 0)]
    assert fine["js_distance"] is None
    rows = measured.eval("soft", by="votes")
    assert picked(rows, "votes n accuracy") == [("agreed", 6, 5 / 6), ("disputed", 2, 0)]
    two = [np.c_[each[:, 0], 1 - each[:, 0]] for each in (np.array(PROBABILITIES), shares)]
    (row,) = measured.eval("soft", two_way=True)
    assert row["js_distance"] == pytest.approx(jensenshannon(*two, axis=1).mean())


@pytest.mark.slow
def test_a_threshold_decides_an_imported_run_anew(own):
    labels = "entailment,neutral,contradiction"
    own.import_run(PROBABILITIES, "d", as_name="wary", labels=labels, threshold=0.9)
    rows = own.sql("from predictions where system = 'wary' and position in (1, 2, 4) order by 4")
    assert picked(rows, "label confidence") == [(N, 0.05), (N, 0.3), (E, 0.92)]
    with pytest.raises(ToolkitError, match="no probability"):
        own.import_run([E] * 8, "d", as_name="bare", threshold=0.9)


def test_saved_queries_count_systems_alike(own):
    own.import_run(["yes"] * 2 + ["no"] * 6, "d", as_name="coarse")
    rows = own.sql(saved="disagreements", params={"system": "coarse", "versus": "soft"})
    assert picked(rows, "pair_id right_system") == [("4", "coarse")]


@pytest.mark.slow
def test_a_stray_two_way_label_leaves_a_run_three_way(own):
    own.import_run([E, E, C, C, C, N, N, "not_entailment"], "d", as_name="swapped")
    assert picked(own.eval("swapped"), "classes accuracy") == [(3, 3 / 8)]
    assert picked(own.compare("fine", "swapped", by=None), "classes accuracy_b") == [(3, 3 / 8)]


def test_on_two_classes_people_agree_who_differ_only_on_the_kind_of_no(measured):
    rows = measured.eval("soft", by="votes", two_way=True)
    assert picked(rows, "votes n") == [("agreed", 8)]
