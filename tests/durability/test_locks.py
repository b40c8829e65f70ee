"""Whoever holds the file is named, and keeps it."""

import errno
import os
import re
import subprocess
import sys

import duckdb
import pytest

from toolkit import ToolkitError
from toolkit.db import files


@pytest.mark.slow
def test_a_reader_is_named_to_a_writer_and_lets_others_read(workspace):
    hold = (
        "import duckdb; c = duckdb.connect('entailment.duckdb', read_only=True); "
        "print(flush=True); input()"
    )
    before = workspace.eval()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(ToolkitError, match=rf"locked by .*\(PID {holder.pid}\)"):
            workspace.score("dep")
        assert workspace.eval() == before
        holder.communicate(b"\n")


@pytest.mark.slow
def test_a_refused_call_leaves_the_lock_of_a_notebook_in_place(workspace):
    with duckdb.connect(workspace.path):
        with pytest.raises(ToolkitError, match="in this process"):
            workspace.score("dep")
        writer = subprocess.run(
            [sys.executable, "-m", "toolkit", "remove", "--dataset", "sample"],
            capture_output=True,
            text=True,
        )
    assert f"(PID {os.getpid()})" in writer.stderr
    assert workspace.eval()


@pytest.mark.slow
@pytest.mark.parametrize("read_only", [True, False])
def test_a_workspace_reads_beside_a_notebook_and_leaves_it_as_it_was(workspace, read_only):
    def everything():
        return (
            *(workspace.eval(), workspace.info(), workspace.compare("dep", "graph")),
            workspace.explain("sample", 1).to_dict(),
            workspace.search("The farmer bought a car.", system="dep"),
            workspace.sql("select pair_id, position / 2 as half from pairs order by gold, 1"),
        )

    before = everything()
    with duckdb.connect(workspace.path, read_only=read_only) as notebook:
        notebook.execute("set global default_order = 'desc'; set global integer_division = true")
        notebook.execute("set disabled_optimizers = 'top_n'")
        settings = "select name, value from duckdb_settings()"
        own = dict(notebook.execute(settings).fetchall())

        assert everything() == before
        for query in ("delete from _store.pairs", "copy pairs to 'out.csv'"):
            with pytest.raises(ToolkitError, match=r"runs only SELECT.*close\(\)"):
                workspace.sql(query)
        with pytest.raises(ToolkitError, match=r"in this process.*Call close\(\)"):
            workspace.score("dep")

        now = dict(notebook.execute(settings).fetchall())
        assert set(now.pop("disabled_optimizers").split(",")) == {"top_n", "common_subplan"}
        assert now.items() <= own.items()
        opening = [sys.executable, "-c", "import duckdb; duckdb.connect('entailment.duckdb')"]
        assert (
            f"(PID {os.getpid()})" in subprocess.run(opening, capture_output=True).stderr.decode()
        )


def test_a_read_beside_a_writing_notebook_sees_what_is_committed_and_changes_nothing(workspace):
    with duckdb.connect(workspace.path) as notebook:
        notebook.execute("create sequence ids; create table mine as select 1 as a")
        notebook.execute("begin; insert into mine values (2)")
        assert list(workspace.sql("from mine")) == [{"a": 1}]
        with pytest.raises(ToolkitError, match="read-only"):
            workspace.sql("select nextval('ids')")
        notebook.commit()
        assert len(workspace.sql("from mine")) == 2


@pytest.mark.parametrize(
    "hold",
    [
        lambda path: duckdb.connect(path, read_only=True, config={"threads": 1}),
        lambda path: duckdb.connect().execute(f"attach '{path}' as mine"),
    ],
    ids=["config", "attached"],
)
def test_a_connection_that_cannot_be_shared_is_told_how_to_let_go(workspace, hold):
    with hold(workspace.path), pytest.raises(ToolkitError, match=r"Call close\(\).*or detach"):
        workspace.info()


WINDOWS = 'IO Error: Cannot open file "C:\\pairs.duckdb": '
IN_USE = "The process cannot access the file because it is being used by another process.\r\n"
PYTHON = r"C:\Program Files (x86)\Python\python.exe"


@pytest.mark.parametrize(
    ("wording", "holder"),
    [
        (f"{IN_USE}\nFile is already open in \n{PYTHON} (PID 7)", f"{PYTHON} (PID 7)."),
        ("Fichier utilisé.\r\n\nFile is already open in \na (PID 7)\nb (PID 8)", "a (PID 7)."),
        (f"{IN_USE}\nFile is already open in \n{PYTHON} (PID OURS)", "another DuckDB connection"),
        (IN_USE, "another program."),
        ("Conflicting lock is held in PID 0. See also the manual", "PID 0."),
    ],
    ids=["named", "translated", "this process", "unnamed", "on another host"],
)
def test_a_lock_is_recognised_in_other_systems_words(workspace, monkeypatch, wording, holder):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    def locked(*_, **__):
        raise duckdb.IOException(WINDOWS + wording.replace("OURS", str(os.getpid())))

    monkeypatch.setattr(files, "_first_bytes", denied)
    monkeypatch.setattr(duckdb, "connect", locked)
    with pytest.raises(ToolkitError, match=re.escape(f"is locked by {holder}")):
        workspace.info()
