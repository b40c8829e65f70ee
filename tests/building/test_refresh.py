"""What is made again after a change, and what is left alone."""

from dataclasses import replace

import duckdb
import pytest

from tests.pairs import SAMPLE
from toolkit import UsageError
from toolkit.building import refresh, runs
from toolkit.building.derived.graphs import GRAPHS
from toolkit.building.derived.lexicon import WORD_LISTS, WORDNET
from toolkit.building.derived.polarity import POLARITY
from toolkit.building.derived.stems import STEMS
from toolkit.building.derived.triplets import TRIPLETS
from toolkit.db import schema
from toolkit.systems.containment import Containment
from toolkit.systems.definitions import KINDS

NEGATE_THE = "insert into user_words values ('negator', 'the')"
ANOTHER_SYNONYM = "insert into user_synonyms values ('shop', 'van', 'n', 'en')"
MORE = [{"text": "Eels swim.", "hypothesis": "Eels move.", "label": "entailment"}]


@pytest.fixture
def made(monkeypatch):
    """The systems whose runs are made from now on."""
    names, store = [], runs.store
    monkeypatch.setattr(
        runs, "store", lambda db, run, *rest: (names.append(run.system), store(db, run, *rest))
    )
    return names


def shown(workspace):
    return {row["system"]: row["outdated"] for row in workspace.sql("from runs")}


@pytest.mark.parametrize(
    ("kind", "needs"),
    [
        ("always-true", set()),
        ("neural", set()),
        ("function", set()),
        ("dep", {WORD_LISTS, WORDNET, TRIPLETS}),
        ("bow", {WORD_LISTS, WORDNET, TRIPLETS, STEMS}),
        ("graph", {WORD_LISTS, WORDNET, TRIPLETS, GRAPHS}),
        ("evidence", {WORD_LISTS, WORDNET, TRIPLETS, STEMS, GRAPHS, POLARITY}),
    ],
)
def test_what_a_system_needs_follows_from_its_sql(kind, needs):
    assert set(refresh.behind(KINDS[kind].recipe)) == needs


def test_each_derived_table_is_declared_once():
    declared = [table for each in refresh.DERIVED for table in each.tables]
    assert len(declared) == len(set(declared))
    assert set(declared) <= {table.name for table in schema.metadata.tables.values()}


@pytest.mark.slow
def test_a_users_word_hides_the_runs_that_read_it_and_score_makes_only_its_own(
    workspace, made, parsed
):
    before = workspace.eval("dep")[0]["signature"]
    workspace.sql(NEGATE_THE, write=True)
    assert shown(workspace) == {"always-true": False, "always-false": False}
    assert not workspace.sql("from matches")
    assert workspace.score("dep")[0]["signature"] != before
    assert (made, parsed) == (["dep"], [])
    triplets = "select dataset, pair_id, label, head, dependent from {} order by all"
    assert workspace.sql(triplets.format("matches where system = 'dep' and label != 'lemma'")) == (
        workspace.sql(triplets.format("triplets where side = 'hypothesis'"))
    )
    assert not any(row["problems"] for row in workspace.check())


@pytest.mark.slow
def test_a_reader_has_just_the_runs_that_it_needs_scored_again(workspace, made):
    workspace.sql(ANOTHER_SYNONYM, write=True)
    assert {"bow", "tfidf"} <= shown(workspace).keys()  # they read no synonyms
    assert workspace.explain("sample", 3, "dep").score == 1
    assert made == ["dep"]


def test_a_change_by_another_client_is_taken_up_by_the_next_writer(workspace):
    with duckdb.connect(workspace.path) as client:
        client.execute(ANOTHER_SYNONYM)
    workspace.add_slice("all", where="true")
    assert "dep" not in shown(workspace)


@pytest.mark.slow
def test_new_rules_keep_a_run_until_it_is_named(workspace, made, monkeypatch, caplog):
    before = workspace.eval(["dep", "dep-partial"])
    monkeypatch.setattr(Containment, "recipe", replace(Containment.recipe, version=2))
    workspace.score("bow")
    assert [name for name, is_outdated in shown(workspace).items() if is_outdated] == [
        "dep",
        "dep-partial",
    ]
    caplog.clear()
    assert list(workspace.eval(["dep", "dep-partial"])) == [r | {"outdated": True} for r in before]
    assert "rules have changed: dep, dep-partial" in caplog.text
    assert workspace.sql("from matches where system = 'dep-partial'")
    workspace.score("dep")
    assert made == ["dep"]
    assert (shown(workspace)["dep"], shown(workspace)["dep-partial"]) == (False, True)


@pytest.mark.slow
def test_a_kept_run_loses_only_the_evidence_that_would_point_elsewhere(workspace, monkeypatch):
    query = "select distinct pair_id from matches where system = 'dep' and label != 'lemma' order by all"
    before = [row["pair_id"] for row in workspace.sql(query)]
    # As if an earlier release had found another triplet in the text of pair 3.
    workspace.sql(
        "update _store.triplets set label = 'old' where dependent = 'shop'; "
        "update _store.derived set fingerprint = 'old'",
        write=True,
    )
    monkeypatch.setattr(Containment, "recipe", replace(Containment.recipe, version=2))
    workspace.score("always-true")
    assert [row["pair_id"] for row in workspace.sql(query)] == [
        each for each in before if each != "3"
    ]
    assert len(workspace.sql("from predictions where system = 'dep'")) == len(SAMPLE)


@pytest.mark.slow
def test_a_slice_follows_every_change_of_runs(workspace):
    def size():
        return next(row["pairs"] for row in workspace.slices() if row["name"] == "accepted")

    accepted = "select pair_id from predictions where system = 'yes' and label = 'entailment'"
    workspace.add_slice("accepted", where=f"pair_id in ({accepted})")
    assert size() == 0
    workspace.score("always-true", as_name="yes")
    assert size() == len(SAMPLE)
    workspace.remove(systems="yes")
    assert size() == 0
    workspace.import_run(["entailment"] * 2 + ["neutral"] * 7, "sample", as_name="yes")
    assert size() == 2


@pytest.mark.slow
def test_a_build_passes_every_setting_on(workspace, caplog):
    rows = workspace.build_db(
        MORE, name="more", systems=["dep", "graph"], threshold=0.9, tie="entailment",
        synonyms=False, skip_checks="numeric", batch_size=4,
    )  # fmt: skip
    dep, graph = (row["signature"] for row in rows)
    assert "dep(threshold=0.9,tie=entailment,synonyms=off)" in dep
    assert "threshold=0.9,skip_checks=numeric)" in graph
    assert "None of the systems 'dep', 'graph' has a setting 'batch_size'" in caplog.text


def test_a_misspelt_setting_is_refused(workspace):
    with pytest.raises(UsageError, match=r"no setting 'treshold'.*threshold"):
        workspace.score("dep", treshold=0.4)


@pytest.mark.slow
def test_other_bad_rows_leave_the_pairs_and_runs_as_they_are(workspace, made):
    good, bad = {"id": "a", **MORE[0]}, {"id": "b", **MORE[0], "label": "perhaps"}
    workspace.build_db([good, bad], name="more", systems="dep", skip_bad=True)
    workspace.build_db([bad, bad | {"id": "c"}, good], name="more", systems="dep", skip_bad=True)
    assert made == ["dep"]
    assert len(workspace.sql("from rejected_rows")) == 2
    assert workspace.sql("from pairs where dataset = 'more'")[0]["position"] == 3
