"""`toolkit sql` with no query."""

import io
import subprocess
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from toolkit.cli.options import Format
from toolkit.cli.prompt import Names
from toolkit.cli.shell import Shell, split


@pytest.fixture
def piped(cli, workspace, monkeypatch):
    def run(script, *options):
        monkeypatch.setattr(sys, "stdin", io.StringIO(script))
        return cli("sql", "--format", "csv", *options)

    return run


@pytest.mark.parametrize(
    ("text", "finished", "rest"),
    [
        ("select 'é;é'; -- a;\n", ["select 'é;é';"], ""),
        ("select 1; select 'a;", ["select 1;"], "select 'a;"),
        ("select 1 -- ;", [], "select 1 -- ;"),
        (".list\nselect 1;;", [".list", "select 1;"], ""),
        ("begin; select 1;", [], "begin; select 1;"),
        ("begin; select 1;\ncommit;", ["begin; select 1;\ncommit;"], ""),
    ],
)
def test_where_statements_end(text, finished, rest):
    assert split(text) == (finished, rest)


def test_a_pipe_runs_each_statement_and_reports_a_failure(piped):
    done = piped("select 1 as a;\ncreate table t (x int);\nselect\n$n as b", "--param", "n=2")
    assert (done.code, done.out) == (1, "a\n1\nb\n2\n")
    assert "read-only" in done.err


def test_a_writing_pipe_stops_at_a_failure(piped, workspace):
    script = (
        "create table t (x int); begin; insert into t values (1); from nope; commit; drop table t;"
    )
    assert piped(script, "--write").code == 1
    assert list(workspace.sql("select count(*) as n from t")) == [{"n": 0}]


def test_dot_commands(piped):
    done = piped(".views pairs\n.list\n.saved bare-hypotheses top=1\n.quit\nfrom nope;")
    assert done.code == 0
    assert all(words in done.out for words in ("gold,varchar", "cue-words,", "sample,8,entailment"))


def test_typing_with_an_error_and_history(workspace, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TOOLKIT_HISTORY", str(tmp_path / "history"))
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("from nope;\rselect 1\x03select count(*) as n\rfrom pairs;\r\x04")
        Shell(workspace, Format.csv, {}).converse()
    out, err = capsys.readouterr()
    assert out == "n\n9\n"
    assert "nope does not exist" in err
    assert "+select count(*) as n\n+from pairs;" in (tmp_path / "history").read_text()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("select * from p", ["pairs"]),
        ("from pairs as x where x.p", ["pair_id"]),
        ("select po", ["pos"]),
        (".saved cue-", ["cue-words"]),
        (".q", [".quit"]),
    ],
)
def test_completion(typed, offered):
    names = Names({"pairs": ["pair_id"], "tokens": ["pos"]}, [".quit"], ["cue-words"])
    assert [c.text for c in names.get_completions(Document(typed), CompleteEvent())] == offered


def test_the_list_needs_no_database(cli):
    assert "leakage" in [row["name"] for row in cli("sql", "--list", "--format", "json").rows]


@pytest.mark.slow
def test_a_write_refreshes_saved_slices(workspace):
    workspace.sql("create table picks as select '1' as id", write=True)
    workspace.add_slice("picked", where="pair_id in (select id from picks)")
    workspace.sql("insert into picks values ('3')", write=True)
    members = workspace.sql("select pair_id from slice_pairs where slice = 'picked' order by 1")
    assert [row["pair_id"] for row in members] == ["1", "3"]


def test_a_plain_query_loads_no_shell(workspace):
    command = [sys.executable, "-X", "importtime", "-m", "toolkit", "sql", "select 1"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "toolkit.db.adhoc" in imports
    assert not any(name in imports for name in ("prompt_toolkit", "cli.shell", "analysis.slices"))


def test_a_variable_is_remembered_until_it_is_reset(piped):
    read = "select len(getvariable('names')::varchar[]) as n;"
    outcome = piped(f"set variable names = ['a', 'b''c']; {read} reset variable names; {read}")
    assert (outcome.out, outcome.err) == ('n\n2\nn\n""\n', "")
