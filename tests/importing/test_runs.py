"""An imported run in a database: matching, warnings, and what it outlives."""

import json
import shutil

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit.cli import main
from toolkit.errors import ToolkitError
from toolkit.resources import pipelines

# Right on all of the 8 labelled pairs but the third.
RUN = list(
    zip("123456789", ["YES", "NO", "YES", "YES", "NO", "YES", "YES", "YES", "NO"], strict=True)
)


def stored(workspace):
    query = "select pair_id, label, score, confidence from predictions where system = 'mine'"
    return {row["pair_id"]: row for row in workspace.sql(query)}


@pytest.fixture
def imported(workspace):
    workspace.import_run(RUN, "sample", as_name="mine")
    return workspace


def test_ids_match_in_any_order(workspace):
    (row,) = workspace.import_run(RUN[::-1], "sample", as_name="mine")
    assert (row["accuracy"], row["coverage"]) == (7 / 8, 1)


@pytest.mark.parametrize(
    ("run", "partial", "message"),
    [
        (RUN[2:], False, r"2 missing \(1, 2\).*--partial"),
        ([*RUN, ("77", "NO")], True, r"1 extra, not in the dataset \(77\)"),
        ([*RUN, RUN[0]], True, r"1 repeated \(1\)"),
        (["YES"] * 8, True, "8 predictions without ids for the 9 pairs"),
    ],
)
def test_a_mismatch_is_refused_with_counts(workspace, run, partial, message):
    with pytest.raises(ToolkitError, match=message):
        workspace.import_run(run, "sample", as_name="mine", partial=partial)
    assert stored(workspace) == {}


@pytest.mark.slow
def test_a_partial_run_shows_its_coverage(workspace, tmp_path, capsys):
    (tmp_path / "run.txt").write_text("1 YES\n2 NO\n3 YES\n")
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["import-run", "run.txt", "--dataset", "sample", "--as", "mine", "--partial"])
    assert "cover" in capsys.readouterr().out.lower()
    (row,) = workspace.eval("mine")
    assert row["accuracy"] == pytest.approx(2 / 3)
    assert row["coverage"] < 0.4
    (run,) = workspace.sql("select coverage from runs where system = 'mine'")
    assert run["coverage"] == pytest.approx(3 / 9)


@pytest.mark.slow
def test_a_run_is_replaced_only_on_request(imported):
    imported.import_run(RUN, "sample", as_name="mine")
    with pytest.raises(ToolkitError, match="--replace"):
        imported.import_run(["NO"] * 9, "sample", as_name="mine")
    (row,) = imported.import_run(["NO"] * 9, "sample", as_name="mine", replace=True)
    assert row["accuracy"] == 3 / 8


def test_a_scored_system_keeps_its_name(workspace):
    with pytest.raises(ToolkitError, match="another name"):
        workspace.import_run(RUN, "sample", as_name="dep")


@pytest.mark.slow
def test_a_run_outlives_a_rebuild_and_another_parser(imported, tmp_path):
    before, source = stored(imported), write_rte(tmp_path / "sample.xml", SAMPLE)
    imported.build_db(source, systems="dep")
    assert stored(imported) == before

    shutil.copytree(pipelines.pipeline_folder(pipelines.DEFAULT), tmp_path / "parser")
    meta = tmp_path / "parser" / "meta.json"
    meta.write_text(json.dumps(json.loads(meta.read_text()) | {"version": "0.0.1"}))
    query = "select signature from runs where system = 'dep'"
    old_signature = imported.sql(query)
    imported.build_db(source, systems="dep", parser=tmp_path / "parser")
    assert imported.sql(query) != old_signature
    assert stored(imported) == before


@pytest.mark.slow
def test_a_replaced_dataset_keeps_predictions_on_its_unchanged_pairs(imported, tmp_path):
    before = stored(imported)
    reworded, relabelled = (
        ("1", "IE", "It rained.", "It was wet.", "TRUE"),
        (*SAMPLE[2][:4], "TRUE"),
    )
    source = write_rte(tmp_path / "sample.xml", [*SAMPLE[3:], reworded, SAMPLE[1], relabelled])
    imported.build_db(source, systems="always-true", replace=True)
    assert stored(imported) == {pair_id: row for pair_id, row in before.items() if pair_id != "1"}
    (row,) = imported.eval("mine")
    assert row["accuracy"] == 1
    assert row["coverage"] < 1


@pytest.mark.slow
@pytest.mark.parametrize("confidence", [None, 0.75])
def test_explain_and_report(workspace, tmp_path, capsys, confidence):
    run = [{"id": pair_id, "pred": label, "confidence": confidence} for pair_id, label in RUN]
    workspace.import_run(run, "sample", as_name="mine")
    decision = workspace.explain("sample", 3, "mine")
    assert (decision.entailed, decision.correct, decision.confidence) == (True, False, confidence)

    with pytest.raises(SystemExit) as stop:
        main(["explain", "sample", "3", "--system", "mine"])
    assert not stop.value.code
    assert "baker" in capsys.readouterr().out

    index = workspace.report(tmp_path / "report", "mine")
    assert "mine" in index.read_text()
    assert [page for page in index.parent.rglob("*.html") if ">None<" in page.read_text()] == []
