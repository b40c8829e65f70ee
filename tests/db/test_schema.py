"""The file as any DuckDB client sees it."""

import duckdb
import pytest
from sqlalchemy.schema import CreateTable

from toolkit import assets
from toolkit.db import schema, upgrade
from toolkit.db.gateway import Database

CONTRACT = {
    "pairs": "dataset pair_id position task text hypothesis gold meta",
    "triplets": "dataset pair_id side label head dependent rule",
    "synonyms": "lemma synonym pos",
    "matches": "system dataset pair_id label head dependent match_score",
    "predictions": "system dataset pair_id label score confidence correct",
    "errors": "system dataset pair_id text hypothesis",
}
# The views for which the sample has rows.
FILLED = {
    *CONTRACT,
    *("datasets", "runs", "tokens", "graph_nodes", "graph_edges", "pair_features", "slice_pairs"),
    *("alignments", "edge_matches", "checks", "word_matches", "contributions", "word_lists"),
    *("senses", "hypernyms", "antonyms", "derivations", "wordnet_relations"),
}
TABLE_COLUMNS = """
    select schema_name, table_name, column_name, data_type, is_nullable
    from duckdb_columns() semi join duckdb_tables() using (table_oid)
    where table_name != 'alembic_version' order by all
"""


@pytest.fixture
def plain(sample):
    config = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    with duckdb.connect(sample.path, read_only=True, config=config) as client:
        yield client


def test_the_migrations_give_the_declared_schema(plain):
    with duckdb.connect() as declared:
        declared.execute(f"create schema {schema.STORE}")
        dialect = upgrade.engine(Database(declared)).dialect
        for table in schema.metadata.tables.values():
            declared.execute(str(CreateTable(table).compile(dialect=dialect)))
        expected = declared.execute(TABLE_COLUMNS).fetchall()
    assert expected
    assert plain.execute(TABLE_COLUMNS).fetchall() == expected


def test_every_table_and_public_view_is_commented(plain):
    rows = plain.execute("""
        with relations as (
            select table_oid, table_name as name, comment from duckdb_tables()
            where table_name != 'alembic_version'
            union all
            select view_oid, view_name, comment from duckdb_views()
            where schema_name = 'main' and not internal
        )
        select name, comment from relations
        union all
        select r.name || '.' || c.column_name, c.comment
        from relations as r join duckdb_columns() as c using (table_oid)
    """).fetchall()
    assert {"pairs.gold", "texts.text_id", "errors"} <= dict(rows).keys()
    assert [name for name, comment in rows if not comment] == []


@pytest.mark.parametrize("view", CONTRACT)
def test_the_promised_columns_have_rows(plain, view):
    assert plain.execute(
        f"select {', '.join(CONTRACT[view].split())} from {view} limit 1"
    ).fetchall()


def test_every_public_view_reads_without_the_toolkit(plain):
    query = "select view_name from duckdb_views() where schema_name = 'main' and not internal"
    views = [name for (name,) in plain.execute(query).fetchall()]
    assert CONTRACT.keys() <= set(views)
    filled = {view for view in views if plain.execute(f"from {view} limit 1").fetchall()}
    assert FILLED - filled == set()


@pytest.mark.parametrize(
    "path", sorted(assets.SQL.rglob("*.sql")), ids=lambda p: p.relative_to(assets.SQL).as_posix()
)
def test_each_sql_file_is_one_statement_under_a_comment(plain, path):
    text = path.read_text(encoding="utf-8")
    kind = (
        duckdb.StatementType.CREATE if path.parent.name == "macros" else duckdb.StatementType.SELECT
    )
    assert text.startswith("-- ")
    assert [each.type for each in plain.extract_statements(text)] == [kind]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "check"),
    [
        ("insert into _store.datasets from _store.datasets", "datasets have distinct names"),
        ("update _store.pairs set pair_key = 1", "pairs have distinct keys"),
        ("update _store.pairs set pair_id = '1'", "pairs have distinct ids"),
        ("update _store.texts set text = 'Same.'", "texts are stored once"),
        ("update _store.parses set text_id = 1", "texts are parsed once per parser"),
        ("insert into _store.runs from _store.runs", "a system has one run per dataset"),
        ("delete from _store.texts where text_id = 1", "every pair has its dataset"),
        ("delete from _store.tokens where parse_id = 1", "every parse has tokens"),
        ("insert into _store.votes values (1, 'x', 'neutral', 1)", "every vote has its pair"),
        ("delete from _store.derived", "every pair has had the triplet rules"),
        ("delete from _store.predictions where pair_key = 1", "a finished run decides every pair"),
        ("insert into _store.predictions from _store.predictions", "every decision is the only"),
        ("update _store.matches set pair_key = -1", "every match belongs to a decision"),
    ],
)
def test_each_integrity_check_can_fail(workspace, damage, check):
    workspace.sql(damage, write=True)
    assert any(row["problems"] for row in workspace.check() if row["name"].startswith(check))


def test_a_built_database_passes_its_checks(sample):
    assert {row["problems"] for row in sample.check()} == {0}
