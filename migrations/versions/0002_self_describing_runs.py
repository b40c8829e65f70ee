"""Runs describe themselves, tokens have offsets, pairs have votes and annotations."""

import hashlib
import json
import re
from itertools import groupby
from pathlib import Path
from typing import Any

import pyarrow as pa
from alembic import op
from alembic.util import load_python_file
from duckdb import DuckDBPyConnection

spans = load_python_file(Path(__file__).parents[1], "offsets_0002.py").spans

revision = "0002"
down_revision = "0001"

_PUBLIC_VIEWS = """
    alignments antonyms checks contradiction_contributions contributions datasets derivations
    edge_matches errors graph_edges graph_nodes hypernyms matches pair_features pairs predictions
    rejected_rows runs senses sentences slice_pairs synonyms tokens triplets word_lists
    word_matches wordnet_relations
"""
_INTERNAL_VIEWS = """
    all_pairs all_sides batch_links batch_lists batch_matches batch_members batch_nodes batch_pairs
    batch_repairs batch_synonyms batch_tokens batch_trees batch_words pair_conversions pair_nodes
    pair_text_edges pair_words run_alignments run_pairs run_supports slice_keys units
"""
_WORKING_TABLES = ("supports", "word_supports", "mentions", "role_matches")
_COLUMNS = {
    "tokens": {"start_offset": "integer", "end_offset": "integer"},
    "runs": dict.fromkeys(("inputs", "fingerprint", "outdated_by", "traits"), "varchar"),
    "predictions": {"rationale": "varchar"},
    "answers": {
        "p_not_entailment": "double",
        **dict.fromkeys(("label", "rationale", "hub_commit"), "varchar"),
    },
    "slice_ids": {"sentences": "varchar"},
}
_BATCH_PARSES = 20_000

# What the systems of format 1 would have said of themselves.
_CONTAINMENT, _OVERLAP = {"evidence": ["matches"]}, {"evidence": ["word_matches"]}
_CONSTANT = {"is_baseline": True, "note": "This baseline does not read the pair."}
_GRAPH = {"evidence": ["alignments", "edge_matches", "checks"]}
_TRAITS: dict[str, dict[str, Any]] = {
    **dict.fromkeys(("dep", "dep-partial"), _CONTAINMENT),
    **dict.fromkeys(("bow", "tfidf"), _OVERLAP),
    **dict.fromkeys(("always-true", "always-false"), _CONSTANT),
    **dict.fromkeys(("graph", "graph-by-task"), _GRAPH),
    "evidence": {
        "evidence": ["contributions", "contradiction_contributions", "alignments"],
        "is_log_odds": True,
    },
    "neural": {
        "evidence": ["probabilities"],
        "note": "A neural model gives no reasons. Its score is the probability of entailment.",
    },
    "imported": {
        "evidence": ["probabilities"],
        "note": "This run was imported, without its reasons.",
        "is_imported": True,
    },
}
_SHIPPED_GRAPH_THRESHOLDS = {
    **{"": 0.597, "CD": 0.611, "IE": 0.602, "IR": 0.629},
    **{"MT": 0.592, "PP": 0.597, "QA": 0.578, "RC": 0.588},
}


def upgrade() -> None:
    db: DuckDBPyConnection = op.get_bind().connection.dbapi_connection  # type: ignore[assignment]
    db.execute("create schema _views")
    _drop_views(db)
    for table in _WORKING_TABLES:
        db.execute(f"drop table _store.{table}")
    db.execute("alter table _store.model_outputs rename column model to author")
    db.execute("alter table _store.model_outputs rename to answers")
    for table, columns in _COLUMNS.items():
        for name, kind in columns.items():
            db.execute(f"alter table _store.{table} add column {name} {kind}")
    db.execute(
        "create table _store.votes "
        "(dataset_id integer, pair_id varchar, label varchar, share double)"
    )
    db.execute(
        "create table _store.annotations (dataset_id integer, pair_key integer, "
        "text varchar, hypothesis varchar, gold varchar, note varchar)"
    )
    _find_offsets(db)
    _fill_lemmas(db)
    _hash_pairs_alone(db)
    _describe_runs(db)


def _drop_views(db: DuckDBPyConnection) -> None:
    """A view that the user has put in the place of one of these lacks its comment, and stays."""
    ours = "select view_name from duckdb_views() where schema_name = 'main' and comment like ?"
    for (name,) in db.execute(ours, ["One row is %"]).fetchall():
        if name in _PUBLIC_VIEWS.split():
            db.execute(f"drop view main.{name}")
    for name in _INTERNAL_VIEWS.split():
        db.execute(f"drop view if exists _store.{name}")


