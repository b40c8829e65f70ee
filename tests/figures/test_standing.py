"""Outdated, partial and truncated runs: marked wherever their figures are, and held at gates."""

import json
import shutil
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest

from tests.figures.given import PAIRS, PROBABILITIES, picked
from tests.reporting.markup import read_site, text
from toolkit import RequirementNotMet, Workspace
from toolkit.analysis.standing import Standing
from toolkit.building import settled
from toolkit.db import connection

CLASSES = ("entailment", "neutral", "contradiction")
OF_RUN = "where run_id in (select run_id from _store.runs where system = '{}')"
MARKS = "coverage outdated n_truncated"


def as_another_client(workspace, statement):
    with duckdb.connect(workspace.path) as client:
        client.execute(statement)


def outdate(workspace, system):
    as_another_client(
        workspace, f"update _store.runs set outdated_by = 'rules' {OF_RUN.format(system)}"
    )


@pytest.fixture(scope="module")
def flawed(measured, tmp_path_factory):
    """`old` is outdated, `half` decides the genre P alone, and two pairs were cut for `cut`."""
    workspace = Workspace(
        shutil.copyfile(measured.path, tmp_path_factory.mktemp("flawed") / "f.duckdb")
    )
    rows = [{"id": n, **dict(zip(CLASSES, p, strict=True))} for n, p in enumerate(PROBABILITIES, 1)]
    workspace.remove(systems=["poor", "always-false"])
    workspace.import_run(rows, "d", as_name="old")
    workspace.import_run(rows[::2], "d", as_name="half", partial=True)
    workspace.import_run(rows, "d", as_name="cut")
    for genre in "PQ":
        workspace.add_slice(f"genre-{genre.lower()}", where=f"(meta ->> 'genre') = '{genre}'")
    outdate(workspace, "old")
    as_another_client(
        workspace,
        "update _store.predictions set truncated = pair_key in "
        f"(select pair_key from _store.pairs where pair_id in ('1', '4')) {OF_RUN.format('cut')}",
    )
    return workspace


@pytest.fixture
def ask(flawed, cli):
    return lambda line: cli(*line.split(), "--db", flawed.path)


@pytest.mark.slow
@pytest.mark.parametrize("narrowing", ["", "--by genre", "--slice genre-p", "--per-class"])
@pytest.mark.parametrize(
    ("system", "words"),
    [("old", "old on d is outdated"), ("half", "half on d is partial: it decides only 50.00%")],
)
def test_such_a_run_fails_every_gate(ask, system, words, narrowing):
    lines = [f"eval --system {system} --require n>=0"]
    if narrowing != "--per-class":
        lines += [
            f"compare {both} --fail-if-worse" for both in (f"soft {system}", f"{system} soft")
        ]
    for line in lines:
        outcome = ask(f"{line} {narrowing}")
        assert (outcome.code, words in outcome.err, words in outcome.out) == (3, True, True)
        assert f"`toolkit import-run FILE --dataset d --as {system} --replace`" in outcome.err


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("--system half --require accuracy>=0 --require coverage>=0.5", 0),
        ("--system half --require coverage>=50% --per-class", 0),
        ("--system half --require coverage>=0.6 --slice genre-p", 3),
        ("--system old --require coverage>=0", 3),
        ("--system cut --require accuracy>=0", 0),
        ("--system cut --require n_truncated=0", 3),
        ("--system soft --require n_truncated=0", 0),
    ],
)
def test_coverage_and_truncation_can_be_required(ask, line, code):
    assert ask(f"eval {line}").code == code


@pytest.mark.slow
@pytest.mark.parametrize("bound", ["accuracy>=0", "coverage>=0.5"])
def test_a_run_that_misses_a_whole_slice_does_not_slip_through(ask, bound):
    outcome = ask(f"eval --system soft --system half --slice genre-q --require {bound}")
    assert outcome.code == 3
    assert "No pair is counted for half on d" in outcome.err
    assert ask("compare soft half --slice genre-q --fail-if-worse").code == 3


@pytest.mark.slow
@pytest.mark.parametrize("form", ["table", "markdown", "latex"])
@pytest.mark.parametrize(
    "line",
    [
        "eval --system {}",
        "eval --system {} --metric mcc --by genre",
        "eval --system {} --per-class --slice genre-p",
        "compare fine {}",
        "compare {} fine --pairs",
        "sweep --system {} --steps 1",
        "calibration --system {}",
    ],
)
def test_a_table_gains_the_column_that_applies(ask, line, form):
    columns = {"old": "outdated", "half": "coverage", "cut": "truncated", "soft": None}
    for system, column in columns.items():
        lines = ask(f"{line.format(system)} --format {form}").out.splitlines()
        heading = lines[2 if form == "latex" else 0]
        assert {name for name in columns.values() if name and name in heading} == {column} - {None}


def test_latex_typesets_the_remark(ask):
    assert (
        r"\par{\footnotesize half on d is partial: it decides only 50.00\% of the dataset.\par}"
        in (ask("eval --system half --format latex").out.splitlines())
    )


@pytest.mark.slow
def test_rows_and_views_have_the_columns(flawed):
    expected = {"old": (1, True, 0), "half": (0.5, False, 0), "cut": (1, False, 2)}
    for system, marks in expected.items():
        views = [flawed.sql(f"from {v} where system = '{system}'") for v in ("runs", "metrics")]
        for rows in (*views, flawed.eval(system), flawed.sweep(system, steps=1)):
            assert set(picked(rows, MARKS)) == {marks}
        assert picked(flawed.calibration(system, bins=1), MARKS) == [marks]
        compared = flawed.compare("fine", system, by=None)
        assert picked(compared, "coverage_b outdated_b n_truncated_b") == [marks]
    assert picked(flawed.eval("cut", by="genre"), "genre n_truncated") == [("P", 1), ("Q", 1)]


