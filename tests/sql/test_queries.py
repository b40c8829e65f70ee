"""Each saved query, on pairs and runs whose right answers can be counted by eye."""

import pytest

from toolkit import Workspace
from toolkit.errors import ToolkitError

E, N = "entailment", "not_entailment"
MAIN = [
    ("The farmer bought a car.", "The farmer purchased a car.", N),
    ("The baker sold the shop.", "The baker sold the van.", E),
    ("The pilot claims that the engine failed.", "The engine failed.", E),
    ("The dog barked.", "The dog never barked.", N),
    ("The cat slept.", "The cat never slept.", N),
    ("The farmer bought a car.", "Cars", E),
]
OTHER = [("the dog barked", "The dog never barked.", E), ("The cat slept.", "A cat slept.", None)]
# a misses 1 and 2; b misses 2, 4 and 5.
SCORES = {"a": [0.9, 0.2, 0.7, 0.4, 0.05, 0.99], "b": [0.1, 0.3, 0.8, 0.6, 0.95, 0.9]}


def build(path, systems):
    workspace = Workspace(path)
    for name, pairs in (("main", MAIN), ("other", OTHER)):
        rows = [
            {"id": str(i), "text": text, "hypothesis": hypothesis, "label": gold}
            for i, (text, hypothesis, gold) in enumerate(pairs, 1)
        ]
        workspace.build_db(rows, name=name, systems=systems)
    return workspace


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    workspace = build(tmp_path_factory.mktemp("queries") / "q.duckdb", ["always-true"])
    for name, scores in SCORES.items():
        workspace.import_run([{"score": score} for score in scores], "main", as_name=name)
    return workspace


@pytest.fixture(scope="module")
def scored(imported):
    path = imported.path.with_name("scored.duckdb")
    path.write_bytes(imported.path.read_bytes())
    workspace = Workspace(path)
    workspace.score(["dep", "graph"])
    return workspace


ON_IMPORTED_RUNS = [
    ("confident-errors", {"top": 3}, "system pair_id", [("a", "1"), ("b", "5"), ("a", "2")]),
    ("confident-errors", {"system": "always-true"}, "pair_id", [("1",), ("4",), ("5",)]),
    ("suspect-gold", {}, "pair_id systems mean_confidence", [("2", 2, 0.75)]),
    ("suspect-gold", {"min_systems": "3"}, "pair_id", []),
    ("cue-words", {"min_pairs": 2, "top": 1, "dataset": "main"}, "lemma gold share z", [("never", N, 1, 1.414)]),
    ("duplicates", {}, "copies conflicting places", [(2, True, f"main 4 {N}, other 1 {E}")]),
    ("leakage", {"dataset": "other"}, "other same_pair same_text same_hypothesis", [("main", 1, 2, 1)]),
    ("confusion", {"system": "b"}, "gold label pairs", [(E, E, 2), (E, N, 1), (N, E, 2), (N, N, 1)]),
    ("label-balance", {"dataset": "other"}, "gold pairs share", [(E, 1, 0.5), (None, 1, 0.5)]),
    ("disagreements", {}, "pair_id right_system", [("5", "a"), ("1", "b"), ("4", "a")]),
    ("disagreements", {"system": "b", "versus": "always-true"}, "pair_id right_system", [("1", "b"), ("2", "always-true")]),
    ("agreement", {}, "system versus agreement both_wrong oracle_accuracy", [("a", "b", 0.5, 1, 0.833)]),
    ("lone-successes", {}, "system pair_id", [("b", "1"), ("a", "4"), ("a", "5")]),
    ("weak-slices", {"system": "b", "min_pairs": 2, "top": 1}, "slice pairs accuracy overall", [("negation-in-hypothesis", 2, 0, 0.5)]),
    ("hard-words", {"system": "b", "min_pairs": 2, "top": 1}, "lemma pairs accuracy z", [("never", 2, 0, -1.414)]),
    ("overlap-bias", {"system": "b"}, "overlap_band pairs gold_entailed called_entailed", [("75-99%", 4, 0.25, 0.5), ("100%", 2, 1, 1)]),
    ("abstention", {"system": "a"}, "answered accuracy", [(1, 1), (2, 1), (3, 0.667), (4, 0.5), (5, 0.6), (6, 0.667)]),
    ("bare-hypotheses", {}, "dataset pair_id", [("main", "6")]),
]  # fmt: skip
ON_EVIDENCE = [
    ("missed-relations", {"system": "dep", "dataset": "main"}, "label missing triplets", [("obj", 1, 1), ("subj", 0, 1)]),
    ("misleading-synonyms", {"system": "dep"}, "hypothesis_word text_word false_positives example", [("purchase", "buy", 1, "main 1")]),
    ("harmful-checks", {"dataset": "main"}, "name rejected wrongly", [("factive", 1, 1), ("negation", 2, 0)]),
    ("near-misses", {"dataset": "main"}, "pair_id unmatched", [("2", "obj sell van")]),
]  # fmt: skip


def picked(rows, columns):
    return [
        tuple(round(v, 3) if isinstance(v, float) else v for v in map(row.get, columns.split()))
        for row in rows
    ]


@pytest.mark.parametrize(("name", "params", "columns", "expected"), ON_IMPORTED_RUNS)
def test_a_query_on_imported_runs(imported, name, params, columns, expected):
    assert picked(imported.sql(saved=name, params=params), columns) == expected


@pytest.mark.parametrize(("name", "params", "columns", "expected"), ON_EVIDENCE)
def test_a_query_on_evidence(scored, name, params, columns, expected):
    assert picked(scored.sql(saved=name, params=params), columns) == expected


def test_each_query_is_described_and_has_a_case(monkeypatch):
    monkeypatch.delenv("TOOLKIT_QUERIES", raising=False)
    listed = Workspace().saved_queries()
    tested = {case[0] for case in ON_IMPORTED_RUNS + ON_EVIDENCE}
    assert {row["name"] for row in listed} == tested | {"label-errors"}  # see test_annotations
    assert all(row["description"].endswith(".") and row["parameters"] for row in listed)


def test_a_users_folders_add_queries_and_hide_built_in_ones(imported, tmp_path, monkeypatch):
    (tmp_path / "team").mkdir()
    (tmp_path / "team/my_count.sql").write_text("-- A count.\nselect $n::int as n")
    (tmp_path / "team/confusion.sql").write_text("select 'team' as who")
    (tmp_path / "confusion.sql").write_text("select 'me' as who")
    monkeypatch.setenv("TOOLKIT_QUERIES", "team")
    assert {
        "name": "my-count",
        "description": "A count.",
        "parameters": "n",
    } in imported.saved_queries()
    assert imported.sql(saved="my-count", params={"n": 2})[0] == {"n": 2}
    assert imported.sql(saved="confusion")[0] == {"who": "team"}
    assert imported.sql(saved="confusion", queries=tmp_path)[0] == {"who": "me"}
    with pytest.raises(ToolkitError, match="absent is no folder"):
        imported.saved_queries("absent")
