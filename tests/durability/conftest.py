"""Commands run in this process, and in a child that meets with a mishap."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.building.conftest import parsed
from tests.cli.conftest import cli

__all__ = ["cli", "parsed"]


@pytest.fixture(scope="module")
def driver():
    if os.name != "posix":
        pytest.skip("needs POSIX signals and limits")
    command = [sys.executable, Path(__file__).with_name("driver.py")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield process


@pytest.fixture
def suffer(driver, tmp_path_factory):
    """Run a command up to a mishap, and check how it ends."""

    def run(mishap, function, command, nth=1, constants=None):
        scratch = tmp_path_factory.mktemp("scratch")
        plan = {"mishap": mishap, "function": function, "nth": nth, "command": command}
        plan |= {"constants": constants or {}, "folder": Path.cwd(), "scratch": scratch}
        driver.stdin.write(f"{json.dumps(plan, default=str)}\n")
        driver.stdin.flush()
        code, output, all_ended = json.loads(driver.stdout.readline()).values()
        assert all_ended, "The command hangs, or a worker outlives it."
        assert code == {"ctrl-c": 130, "kill": -signal.SIGKILL, "full-disk": 1}[mishap], output
        assert list(scratch.iterdir()) == []
        notices = ("Read ", "Parsed ", "Replaced ", "The run of ", "Scoring ", "more is up")
        said = [line for line in output.splitlines() if not line.startswith(notices)]
        if mishap == "ctrl-c":
            assert [line[:11] for line in said] == ["Interrupted"], output
        elif mishap == "full-disk":
            assert len(said) == 1, output
            assert "ree some disk space" in said[0]

    return run
