"""Removal takes what is named and leaves the rest."""

from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import ToolkitError
from toolkit.db import schema


def _runs(workspace):
    return {(row["system"], row["dataset"]) for row in workspace.eval()}


@pytest.fixture
def two(workspace):
    workspace.build_db(write_rte(Path("more.xml"), SAMPLE[:1]), systems="dep")
    return workspace


@pytest.mark.slow
def test_a_dataset_goes_but_the_texts_that_it_shares_stay(two):
    before = two.explain("more", 1)
    two.remove(datasets="sample")
    assert _runs(two) == {("dep", "more")}
    assert {row["text"] for row in two.sql("from _store.texts")} == set(SAMPLE[0][2:4])
    assert two.explain("more", 1) == before
    assert not any(row["problems"] for row in two.check())


@pytest.mark.slow
def test_both_names_remove_one_run(two):
    before = _runs(two)
    two.remove(datasets="sample", systems="dep")
    assert before - _runs(two) == {("dep", "sample")}
    assert len(two.sql("from pairs")) == len(SAMPLE) + 1


@pytest.mark.slow
def test_the_last_dataset_leaves_only_what_the_user_made(workspace):
    workspace.score("dep", as_name="mine", threshold=0.9)
    workspace.sql("create table notes as select 1 as dataset_id, 1 as run_id", write=True)
    workspace.remove(datasets="sample")
    counts = " union all ".join(
        f"(select '{table.name}' as name from {table.fullname} limit 1)"
        for table in schema.metadata.tables.values()
        if {"dataset_id", "run_id", "parse_id", "text_id"} & set(table.columns.keys())
    )
    assert list(workspace.sql(counts)) == []
    assert {"mine", "notes"} <= {row["name"] for row in workspace.info()}


@pytest.mark.slow
def test_a_removed_variant_is_forgotten(workspace):
    workspace.score("dep", as_name="mine", threshold=0.9)
    assert [row["removed"] for row in workspace.remove(systems="mine")] == ["run", "system"]
    with pytest.raises(ToolkitError, match="no system named 'mine'"):
        workspace.score("mine")
