"""A database never makes the toolkit import code."""

import json
from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte

NEW = ("10", "IE", "The cat sat.", "A cat sat.", "TRUE")


@pytest.fixture
def is_untouched(workspace, model):
    """Scores the function, and then tells whether it has been imported or asked since."""
    workspace.score("model.py:predict")
    Path("imported").unlink()
    model.batches()
    return lambda: not Path("imported").exists() and not model.asked()


@pytest.mark.slow
def test_only_a_command_that_names_the_function_imports_it(is_untouched, cli):
    write_rte(Path("sample.xml"), [*SAMPLE, NEW])
    many = [(str(n), None, f"{n} cats sat.", "Cats sat.", str(n < 10)) for n in range(20)]
    named = ("--system", "predict")
    for command in [
        ("eval", "--system", "model.py:predict"),
        ("explain", "sample", 1, *named),
        ("report", "--out", "site", *named),
        ("score", "predict"),
        ("score", "dep", "--dataset", "sample"),
        ("build-db", write_rte(Path("many.xml"), many), "--system", "always-true"),
        ("train", "bow", "--dataset", "many", "--as", "mine"),
        ("sql", "--write", "create table notes as select 1"),
        ("migrate",),
        ("build-db", "sample.xml", "--replace", "--system", "always-true"),
    ]:
        done = cli(*command)
        assert (done.code, is_untouched()) == (0, True), done.err
    for command in [
        ("score", "predict"),
        ("build-db", "sample.xml", *named),
        ("judge", *NEW[2:4], *named),
        ("search", "A pilot slept.", *named),
    ]:
        refused = cli(*command)
        assert (refused.code, is_untouched()) == (1, True)
        assert "model.py:predict" in refused.err
    assert cli("score", "model.py:predict").code == 0
    assert not is_untouched()


@pytest.mark.slow
def test_nor_does_a_stored_setting_or_name(workspace, is_untouched, cli):
    settings = json.dumps({"origin": "", "version": "", "callee": "model.py:predict"})
    workspace.sql("update _store.systems set settings = $new", {"new": settings}, write=True)
    assert cli("judge", *NEW[2:4], "--system", "predict").code == 1
    workspace.sql("update _store.systems set name = 'model.py:predict'", write=True)
    assert cli("judge", *NEW[2:4], "--system", "model.py:predict").code == 1
    assert is_untouched()
