"""Each command, used as it is meant to be."""

import csv
import io
import re
from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import __version__

JSON = ("--format", "json")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "column", "value"),
    [
        (["build-db", "sample.xml", "--system", "dep"], "dataset", "sample"),
        (["score", "dep"], "system", "dep"),
        (["eval", "--system", "dep", "--by", "task"], "task", "IE"),
        (["sql", "select text from pairs order by position"], "text", "Yahoo bought Overture."),
        (["explain", "sample", "1", "--system", "dep"], "label", "entailment"),
        (["info"], "kind", "dataset"),
        (["resources"], "resource", "en_core_web_sm"),
    ],
    ids=lambda each: each[0] if isinstance(each, list) else "",
)
def test_the_three_formats_agree(cli, workspace, command, column, value):
    write_rte(Path("sample.xml"), SAMPLE)
    rows = cli(*command, *JSON).rows
    lines = list(csv.DictReader(io.StringIO(cli(*command, "--format", "csv").out)))
    table = cli(*command)
    assert rows[0][column] == value
    assert [line[column] for line in lines] == [row[column] for row in rows]
    assert list(lines[0]) == list(rows[0])
    assert table.code == 0
    assert value in table.out


@pytest.mark.slow
def test_build_db_prints_results_and_says_where_things_are(cli):
    write_rte(Path("Mine.xml"), SAMPLE[:4])
    done = cli("build-db", "Mine.xml", "--system", "dep", "--db", "a b/é.db", "--report", "site")
    assert done.code == 0
    assert re.search(r"dep +mine +QA +1 ", done.out)
    assert "Parsed 7 new texts" in done.err
    assert str(Path("site/index.html").resolve()) in done.err
    assert Path("site/index.html").is_file()
    assert [path.name for path in Path("a b").iterdir()] == ["é.db"]


def test_score_passes_its_settings_on(cli, workspace):
    settings = ["--threshold", "0.25", "--tie", "entailment", "--no-synonyms"]
    (row,) = cli("score", "dep", "--as", "mine", *settings, *JSON).rows
    assert row["system"] == "mine"
    assert "threshold=0.25,tie=entailment,synonyms=off" in row["signature"]


@pytest.mark.slow
def test_eval_passes_its_options_on(cli, workspace):
    options = ["--system", "dep", "--slice", "full-overlap", "--ties", "file"]
    rows = cli("eval", *options, *JSON).rows
    assert rows == list(workspace.eval("dep", slice="full-overlap", ties="file"))
    assert 0 < rows[0]["n"] < 8
    assert rows[0]["signature"] in cli("eval", *options).out


def test_sql_from_a_file_and_from_a_saved_query(cli, workspace):
    Path("q.sql").write_text("select task from pairs where pair_id = $id;", encoding="utf-8-sig")
    assert cli("sql", "--file", "q.sql", "--param", "id=4", *JSON).rows == [{"task": "QA"}]
    assert len(cli("sql", "--saved", "confident-errors", "--param", "top=1", *JSON).rows) == 1


def test_sql_writes_when_told_to(cli, workspace):
    assert cli("sql", "create table mine as select 1 as a", "--write").code == 0
    assert cli("sql", "from mine", *JSON).rows == [{"a": 1}]


def test_explain_defaults_to_the_first_system(cli, workspace):
    (row,) = cli("explain", "sample", "1", *JSON).rows
    assert row["system"] == "dep"


def test_explain_shows_several_systems(cli, workspace):
    out = cli("explain", "sample", "2", "--system", "dep", "--system", "always-true").out
    assert "dep: not_entailment (right)" in out
    assert "always-true: entailment (wrong)" in out


@pytest.mark.slow
def test_judge_makes_no_database(cli):
    pair = ("Yahoo bought Overture", "Overture was purchased by Yahoo")
    (row,) = cli("judge", *pair, *JSON).rows
    assert (row["system"], row["label"]) == ("evidence", "entailment")
    assert "dep: not_entailment" in cli("judge", *pair, "--system", "dep", "--no-synonyms").out
    assert list(Path().iterdir()) == []


@pytest.mark.slow
def test_report_prints_its_index(cli, workspace):
    index = Path(cli("report", "--out", "site", "--system", "dep").out.strip())
    assert index == Path("site/index.html").resolve()
    assert index.is_file()


@pytest.mark.slow
def test_remove_lists_what_went(cli, workspace):
    assert cli("remove", "--system", "dep", *JSON).rows == [
        {"removed": "run", "system": "dep", "dataset": "sample"}
    ]
    assert cli("eval", "--system", "dep").code == 1


def test_info_lists_columns(cli, workspace):
    assert "hypothesis" in cli("info", "--views").out


def test_info_check_exits_by_what_it_finds(cli, workspace):
    assert cli("info", "--check").code == 0
    workspace.sql("delete from _store.tokens", write=True)
    done = cli("info", "--check")
    assert done.code == 1
    assert "fails its checks" in done.err


def test_migrate_on_a_current_file(cli, workspace):
    assert "up to date" in cli("migrate").out
    assert list(Path().glob("*.bak")) == []


def test_the_option_overrides_the_environment(cli, sample, monkeypatch):
    monkeypatch.setenv("TOOLKIT_DB", str(sample.path))
    assert cli("info").code == 0
    assert "other.duckdb" in cli("info", "--db", "other.duckdb").err


def test_version(cli):
    assert cli("--version").out == f"toolkit {__version__}\n"


def test_every_command_has_help_and_a_whole_summary(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    commands = [()]
    for command in commands:
        page = cli(*command, "--help").out
        assert page.startswith(" ".join(["Usage: toolkit", *command]))
        for name, summary in re.findall(r"^  (\S+) +(.+)$", page.partition("Commands:")[2], re.M):
            assert not summary.endswith("...")
            commands.append((*command, name))
    assert {("build-db",), ("judge",), ("slices", "discover")} <= set(commands)
