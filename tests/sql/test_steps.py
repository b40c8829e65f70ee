"""What holds for every file in `sql/`, and for the recipes and batches that run them."""

import json
import re
import shutil
from contextlib import nullcontext

import duckdb
import pytest

from tests.rows import add_dataset
from toolkit import assets
from toolkit.db import steps, working
from toolkit.db.recipes import Recipe
from toolkit.errors import ToolkitError

ALL = sorted(
    p.relative_to(assets.SQL).with_suffix("").as_posix() for p in assets.SQL.rglob("*.sql")
)
SCOPE = {"first_pair": 1, "last_pair": 1, "language": "en"}


def parsed(name):
    """Every node of DuckDB's own tree of a step. A macro's body is read as a SELECT."""
    sql = re.sub(
        r"(?s)create or replace macro .*?\) as( table)?\b",
        lambda found: "" if found[1] else "select",
        steps.step(name).sql,
    )
    nodes = []
    (tree,) = duckdb.execute("select json_serialize_sql(?::varchar)", [sql]).fetchone()
    json.loads(tree, object_hook=lambda node: nodes.append(node) or node)
    assert not nodes[-1]["error"], (name, nodes[-1])
    return nodes


def test_a_step_declares_exactly_the_parameters_that_it_uses():
    for name in (name for name in ALL if not name.startswith("queries/")):
        nodes = parsed(name)
        used = {node["identifier"] for node in nodes if node.get("class") == "PARAMETER"}
        assert steps.step(name).parameters == used, name
        assert "getvariable" not in {node.get("function_name") for node in nodes}, name


def test_no_step_is_over_200_lines():
    assert [name for name in ALL if len(steps.step(name).sql.splitlines()) > 200] == []


def test_a_step_reads_what_duckdb_finds_in_it():
    for name in ALL:
        nodes = parsed(name)
        own = {each["key"] for node in nodes for each in node.get("cte_map", {}).get("map", ())}
        tables = {
            f"{node['schema_name'] or '_views'}.{node['table_name']}"
            for node in nodes
            if node.get("type") == "BASE_TABLE"
            and (node["schema_name"] or node["table_name"] not in own)
        }
        macros = {f"_store.{n['function_name']}" for n in nodes if n.get("schema") == "_store"}
        itself = {f"_store.{steps.step(name).stem}"} if name.startswith("macros/") else set()
        assert steps.reads(name) - itself == tables | macros, name


@pytest.fixture
def fingerprint_after(tmp_path, monkeypatch):
    """A recipe's fingerprint after one more edit to a copy of `sql/`."""
    copy = shutil.copytree(assets.SQL, tmp_path / "sql")
    monkeypatch.setattr(assets, "SQL", copy)

    def forget():
        steps.step.cache_clear()
        steps.reads.cache_clear()

    def after(name, old, new):
        path = copy / f"{name}.sql"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        forget()
        return Recipe(("score/evidence/plain_pairs",), version=1).fingerprint

    yield after
    forget()


@pytest.mark.parametrize(
    ("name", "old", "new", "is_changed"),
    [
        ("score/evidence/plain_pairs", "One row is", "Each row's", False),
        ("score/evidence/plain_pairs", "select\n", "select  /* why */\n\n", False),
        ("score/evidence/plain_pairs", " = ", "=", False),
        ("views/errors", "select", "select distinct", False),
        ("score/evidence/plain_pairs", "'unit'", "'unit '", True),
        ("batches/pair_nodes", "inner join", "left join", True),
        ("views/store/units", "0.0254", "0.025", True),
        ("macros/least_support", "0.7", "0.6", True),
    ],
)
def test_a_fingerprint_follows_the_code_behind_a_step(
    fingerprint_after, name, old, new, is_changed
):
    assert (fingerprint_after(name, old, old) != fingerprint_after(name, old, new)) == is_changed


def temporary_tables(db):
    return db.value("select count(*) from duckdb_tables() where temporary")


def test_a_batch_leaves_no_temporary_table(empty):
    with empty.transaction(keep=False):
        add_dataset(empty, [None])
        with working.batch(empty, Recipe(("score/constant",), 1), SCOPE) as batch:
            assert len(batch.select("score/constant", is_entailed=True)) == 1
            assert temporary_tables(empty) == 1
        assert temporary_tables(empty) == 0


@pytest.mark.parametrize("in_transaction", [False, True])
def test_nor_does_one_that_fails(empty, in_transaction):
    with (
        pytest.raises(ToolkitError, match="select error"),
        empty.transaction() if in_transaction else nullcontext(),
        working.batch(empty, Recipe(("score/constant",), 1), SCOPE) as batch,
    ):
        batch.select("score/constant", is_entailed=True)
        assert temporary_tables(empty) == 1
        empty.execute("select error('stop')")
    assert temporary_tables(empty) == 0
