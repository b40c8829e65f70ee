"""Variants of a system."""

from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte


@pytest.mark.slow
def test_a_variant_stands_beside_its_system(workspace, parsed):
    before = workspace.eval("dep")
    workspace.score("dep", as_name="literal", synonyms=False)
    assert workspace.explain("sample", 1, "dep").entailed
    assert not workspace.explain("sample", 1, "literal").entailed
    assert workspace.eval("dep") == before
    assert parsed == []


@pytest.mark.slow
def test_a_variant_is_remembered_and_changes_on_every_dataset_at_once(workspace):
    workspace.score("dep", as_name="literal", synonyms=False)
    workspace.build_db(write_rte(Path("more.xml"), SAMPLE[:1]), systems="literal")
    assert not workspace.explain("more", 1, "literal").entailed
    workspace.score("literal", "sample", synonyms=True)
    assert workspace.explain("more", 1, "literal").entailed


@pytest.mark.slow
def test_a_variant_of_a_variant_inherits_its_settings(workspace):
    workspace.score("dep", as_name="literal", synonyms=False)
    (row,) = workspace.score("literal", as_name="it's strict", threshold=0.9)
    assert row["system"] == "it's strict"
    assert "threshold=0.9" in row["signature"]
    assert "synonyms=off" in row["signature"]


@pytest.mark.slow
def test_a_built_in_system_returns_to_its_defaults(workspace):
    before = workspace.eval("dep")
    assert workspace.score("dep", threshold=1.0)[0]["recall"] == 0
    assert workspace.score("dep") == before
