"""A user's file with a function that notes when it is imported and what it is asked."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.cli.conftest import cli  # noqa: F401
from toolkit import Workspace

SOURCE = """\
import json
import os
import signal
from pathlib import Path

Path("imported").touch()
LONGEST = 25


def predict(pairs):
    answers = []
    for text, hypothesis in pairs:
        if "pilot" in text and Path("mishap").exists():
            befall(Path("mishap").read_text())
        answers.append("entailment" if len(hypothesis) > LONGEST else "neutral")
    with open("asked.jsonl", "a") as log:
        print(json.dumps(pairs), file=log)
    return answers


def befall(mishap):
    os.remove("mishap")
    if mishap == "exception":
        raise ConnectionError("the line is busy")
    os.kill(os.getpid(), signal.Signals[mishap])
"""


@dataclass(frozen=True)
class Model:
    path: Path

    def batches(self):
        """Those that it has answered since this was last called."""
        log = self.path.with_name("asked.jsonl")
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return [[tuple(pair) for pair in json.loads(line)] for line in lines]

    def asked(self):
        return [pair for batch in self.batches() for pair in batch]

    def edit(self, old, new):
        assert old in self.path.read_text()
        self.path.write_text(self.path.read_text().replace(old, new))

    def meets(self, mishap):
        """Once, at the sample's fifth pair: an exception, or the signal of this name."""
        self.path.with_name("mishap").write_text(mishap)


@pytest.fixture
def model(tmp_path):
    (tmp_path / "model.py").write_text(SOURCE)
    return Model(tmp_path / "model.py")


@pytest.fixture(autouse=True)
def _warm(monkeypatch, judge):
    """Or each `judge` and `search` on the command line would load WordNet anew."""
    scratch = judge.__self__._scratch()
    monkeypatch.setattr(Workspace, "_scratch", lambda _: scratch)


@pytest.fixture(autouse=True)
def _own_imports(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    yield
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
