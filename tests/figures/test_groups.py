"""Groups of runs: importing, measuring and comparing them."""

import shutil
from pathlib import Path
from statistics import fmean, stdev

import pytest
from markdown_it import MarkdownIt

from tests.figures.given import FINE, GOLDS, C, E, N, picked
from toolkit import RequirementNotMet, ToolkitError, UsageError, Workspace
from toolkit.analysis import groups
from toolkit.db import connection

SEEDS = {"S1": FINE, "s2": [N, *FINE[1:]], "s3": [N, C, C, *FINE[3:]]}
WRONG = [{E: N, N: C, C: E}[label] for label in GOLDS]


def files(runs, pattern="{}.txt"):
    paths = [Path(pattern.format(name)) for name in runs]
    for path, labels in zip(paths, runs.values(), strict=True):
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(labels))
    return paths


@pytest.fixture(scope="module")
def seeded(measured, tmp_path_factory):
    """With the groups g and bad. Only read it."""
    folder = tmp_path_factory.mktemp("seeded")
    workspace = Workspace(shutil.copyfile(measured.path, folder / "seeded.duckdb"))
    workspace.import_run(files(SEEDS, f"{folder}/{{}}.txt"), "d", as_name="g")
    for name, last in (("bad/a", E), ("bad/b", N), ("bad/c", E)):
        workspace.import_run([*WRONG[:7], last], "d", as_name=name, insist=True)
    return workspace


@pytest.mark.slow
def test_files_become_the_runs_of_a_group(own, cli):
    line = ["--dataset", "d", "--as", "g", "--format", "json"]
    rows = cli("import-run", *files(SEEDS), *line).rows
    assert picked(rows, "system accuracy") == [("g/S1", 7 / 8), ("g/s2", 6 / 8), ("g/s3", 4 / 8)]
    said = cli("import-run", *files({"s4": FINE}), "--dataset", "d", "--as", "g/").err
    assert "The group g has 4 runs on d, with the earlier g/S1, g/s2, g/s3." in said
    own.import_run([*map(str, files(SEEDS, "{}/out.txt"))], "d", as_name="h")
    with connection.reading(own.path) as db:
        assert [run.system for run in groups.runs_of(db, "h")] == ["h/S1", "h/s2", "h/s3"]
        assert groups.runs_of(db, "h/s") == groups.runs_of(db, "fine") == []


def test_one_bad_file_keeps_all_out(own):
    with pytest.raises(ToolkitError, match=r"short\.txt"):
        own.import_run(files(SEEDS | {"short": FINE[1:]}), "d", as_name="g")
    with pytest.raises(UsageError, match="Several files would be the run 's2'"):
        own.import_run([Path("s2.txt"), Path("s3.txt"), Path("s2.txt")], "d", as_name="g")
    assert not own.sql("from runs where system like 'g%'")


def test_a_repeated_run_is_pointed_out(own, caplog):
    own.import_run(files({"a": FINE, "b": FINE}), "d", as_name="g")
    assert "g/b is the same as g/a" in caplog.text


@pytest.mark.slow
def test_a_group_has_the_means_of_its_runs(seeded):
    runs = seeded.eval([f"g/{name}" for name in SEEDS])
    row, lone = seeded.eval(["g", "fine"])
    assert picked([row, lone], "system runs n") == [("g", 3, 8), ("fine", 1, 8)]
    for name in ("accuracy", "macro_f1", "mcc", "tp", "errors_agreed"):
        assert row[name] == pytest.approx(fmean(each[name] for each in runs))
    assert row["accuracy_sd"] == pytest.approx(stdev([7 / 8, 6 / 8, 4 / 8]))
    assert row["accuracy_low"] < min(each["accuracy_low"] for each in runs)
    assert lone == seeded.eval("fine")[0] | {"runs": 1, "accuracy_sd": None}
    assert picked(seeded.eval("g", by="gold"), "gold accuracy") == [
        (C, pytest.approx(2 / 3)),
        (E, 0.5),
        (N, pytest.approx(8 / 9)),
    ]
    assert seeded.eval("g", per_class=True)[0]["recall"] == 0.5


@pytest.mark.slow
def test_a_gate_holds_the_mean_and_needs_every_run_whole(own):
    own.import_run(files(SEEDS), "d", as_name="g")
    own.eval("g", require=["accuracy>=0.7", "accuracy_sd<0.2"])
    with pytest.raises(RequirementNotMet, match=r"g on d has accuracy 0\.7083"):
        own.eval("g", require="accuracy>=0.8")
    own.import_run([{"id": 3, "prediction": N}], "d", as_name="g/few", partial=True)
    assert own.eval("g")[0]["coverage"] == 1 / 8
    with pytest.raises(RequirementNotMet, match="g/few on d is partial"):
        own.eval("g", require="accuracy>=0.1")
    with pytest.raises(RequirementNotMet, match="g/few on d is partial") as failure:
        own.compare("poor", "g", fail_if_worse=True)
    assert picked(failure.value.rows, "n coverage_b") == [(1, 1 / 8)]


