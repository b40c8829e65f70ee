"""What shows only in a process of its own."""

import os
import subprocess
import sys

import pytest

TOOLKIT = [sys.executable, "-m", "toolkit"]


@pytest.mark.parametrize("arguments", [["--help"], ["sql", "select count(*) from pairs"]])
def test_quick_commands_import_nothing_heavy(sample, arguments):
    environment = {**os.environ, "TOOLKIT_DB": str(sample.path), "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(
        [*TOOLKIT, *arguments], env=environment, capture_output=True, text=True, check=True
    )
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "nltk", "sqlalchemy", "alembic"}


@pytest.mark.skipif(os.name != "posix", reason="other systems report a closed pipe differently")
def test_a_closed_pipe_is_silent(sample):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = subprocess.run(
            [*TOOLKIT, "sql", "select 1", "--db", sample.path],
            env={**os.environ, "PYTHONUNBUFFERED": ""},
            stdout=pipe,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_console_that_lacks_a_letter(sample):
    done = subprocess.run(
        [*TOOLKIT, "sql", "select chr(231) as a", "--db", sample.path],
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (done.returncode, done.stdout.split()[-1]) == (0, rb"\xe7")
