"""`export`: round trips, hostile names and other people's files."""

import csv
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest

from toolkit import Workspace, outputs
from toolkit.errors import ToolkitError

SUFFIXES = ["csv", "tsv", "json", "jsonl", "parquet", "xlsx", "txt"]
IDS = ["=1+1", "-2", "a;=3"]


def figures(workspace, system):
    rows = workspace.eval(system)
    assert rows
    return [{**row, "system": None, "signature": None} for row in rows]


def assert_round_trip(workspace, system, dataset, name, **options):
    workspace.export(name, system)
    workspace.import_run(name, dataset, as_name=name, **options)
    assert figures(workspace, name) == [pytest.approx(row) for row in figures(workspace, system)]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_scored_run_reads_back_to_the_same_metrics(workspace, suffix):
    assert_round_trip(workspace, "dep", "sample", f"run.{suffix}")


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "txt"])
@pytest.mark.parametrize(
    "content",
    [
        "yes\nno\nno\nyes\nyes\nno\nyes\nno\nyes\n",
        "ranked: yes\n7 YES\n2 YES\n1 YES\n4 NO\n3 NO\n",
        "id,p_entailment,p_neutral,p_contradiction\n1,.7,.2,.1\n2,.1,.3,.6\n3,.3,.4,.3\n4,.2,.1,.7\n",
    ],
    ids=["bare", "ranked", "three-way"],
)
def test_an_imported_run_reads_back_to_the_same_metrics(workspace, content, suffix):
    Path("given").write_text(content)
    workspace.import_run("given", "sample", as_name="given", partial=True)
    assert_round_trip(workspace, "given", "sample", f"run.{suffix}", partial=True)


@pytest.mark.slow
def test_views_are_narrowed(sample):
    written = {Path(row["file"]).stem for row in sample.export("out", "dep")}
    assert {"pairs", "predictions"} <= written
    assert "synonyms" not in written
    assert len(sample.export("out", "dep", views="synonyms")) == 1
    assert pq.read_table("out/predictions.parquet")["system"].to_pylist() == ["dep"] * 9
    assert [row["rows"] for row in sample.export("out", views="predictions")] == [
        len(sample.sql("from predictions"))
    ]


@pytest.mark.slow
def test_hostile_names_and_ids_stay_text(tmp_path):
    workspace = Workspace()
    pairs = [{"id": i, "text": "=A1", "hypothesis": "Dogs bark.", "label": "yes"} for i in IDS]
    workspace.build_db(pairs, name="../x", systems="always-true")
    workspace.import_run([{"score": s} for s in (0.9, 0.2, 0.6)], "../x", as_name="../a'b")
    workspace.export("out/views", "../a'b", "../x", views="pairs")
    assert list(Path("out").rglob("*.parquet")) == [Path("out/views/pairs.parquet")]
    assert pq.read_table("out/views/pairs.parquet")["text"].to_pylist() == ["=A1"] * 3
    for name in ("run.csv", "run.xlsx", "run.jsonl"):
        assert_round_trip(workspace, "../a'b", "../x", name)
    lines = Path("run.csv").read_text().splitlines()
    assert [row[0] for row in csv.reader(lines[1:])] == ["'=1+1", "'-2", "a;=3"]
    assert lines[3].startswith('"a;=3",')  # or a sheet set to semicolons would find a formula
    cells = openpyxl.load_workbook("run.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(each, "s") for each in IDS]
    assert '"id": "=1+1"' in Path("run.jsonl").read_text()


@pytest.mark.slow
def test_only_an_untouched_export_is_replaced(sample):
    sample.export("run.csv", "dep")
    first = Path("run.csv").read_text()
    sample.export("run.csv", "bow")
    assert Path("run.csv").read_text() != first
    for name in ("run.csv", "mine.csv"):
        Path(name).write_text("mine")
        with pytest.raises(ToolkitError, match="did not write"):
            sample.export(name, "dep")
        assert Path(name).read_text() == "mine"


def test_a_report_and_an_export_share_a_folder(sample):
    outputs.write(outputs.REPORT, Path("out"), {"index.html": "old", "old.html": "old"})
    sample.export("out", views="pairs")
    assert Path("out/old.html").exists()
    outputs.write(outputs.REPORT, Path("out"), {"index.html": "new"})
    assert sorted(p.name for p in Path("out").glob("[!.]*")) == ["index.html", "pairs.parquet"]


@pytest.mark.parametrize(
    ("out", "options", "words"),
    [
        ("run.csv", {}, "one --system"),
        ("run.xls", {"systems": "dep"}, "no .xls file"),
        ("out", {"views": "../pairs"}, "no view named"),
        ("out", {"systems": "nope"}, "no scored system"),
    ],
)
def test_a_refusal_writes_nothing(sample, out, options, words):
    with pytest.raises(ToolkitError, match=words):
        sample.export(out, **options)
    assert list(Path().iterdir()) == []
