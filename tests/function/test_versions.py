import functools
import importlib
import os
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import toolkit
from toolkit import ToolkitError
from toolkit.systems.function.versions import unchanged_by_call, version_of

MODEL = '''"""A model."""
import random, re
from collections import Counter
from wording import clean

WORD = "cat"
PROMPT = f"Is it a {WORD}?"
SPACE = re.compile(" +")
COUNTS = Counter("abc")
OTHER = 1
calls = 0
random.seed(1)

def helper(text, limit=5):
    return SPACE.split(clean(text))[:limit]

def predict(pairs):
    """Decides."""
    global calls
    calls += 1
    COUNTS.update("a")
    other = [random.choice([PROMPT, helper(text)]) for text, _ in pairs]  # each
    return other

def other(pairs):
    return OTHER

if __name__ == "__main__":
    print("script")
'''
WORDING = "def clean(text):\n    return text.lower()\n\ndef unused():\n    return 'idle'\n"


@pytest.fixture(autouse=True)
def _files(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    edit("", "")


def edit(old, new):
    assert old in MODEL + WORDING
    Path("versioned.py").write_text(MODEL.replace(old, new))
    Path("wording.py").write_text(WORDING.replace(old, new))


def in_notebook(source):
    exec(source, namespace := {"__name__": "__main__"})
    return namespace["f"]


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("  # each", "\n\n", False),
        ('"cat"', "('cat')", False),
        ('"script"', '"main"', False),
        ('Counter("abc")', 'Counter("abc", accept_edit="1f")', False),
        ("Decides.", "Judges.", True),
        ("OTHER = 1", "OTHER = 2", True),
        ("limit=5", "limit=6", True),
        ("lower", "upper", True),
    ],
)
def test_a_version_follows_the_source_and_not_its_layout(old, new, matters):
    before = version_of("versioned.py:predict")
    edit(old, new)
    assert (version_of("versioned.py:predict") != before) == matters


def test_a_package_is_read_and_not_run():
    Path("parcel").mkdir()
    Path("parcel/__init__.py").write_text("raise SystemExit")
    Path("parcel/model.py").write_text("def f():\n    from . import words\n    return words.A")
    versions = set()
    for source in ("A = 1", "A = 2"):
        Path("parcel/words.py").write_text(source)
        versions |= {version_of("parcel.model:f"), version_of("parcel/model.py:f")}
    assert len(versions) == 2
    Path("parcel/words.py").write_text("return")
    with pytest.raises(ToolkitError, match=r"words\.py, line 1: return"):
        version_of("parcel.model:f")


@pytest.fixture
def imported(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return importlib.import_module("versioned")


def test_a_callable_has_the_version_of_the_source_that_it_was_imported_from(imported):
    written = version_of("versioned:predict")
    imported.predict([("a", "b")])
    assert version_of(imported.predict) == written != version_of("versioned.py:other")
    edit("cat", "dog")
    assert version_of(imported.predict) == written != version_of("versioned:predict")
    assert version_of(importlib.reload(imported).predict) == version_of("versioned:predict")


@pytest.mark.parametrize(("old", "new"), [("cat", "dog"), ("lower", "upper"), ("[:limit]", "")])
def test_a_callable_never_has_the_version_of_an_edit_since_its_import(imported, old, new):
    edit(old, new)
    assert version_of(imported.predict) != version_of("versioned.py:predict")


def test_a_script_counts_its_model_and_not_what_it_does_next():
    def version(model, last):
        source = f"model = {model}\ndef f(pairs):\n    return model\nstr({last})"
        Path("script.py").write_text(source)
        return version_of(runpy.run_path("script.py", run_name="__main__")["f"])

    assert version(1, 1) == version(1, 2) != version(2, 1)


CLASS = """
import functools
class Model:
    def __init__(self, limit):
        self.limit, self.calls, self.seen = limit, 0, []
    def tune(self):
        self.limit = 0
    @functools.cached_property
    def size(self):
        return 9
    @staticmethod
    def word():
        return "a"
    def run(self, pairs):
        self.calls += 1
        self.seen.append(self.size)
        return self.limit, self.word()
    def __call__(self, pairs):
        return self.run(pairs)
"""
CALLABLES = [
    "def f(pairs): return 1",
    "def f(pairs, *, n=1): return n",
    "N = (1, 'a')\ndef g(): return N, f\ndef f(pairs): return [g() for _ in pairs]",
    "import functools\n@functools.cache\ndef g(): return 1\ndef f(pairs): return g()",
    "import functools\nf = functools.partial(lambda pairs, n: n, n=1)",
    "import pathlib\nP = pathlib.Path('1')\nf = lambda pairs: P",
    "import enum\nE = enum.Enum('E', 'a1 a2').a1\nf = lambda pairs: E",
    "M = None\ndef f(pairs):\n    global M\n    M = 'loaded'\n    return 'a' in {'a', 'b', 'c1'}",
    "def make(n):\n    calls, log = 0, []\n    def f(pairs):\n        nonlocal calls\n"
    "        calls += 5\n        log.append(n)\n    return f\nf = make(1)",
    CLASS.replace("+= 1", "+= 5") + "f = Model(1)",
    CLASS.replace("+= 1", "+= 5") + "f = Model(1).run",
    CLASS.replace("+= 1", "+= 5").replace('"a"', "1") + "m = Model(0)\nf = lambda pairs: m(pairs)",
]


@pytest.mark.parametrize("source", CALLABLES, ids=range(len(CALLABLES)))
def test_a_callable_follows_its_values_and_not_its_calls(source):
    function = in_notebook(source)
    before = version_of(function)
    for _ in range(2):
        with unchanged_by_call(function):
            function([("a", "b")])
    assert version_of(function) == before == version_of(in_notebook(f"\n\n{source}"))
    assert version_of(in_notebook(source.replace("1", "3"))) != before


def test_a_librarys_callable_keeps_its_version_when_called():
    for function in (Mock(), functools.partial(sorted, key=len)):
        before = version_of(function)
        function([])
        assert version_of(function) == before


def test_another_process_agrees():
    script = (
        "from toolkit.systems.function.versions import version_of\n"
        f"for source in {CALLABLES!r}:\n"
        "    exec(source, space := {'__name__': '__main__'})\n"
        "    print(version_of(space['f']))\n"
        "print(version_of('versioned.py:predict'))"
    )
    env = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(Path(toolkit.__file__).parents[1])}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    givens = [*map(in_notebook, CALLABLES), "versioned.py:predict"]
    assert printed.split() == [version_of(each) for each in givens]
