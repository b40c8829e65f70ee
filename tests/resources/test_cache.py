"""An entry is whole or absent."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from toolkit import ToolkitError
from toolkit.resources import cache


def _fill(draft):
    (draft / "whole").touch()


def _names(folder):
    return [path.name for path in folder.iterdir()]


def test_an_interrupted_fill_leaves_nothing(cache_root):
    def interrupted(draft):
        (draft / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.entry("thing", interrupted)
    assert not (cache_root / "thing").exists()
    assert not list(cache_root.rglob("half"))


def test_what_a_killed_process_left_is_not_used(cache_root):
    script = (
        "import os; from toolkit.resources import cache;"
        "cache.entry('thing', lambda draft: ((draft / 'half').touch(), os._exit(9)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert not (cache_root / "thing").exists()
    assert _names(cache.entry("thing", _fill)) == ["whole"]
    assert not list(cache_root.rglob("half"))


def test_a_second_fetch_waits_for_the_first(cache_root, monkeypatch):
    filling, waiting = threading.Event(), threading.Event()
    monkeypatch.setattr(cache.log, "warning", lambda *_: waiting.set())

    def slow(draft):
        filling.set()
        assert waiting.wait(30)
        assert not (cache_root / "thing").exists()
        _fill(draft)

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(cache.entry, "thing", slow)
        assert filling.wait(30)
        second = cache.entry("thing", lambda _: pytest.fail("filled twice"))
    assert first.result() == second
    assert _names(second) == ["whole"]


def test_an_unusable_cache_names_the_variable(cache_root):
    cache_root.touch()
    with pytest.raises(ToolkitError, match="Set TOOLKIT_CACHE"):
        cache.entry("thing", _fill)