def _find_offsets(db: DuckDBPyConnection) -> None:
    ((last,),) = db.execute("select coalesce(max(parse_id), 0) from _store.parses").fetchall()
    for first in range(1, last + 1, _BATCH_PARSES):
        ends = [first, first + _BATCH_PARSES - 1]
        texts = dict(
            db.execute(
                "select parse_id, text from _store.parses join _store.texts using (text_id) "
                "where parse_id between ? and ?",
                ends,
            ).fetchall()
        )
        tokens = db.execute(
            "select parse_id, token, form from _store.tokens where parse_id between ? and ? "
            "order by parse_id, token",
            ends,
        ).to_arrow_table()
        forms = zip(tokens["parse_id"].to_pylist(), tokens["form"].to_pylist(), strict=True)
        found = [
            span
            for parse_id, own in groupby(forms, key=lambda each: each[0])
            for span in spans(texts.get(parse_id, ""), [form for _, form in own])
        ]
        db.register("found", tokens.append_column("span", pa.array(found, pa.list_(pa.int32()))))
        db.execute(
            "update _store.tokens as t set start_offset = span[1], end_offset = span[2] from found "
            "where t.parse_id = found.parse_id and t.token = found.token "
            "and t.parse_id between ? and ?",
            ends,
        )
        db.unregister("found")


def _fill_lemmas(db: DuckDBPyConnection) -> None:
    """A lemma that a CoNLL-U file left empty was stored so."""
    db.execute(
        "update _store.tokens set lemma = lower(form) where trim(lemma) = '' and parse_id in ("
        "select parse_id from _store.parses join _store.parsers using (parser_id) "
        "where contains(signature, '_conllu+'))"
    )


def _hash_pairs_alone(db: DuckDBPyConnection) -> None:
    """A dataset's hash included its rejected rows."""
    for dataset_id, old in db.execute(
        "select dataset_id, data_hash from _store.datasets semi join _store.rejected "
        "using (dataset_id)"
    ).fetchall():
        digest = hashlib.sha256()
        db.execute(
            "select row_number() over (order by position), pair_id, task, t.text, h.text, gold, "
            "meta from _store.pairs as p join _store.texts as t on p.text_id = t.text_id "
            "join _store.texts as h on p.hypothesis_id = h.text_id where dataset_id = ? order by 1",
            [dataset_id],
        )
        while rows := db.fetchmany(10_000):
            digest.update("".join(map(json.dumps, rows)).encode())
        new = digest.hexdigest()[:12]
        db.execute(
            "update _store.datasets set data_hash = ? where dataset_id = ?", [new, dataset_id]
        )
        db.execute(
            "update _store.runs set signature = replace(signature, ?, ?) where dataset_id = ?",
            [f"data:{old}", f"data:{new}", dataset_id],
        )


def _describe_runs(db: DuckDBPyConnection) -> None:
    for run_id, kind, signature, model, is_three_way, has_scores in db.execute(
        "select run_id, r.kind, r.signature, s.model, "
        "coalesce(bool_or(label in ('neutral', 'contradiction') or p_neutral is not null), false), "
        "r.kind != 'imported' "
        "or coalesce(bool_or(confidence is not null or score not in (0, 1)), false) "
        "from _store.runs as r left join _store.systems as s on r.system = s.name "
        "left join _store.predictions using (run_id) group by run_id, r.kind, r.signature, s.model"
    ).fetchall():
        traits = {
            "classes": 3 if is_three_way else 2,
            "has_scores": has_scores,
            "thresholds": _thresholds(kind, signature or "", model, is_three_way),
            **{"is_baseline": False, "is_imported": False, **_TRAITS[kind]},
        }
        db.execute(
            "update _store.runs set traits = ? where run_id = ?", [json.dumps(traits), run_id]
        )


def _thresholds(
    kind: str, signature: str, model: str | None, is_three_way: bool
) -> dict[str, float]:
    if kind == "evidence":
        return {} if is_three_way else {"": 0}
    if stated := re.search(r"[(,]threshold=([\d.e-]+)", signature):
        return {"": float(stated[1])}
    if _TRAITS[kind] is not _GRAPH:
        return {}
    found = _SHIPPED_GRAPH_THRESHOLDS
    if model:
        cuts = json.loads(model)["parameters"]["thresholds"]
        found = {t: cut["threshold"] for t, cut in {"": cuts["overall"], **cuts["by_task"]}.items()}
    return found if kind == "graph-by-task" else {"": found[""]}