@pytest.mark.slow
def test_an_explanation_says_so(ask, flawed):
    assert "old on d is outdated" in ask("explain d 1 --system old").out
    assert "half on d is partial" in ask("explain d 1 --system half").out
    assert [flawed.explain("d", n, "cut").to_dict()["truncated"] for n in (1, 2)] == [True, False]


def test_a_saved_query_on_runs_says_so(ask):
    assert "half on d is partial" in ask("sql --saved confusion").err
    assert ask("sql --saved label-balance").err == ""


@pytest.mark.slow
def test_an_export_carries_the_marks(flawed, tmp_path):
    for system, column, first in (
        ("old", "outdated", True),
        ("half", "coverage", 0.5),
        ("cut", "truncated", True),
    ):
        flawed.export("run.json", system)
        assert json.loads(Path("run.json").read_text())[0][column] == first
    flawed.export("out", "old", views="predictions")
    assert pq.read_table("out/runs.parquet")["outdated"].to_pylist() == [True]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx", "parquet"])
def test_a_marked_export_reads_back(flawed, tmp_path, suffix):
    copy = Workspace(shutil.copyfile(flawed.path, tmp_path / "copy.duckdb"))
    for system in ("old", "half", "cut"):
        copy.export(f"run.{suffix}", system)
        copy.import_run(f"run.{suffix}", "d", as_name="again", partial=True, replace=True)
        assert len(set(picked(copy.eval([system, "again"]), "n accuracy cws auc"))) == 1


@pytest.mark.slow
def test_every_page_and_chart_is_marked(flawed):
    pages = read_site(flawed.report("site", ["old", "half", "cut"]))
    for name, page in pages.items():
        sign, words = (
            ("†", "half on d is partial") if "half-cut" in name else ("‡", "old on d is outdated")
        )
        assert f"{sign} {words}" in text(page), name
        assert all(sign in text(chart) for chart in page.iter("svg")), name
    assert sum(len(list(page.iter("svg"))) for page in pages.values()) >= 5
    assert "† half on d is partial" in text(pages["index.html"])
    assert "§ cut on d had 2 of its pairs truncated" in text(pages["index.html"])


def test_rounding_does_not_make_a_run_whole():
    assert "only 99.99%" in Standing("s", "d", 0.999999, False, 0).remarks["†"]


@pytest.mark.slow
def test_a_function_whose_dataset_grew_passes_once_it_is_scored_again(own):
    def agreeable(pairs):
        return ["entailment"] * len(pairs)

    own.score(agreeable)
    own.build_db(
        [*PAIRS, PAIRS[0] | {"id": 9, "premise": "Ann has a dog."}],
        name="d",
        systems="always-false",
        replace=True,
    )
    with pytest.raises(RequirementNotMet, match=r"outdated.*partial.*--as agreeable --dataset d"):
        own.eval("agreeable", require="accuracy>=0")
    own.score(agreeable)
    assert picked(own.eval("agreeable", require="accuracy>=0"), MARKS) == [(1, False, 0)]


@pytest.mark.slow
def test_a_reader_notices_a_new_release(own, monkeypatch):
    as_another_client(
        own, f"update _store.runs set fingerprint = 'earlier' {OF_RUN.format('always-false')}"
    )
    monkeypatch.setattr(settled, "_release", lambda: "later")
    with (
        connection.reading(own.path),
        pytest.raises(RequirementNotMet, match="could not be examined"),
    ):
        own.eval("always-false", require="accuracy>=0")
    with pytest.raises(
        RequirementNotMet, match=r"outdated.*`toolkit score always-false --dataset d`"
    ):
        own.eval("always-false", require="accuracy>=0")


@pytest.mark.slow
def test_a_reader_notices_another_clients_synonyms(workspace):
    before = workspace.eval("dep")[0]["signature"]
    as_another_client(
        workspace, "insert into user_synonyms (lemma, synonym) values ('van', 'shop')"
    )
    assert workspace.eval("dep")[0]["signature"] != before


@pytest.mark.slow
def test_a_hybrid_is_as_outdated_as_the_run_under_it(own):
    outdate(own, "soft")
    assert picked(own.score("hybrid", over="soft"), "outdated") == [(True,)]
    with pytest.raises(RequirementNotMet, match="the run of soft under it"):
        own.eval("hybrid", require="accuracy>=0")


@pytest.mark.slow
def test_a_probe_rests_on_two_runs(workspace, cli):
    workspace.probe("sample", kinds="denial")
    size = workspace.sql("from datasets where dataset = 'sample_rewrites'")[0]["pairs"]
    workspace.import_run(["no"] * size, "sample_rewrites", as_name="m")
    golds = workspace.sql(
        "select pair_id as id, gold as prediction from pairs where dataset = 'sample' and gold is not null"
    )
    workspace.import_run(list(golds)[:6], "sample", as_name="m", partial=True)
    line = ["probe", "sample", "--system", "m", "--kind", "denial", "--require", "failure_rate<=1"]
    outcome = cli(*line)
    assert (outcome.code, "m on sample is partial" in outcome.err) == (3, True)
    assert outcome.out.splitlines()[0].endswith("coverage")
    assert cli(*line, "--require", "coverage>=0.6").code == 0
    outdate(workspace, "m")
    assert cli(*line, "--require", "coverage>=0.6").code == 3
    page = text(read_site(workspace.report("site", "m", "sample_rewrites"))["probes.html"])
    assert "† m on sample is partial" in page
    assert "0.0%‡†" in page
