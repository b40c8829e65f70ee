"""The Python API."""

from dataclasses import replace
from pathlib import Path

import duckdb
import pytest

import toolkit
from tests.pairs import SAMPLE
from toolkit import ToolkitError, UsageError, Workspace


def test_the_public_names_resolve():
    assert all(getattr(toolkit, name) for name in toolkit.__all__)
    assert not hasattr(toolkit, "Nothing")


def test_the_path_is_the_argument_the_variable_or_the_default(monkeypatch):
    assert Workspace().path == Path("entailment.duckdb")
    monkeypatch.setenv("TOOLKIT_DB", "variable.duckdb")
    assert Workspace().path == Path("variable.duckdb")
    assert Workspace("~/given.duckdb").path == Path.home() / "given.duckdb"
    assert list(Path().iterdir()) == []


def test_no_lock_outlasts_a_call_even_one_that_fails(workspace):
    rows = workspace.sql("from pairs")
    with pytest.raises(ToolkitError, match="no system named 'nope'"):
        workspace.score("nope")
    with duckdb.connect(workspace.path) as client:
        client.execute("delete from _store.pairs")
    assert len(rows) == len(SAMPLE)


def test_names_may_be_one_or_any_iterable(sample):
    assert sample.eval("dep", "sample") == sample.eval(iter(["dep", "dep"]), {"sample"})


def test_an_unlabelled_pair_is_scored_but_not_counted(sample):
    explanation = sample.explain("sample", 9, "dep")
    assert (explanation.entailed, explanation.gold, explanation.correct) == (True, None, None)
    assert sample.eval("dep")[0]["n"] == len(SAMPLE) - 1


@pytest.mark.parametrize("pair", SAMPLE[:4], ids=lambda pair: pair[0])
def test_judge_agrees_with_the_stored_decision(sample, judge, pair):
    stored = sample.explain("sample", pair[0], "dep")
    unknown = dict.fromkeys(["dataset", "pair_id", "task", "gold", "correct"])
    assert judge(pair[2], pair[3], "dep") == replace(stored, **unknown)


@pytest.mark.slow
def test_judge_takes_a_stored_variant_and_stores_nothing(workspace):
    workspace.score("dep", as_name="literal", synonyms=False)
    before = workspace.path.read_bytes()
    with workspace:
        assert not workspace.judge(*SAMPLE[0][2:4], "literal").entailed
        assert workspace.judge(*SAMPLE[0][2:4], "dep").entailed
    assert workspace.path.read_bytes() == before


def test_judge_refuses_an_empty_side(judge):
    with pytest.raises(UsageError, match="empty"):
        judge("A text.", " ")


@pytest.mark.parametrize(
    ("method", "arguments", "words"),
    [
        ("sql", {}, "either"),
        ("sql", {"query": "select 1", "saved": "confident-errors"}, "either"),
        ("eval", {"ties": "random"}, "expected or file"),
        ("score", {"systems": []}, "No system"),
        ("score", {"systems": "dep", "treshold": 0.4}, "no setting 'treshold'"),
        ("build_db", {"jobs": 0}, "at least 1"),
    ],
)
def test_wrong_arguments(workspace, method, arguments, words):
    with pytest.raises(UsageError, match=words):
        getattr(workspace, method)(**arguments)
