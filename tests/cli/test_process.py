"""What shows only in a process of its own."""

import os
import subprocess
import sys
from itertools import chain

import pytest
from typer.main import get_command

from toolkit.cli import COMMANDS, application

TOOLKIT = [sys.executable, "-m", "toolkit"]


@pytest.mark.parametrize("arguments", [["--help"], ["sql", "select count(*) from pairs"]])
def test_quick_commands_import_nothing_heavy(sample, arguments):
    environment = {**os.environ, "TOOLKIT_DB": str(sample.path), "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(
        [*TOOLKIT, *arguments], env=environment, capture_output=True, text=True, check=True
    )
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "nltk", "sqlalchemy", "alembic", "pyarrow", "pydantic"}


def test_each_command_is_listed_under_its_module():
    assert sorted(get_command(application()).commands) == sorted(chain(*COMMANDS.values()))
    for names in COMMANDS.values():
        assert list(get_command(application(names[0])).commands) == list(names)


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
