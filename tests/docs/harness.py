"""Follows a page as a reader would: each example in order, in one folder."""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from tests.docs.examples import Example, commands, examples
from toolkit import Workspace
from toolkit.cli import main

_ROOT = Path(__file__).parents[2]
_GIVEN = Path(__file__).parent / "given"
_DATABASE = "entailment.duckdb"
# A command in which the shell would do no more than split words and drop a comment.
_PLAIN = re.compile(r"""toolkit(?:[\w ./:=,-]|\\\n|'[^']*'|"[^"$`\\]*")*(?: #.*)?""")


def follow(
    page: Path, folder: Path, *, environment: Mapping[str, str] = {}, neural: bool = False
) -> None:
    """Fail at the first example that fails, or that prints other than the page shows.

    Python blocks share their names. Commands share only the folder and `environment`, so a `cd`
    or an `export` does not outlast its line. Blocks that need torch run only with `neural`.
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    names = {"__name__": "__main__"}
    with (
        chdir(folder),
        patch.dict(os.environ, {"PATH": path, **environment}),
        patch.object(sys, "path", [str(folder), *sys.path]),
    ):
        for example in examples(page.read_text(encoding="utf-8")):
            if "skip" not in example.marks and (neural or "neural" not in example.marks):
                try:
                    _provide(example)
                    _run(example, names)
                except Exception as error:
                    raise AssertionError(f"{page.name}:{example.line}: {error}") from error


def _provide(example: Example) -> None:
    for name in example.marks.get("given", "").split():
        shutil.copy(Path(_built().name if name == _DATABASE else _GIVEN, name), name)
    for name in example.marks.get("clone", "").split():
        shutil.copytree(_ROOT / name, name)
    for name in example.marks.get("public", "").split():
        if not os.environ.get("TOOLKIT_TEST_DATA"):
            pytest.skip("TOOLKIT_TEST_DATA names no folder of public data")
        shutil.copyfile(Path(os.environ["TOOLKIT_TEST_DATA"], name), Path(name).name)


@cache
def _built() -> TemporaryDirectory:
    folder = TemporaryDirectory()
    Workspace(Path(folder.name, _DATABASE)).build_db()
    return folder


def _run(example: Example, names: dict) -> None:
    match example.language:
        case _ if "file" in example.marks:
            Path(example.marks["file"]).write_text(example.code, encoding="utf-8")
        case "python":
            exec(example.code, names)
        case "sql":
            _check(shlex.join(["toolkit", "sql", "--", example.code]))
        case "sh" | "console":
            for command, shown in commands(example):
                if not example.skips(command):
                    _check(command, shown)
        case other:
            raise ValueError(f"a block in {other!r} cannot run: mark it as a file, or to skip")


def _check(command: str, shown: str = "") -> None:
    """A command must fail if the page shows an error, and otherwise succeed."""
    code, printed = _in_process(command) if _PLAIN.fullmatch(command) else _in_bash(command)
    outcome = f"`{command}` exits with {code} and prints:\n{printed}"
    assert bool(code) == bool(re.search(r"^Error:", shown, re.M)), outcome
    absent = _absent(shown, printed)
    assert not absent, f"the page shows {absent}, but {outcome}"


def _in_process(command: str) -> tuple[int, str]:
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed), pytest.raises(SystemExit) as stop:
        main(shlex.split(command.replace("\\\n", ""), comments=True)[1:])
    return stop.value.code, printed.getvalue()


def _in_bash(command: str) -> tuple[int, str]:
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, done.stdout


def _absent(shown: str, printed: str) -> list[str]:
    """The shown lines that were not printed. A page may leave out lines and columns, not reorder."""
    absent, rest = [], printed.splitlines()
    for line in shown.splitlines():
        if line.strip(" -."):  # a rule's length follows the rows that were left out
            places = [place for place, each in enumerate(rest) if _abridges(line, each)]
            if places:
                rest = rest[places[0] + 1 :]
            else:
                absent.append(line)
    return absent


def _abridges(short: str, full: str) -> bool:
    words = iter(full.split())
    return all(word in words for word in short.split())
