"""A failure prints one message, exits with its code and changes nothing."""

import re
import subprocess
import sys
import zlib
from pathlib import Path

import duckdb
import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import ToolkitError
from toolkit.cli import main

ON_A_DATABASE = [
    ["build-db", "good.xml", "--system", "dep"],
    ["score", "dep"],
    ["eval"],
    ["sql", "select 1"],
    ["sql", "select 1", "--write"],
    ["explain", "sample", "1"],
    ["report", "--out", "site"],
    ["info"],
    ["remove", "--dataset", "sample"],
    ["migrate"],
]
BAD_BUILDS = [
    (["build-db", "good.xml", "absent.xml"], "absent.xml", 1),
    (["build-db", "good.xml", "broken.xml"], "broken.xml", 1),
    (["build-db", "good.xml", "--system", "depp"], "Did you mean 'dep'", 1),
    (["build-db", "good.xml", "--parser", "./nowhere"], "nowhere", 1),
    (["build-db", "good.xml", "--report", "broken.xml"], "not a folder", 1),
]


def _files():
    return {p: p.is_file() and zlib.crc32(p.read_bytes()) for p in Path().rglob("*")}


def _id(value):
    return " ".join(value) if isinstance(value, list) else ""


@pytest.fixture
def refused(cli):
    write_rte(Path("good.xml"), SAMPLE[:1])
    Path("broken.xml").write_text("<entailment-corpus><pair id='1'><t>Cut short")

    def check(command, words, code=1):
        before = _files()
        done = cli(*command)
        assert (done.code, done.out) == (code, ""), command
        message = re.sub(r"\A(Read .*\n)*", "", done.err)
        assert message.startswith("Error: ")
        assert "\nError: " not in message
        assert words in message
        assert "Traceback" not in done.err
        assert "unexpected;" not in done.err
        assert _files() == before

    return check


@pytest.mark.parametrize(("command", "words", "code"), BAD_BUILDS, ids=_id)
def test_a_refused_build_makes_no_database(refused, command, words, code):
    refused(command, words, code)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words", "code"),
    [
        *BAD_BUILDS,
        (["build-db", "good.xml", "--name", "sample"], "--name", 1),
        (["score", "depp"], "no system named 'depp'", 1),
        (["score", "dep", "--as", "mine", "--dataset", "nope"], "no dataset named 'nope'", 1),
        (["score", "dep", "--as", "always-true"], "built in", 2),
        (["score", "dep", "always-true", "--as", "mine"], "one by one", 2),
        (["score", "dep", "--threshold", "2"], "from 0 to 1", 2),
        (["score", "always-true", "--threshold", "0.2"], "no setting 'threshold'", 2),
        (["eval", "--by", "nope"], "Choose from: task", 1),
        (["eval", "--slice", "nope"], "full-overlap", 1),
        (["explain", "sample", "99"], "'99'", 1),
        (["judge", "caf\udce9 opened", "It opened."], "not valid Unicode", 2),
        (["search", "caf\udce9 opened"], "not valid Unicode", 2),
        (["judge", "A text.", "A hypothesis.", "--system", "depp"], "no system named", 1),
        (["sql", "selec 1"], "syntax error", 1),
        (["sql", "from nope"], "info --views", 1),
        (["sql", "drop view pairs"], "--write", 1),
        (["sql", "--file", "absent.sql"], "absent.sql", 1),
        (["sql", "--saved", "nope"], "confident-errors", 1),
        (["sql"], "Give one of", 2),
        (["sql", " "], "empty", 2),
        (["sql", "select $a", "--param", "a"], "NAME=VALUE", 2),
        (["info", "--views", "--check"], "one of them", 2),
        (["remove"], "--dataset", 2),
        (["remove", "--dataset", "sample", "--dataset", "nope"], "'nope'", 1),
        (["remove", "--system", "dep", "--system", "nope"], "'nope'", 1),
    ],
    ids=_id,
)
def test_bad_input(refused, workspace, command, words, code):
    refused(command, words, code)


def test_a_missing_database(refused):
    for command in ON_A_DATABASE[1:]:
        refused(command, "There is no database at entailment.duckdb")


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"SQLite format 3\0" + bytes(100)])
def test_a_file_of_another_kind(refused, content):
    Path("entailment.duckdb").write_bytes(content)
    for command in ON_A_DATABASE:
        refused(command, "no toolkit database")


def test_somebody_elses_duckdb_file(refused):
    with duckdb.connect("entailment.duckdb") as connection:
        connection.execute("create table pairs as select 1 as a")
    for command in ON_A_DATABASE:
        refused(command, "no toolkit database")


def test_a_truncated_database(refused, sample):
    Path("entailment.duckdb").write_bytes(sample.path.read_bytes()[:5000])
    refused(["info"], "damaged")


@pytest.mark.slow
def test_a_database_locked_by_another_process(refused, workspace):
    hold = "import duckdb; c = duckdb.connect('entailment.duckdb'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as holder:
        holder.stdout.readline()
        for command in ON_A_DATABASE:
            refused(command, f"(PID {holder.pid})")
        holder.communicate(b"\n")


@pytest.mark.parametrize(
    "command", [[], ["nope"], ["eval", "--format", "xml"], ["build-db", "--jobs", "0"]], ids=_id
)
def test_wrong_usage_exits_with_2(cli, command):
    done = cli(*command)
    assert done.code == 2
    assert "Usage:" in done.out + done.err


@pytest.mark.parametrize("arguments", [["--debug", "info"], ["info", "--debug"]])
def test_debug_lets_the_traceback_through(arguments):
    with pytest.raises(ToolkitError, match="no database"):
        main(arguments)


def test_a_fault_of_ours_points_to_debug(cli, monkeypatch):
    monkeypatch.setattr("toolkit.workspace.Workspace.info", lambda *_, **__: 1 / 0)
    done = cli("info")
    assert done.code == 1
    assert "--debug" in done.err