@pytest.mark.slow
def test_scored_runs_form_a_group_and_a_runs_own_name_comes_first(workspace, caplog):
    for threshold in (0.2, 0.8):
        workspace.score("dep", as_name=f"dep/{threshold}", threshold=threshold)
    assert "runs" not in workspace.eval("dep").columns
    assert "Write dep/ for the group" in caplog.text
    (mean,), (row, *_) = workspace.eval("dep/"), workspace.compare("bow", "dep/")
    assert (row["runs_b"], row["auc_b"]) == (2, pytest.approx(mean["auc"]))


@pytest.mark.slow
def test_groups_compare_in_the_columns_of_runs(seeded):
    rows, (g, bad) = seeded.compare("g", "bad", by="task"), seeded.eval(["g", "bad"])
    assert {*rows.columns} == {*seeded.compare("soft", "fine", by="task").columns}
    assert picked(rows, "task n runs_a runs_b") == [(None, 8, 3, 3), ("P", 4, 3, 3), ("Q", 4, 3, 3)]
    overall = rows[0]
    assert overall["difference"] == pytest.approx(bad["accuracy"] - g["accuracy"])
    assert overall["difference"] == pytest.approx((overall["fixed"] - overall["broken"]) / 8)
    assert overall["macro_f1_a"] == pytest.approx(g["macro_f1"])
    assert overall["signature_a"] == g["signature"]


@pytest.mark.slow
def test_only_a_loss_fails_the_gate(seeded, cli):
    def code(a, b):
        return cli("compare", a, b, "--fail-if-worse", "--db", seeded.path).code

    assert [code("g", "bad"), code("fine", "bad"), code("bad", "g"), code("g", "soft")] == [
        3,
        3,
        0,
        0,
    ]


def test_a_run_is_held_against_the_rest_of_its_group(seeded):
    assert picked(seeded.compare("g", "g/s3"), "runs_a accuracy_a") == [(2, 13 / 16)]


@pytest.mark.parametrize(
    "call",
    [
        lambda w: w.eval("g", by="label"),
        lambda w: w.compare("g", "bad", by="label"),
        lambda w: w.compare("g", "bad", pairs=True),
        lambda w: w.compare("g", "g/"),
        lambda w: w.compare("g", "g", "d"),
    ],
)
def test_wrong_usage(seeded, call):
    with pytest.raises(UsageError):
        call(seeded)


@pytest.mark.slow
def test_runs_on_two_and_three_classes_have_no_mean(own):
    own.import_run(files({"a": FINE, "b": ["yes", "no"] * 4}), "d", as_name="g")
    with pytest.raises(UsageError, match="--two-way"):
        own.eval("g")
    assert own.eval("g", two_way=True)[0]["accuracy"] == own.compare("fine", "g")[0]["accuracy_b"]


@pytest.mark.parametrize("form", ["table", "json"])
def test_a_comparison_says_what_it_is_about(seeded, cli, form):
    def said(a, b):
        outcome = cli("compare", a, b, "--format", form, "--db", seeded.path)
        return outcome.err if form == "json" else outcome.out

    assert "these two checkpoints" in said("g/S1", "g/s2")
    assert "checkpoints" not in said("g", "bad")


def test_systems_as_columns(seeded, cli):
    line = ["eval", "--system", "g", "--system", "fine", "--metric", "accuracy"]
    line += ["--systems-as-columns", "--db", seeded.path, "--format"]
    latex = cli(*line, "latex").out.splitlines()
    assert latex[2] == r"dataset & n & metric & g & fine \\"
    assert latex[4] == r"d & 8 & accuracy & 0.7083 $\pm$ 0.1909 & 0.8750 \\"
    page = MarkdownIt().enable("table").render(cli(*line, "markdown", "--by", "gold").out)
    assert page.count("<tr>") == 4
    assert cli(*line, "json").code == 2


@pytest.mark.slow
def test_columns_of_systems_keep_their_marks(own, cli):
    own.import_run([{"id": 3, "prediction": N}], "d", as_name="few", partial=True)
    line = "eval --system fine --system few --metric accuracy --systems-as-columns"
    shown = [each.split()[2:] for each in cli(*line.split()).out.splitlines()[3:5]]
    assert shown == [["n", "8", "1"], ["coverage", "1.0000", "0.1250"]]
