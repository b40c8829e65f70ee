"""Whoever holds the file is named, and keeps it."""

import os
import subprocess
import sys

import duckdb
import pytest

from toolkit import ToolkitError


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


def test_a_refused_call_leaves_the_lock_of_a_notebook_in_place(workspace):
    with duckdb.connect(workspace.path):
        with pytest.raises(ToolkitError, match="in this process"):
            workspace.info()
        writer = subprocess.run(
            [sys.executable, "-m", "toolkit", "remove", "--dataset", "sample"],
            capture_output=True,
            text=True,
        )
    assert f"(PID {os.getpid()})" in writer.stderr
    assert workspace.eval()
