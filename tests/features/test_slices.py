"""Saving slices, and measuring on them."""

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit.cli import main
from toolkit.errors import ToolkitError


def members(workspace, name):
    rows = workspace.sql("select pair_id from slice_pairs where slice = $name", {"name": name})
    return "".join(sorted(row["pair_id"] for row in rows))


def saved(workspace):
    return {row["name"]: row["pairs"] for row in workspace.slices() if row["kind"] == "saved"}


@pytest.mark.slow
def test_add_list_and_remove_on_the_command_line(workspace, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        assert not stop.value.code
        return capsys.readouterr().out

    run("slices", "add", "plain", "--where", "task = 'IE' and not passive")
    assert "plain,saved,2," in run("slices", "list", "--format", "csv")
    out = run("eval", "--slice", "plain", "--by", "swapped-roles", "--format", "csv")
    assert "always-true,sample,false,1," in out
    assert "always-true,sample,true,1," in out
    run("slices", "remove", "plain")
    assert (saved(workspace), members(workspace, "plain")) == ({}, "")


@pytest.mark.parametrize(
    "content", ["3\n1\n3\n", "id\n1\n3\n", "pair_id,note\n1,a\n3,b\n", "[1, 3]"]
)
def test_a_file_of_ids(workspace, tmp_path, content):
    (tmp_path / "ids").write_text(content)
    workspace.add_slice("picked", ids=tmp_path / "ids")
    assert members(workspace, "picked") == "13"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("mine", {}, "either --where"),
        ("mine", {"ids": []}, "no ids"),
        ("mine", {"ids": [1, 77]}, "1 of the ids are not in sample: 77"),
        ("mine", {"where": "pasive"}, "condition fails.*pasive"),
        ("mine", {"where": "passive and"}, "condition fails"),
        ("mine", {"where": ""}, "condition fails"),
        ("mine", {"where": "passive", "dataset": "sample"}, "every dataset"),
        ("full_overlap", {"where": "passive"}, "built in"),
    ],
)
def test_a_bad_slice_is_refused_and_not_saved(workspace, name, options, message):
    with pytest.raises(ToolkitError, match=message):
        workspace.add_slice(name, **options)
    assert saved(workspace) == {}


@pytest.mark.slow
def test_a_slice_is_replaced_only_on_request_and_only_by_a_sound_one(workspace):
    workspace.add_slice("mine", ids=[1, 2])
    with pytest.raises(ToolkitError, match="--replace"):
        workspace.add_slice("mine", where="task = 'QA'")
    with pytest.raises(ToolkitError, match="condition fails"):
        workspace.add_slice("mine", where="pasive", replace=True)
    assert members(workspace, "mine") == "12"
    workspace.add_slice("mine", where="task = 'QA'", replace=True)
    assert members(workspace, "mine") == "456"


def test_a_built_in_slice_cannot_be_removed(workspace):
    with pytest.raises(ToolkitError, match="cannot be removed"):
        workspace.remove_slice("passive")


@pytest.mark.slow
def test_slices_follow_a_replaced_dataset(workspace, tmp_path):
    workspace.add_slice("questions", where="task = 'QA'")
    workspace.add_slice("picked", ids=[1, 5])
    pairs = [*SAMPLE[4:], ("0", "QA", "It rained.", "It was wet.", "TRUE")]
    workspace.build_db(write_rte(tmp_path / "sample.xml", pairs), systems="dep", replace=True)
    assert (members(workspace, "questions"), members(workspace, "picked")) == ("056", "5")


@pytest.mark.slow
def test_a_condition_on_predictions_follows_the_run(workspace):
    missed = "(dataset, pair_id) in (select dataset, pair_id from predictions where system = 'mine' and not correct)"
    workspace.add_slice("missed", where=missed)
    assert members(workspace, "missed") == ""
    workspace.import_run(["YES"] * 9, "sample", as_name="mine")
    assert members(workspace, "missed") == "235"


def test_eval_on_a_slice_has_n_and_an_interval(workspace):
    workspace.add_slice("questions", where="task = 'QA'")
    (row,) = workspace.eval("always-true", slice="questions")
    assert (row["n"], row["accuracy"]) == (3, pytest.approx(2 / 3))
    assert 0 < row["accuracy_low"] < row["accuracy"] < row["accuracy_high"] < 1


def test_eval_by_a_feature(sample):
    rows = sample.eval("always-true", by="swapped_roles")
    found = {row["swapped_roles"]: (row["n"], row["accuracy"]) for row in rows}
    assert found == {True: (1, 0), False: (7, pytest.approx(5 / 7))}


@pytest.mark.slow
def test_eval_by_a_meta_field(workspace):
    pairs = [
        {"text": "It rained.", "hypothesis": "It was wet.", "label": label, "writer": writer}
        for label, writer in [("yes", "ana"), ("no", "ana"), ("yes", "rui")]
    ]
    workspace.build_db(pairs, name="rain", systems="always-true")
    rows = workspace.eval("always-true", "rain", by="writer")
    assert {row["writer"]: (row["n"], row["accuracy"]) for row in rows} == {
        "ana": (2, 0.5),
        "rui": (1, 1),
    }


def test_a_misspelt_slice_gets_a_suggestion(sample):
    with pytest.raises(ToolkitError, match="Did you mean 'passive'"):
        sample.eval(slice="pasive")
