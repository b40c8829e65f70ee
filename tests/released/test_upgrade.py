"""Files keep opening: a released database or model file loses nothing in today's toolkit."""

import hashlib
import json
import logging
import re
from dataclasses import replace
from itertools import chain
from pathlib import Path

import duckdb
import pytest

from toolkit import ToolkitError
from toolkit.db import catalog, connection
from toolkit.parsing import offsets
from toolkit.systems.definitions import BUILT_IN

ROOT = Path(__file__).parents[2]
# What cannot be computed again, or only at a cost, and the evidence that goes with it.
PRECIOUS = ["pairs", "rejected_rows", "sentences", "predictions"]
EVIDENCE = [
    *("matches", "word_matches", "alignments", "edge_matches", "checks"),
    *("contributions", "contradiction_contributions"),
]
SINCE_FORMAT_2 = [
    *("_views.annotations", "gold_votes", "rewrites", "rewrite_results", "flips", "word_effects"),
    *("edits", "overrulings"),
]
OF_ANSWERS = ["checked_answers", "claims", "claim_verdicts", "unsupported_spans"]
# As released, but for a frozen copy of the function that it imported.
REFROZEN = {
    "0002_self_describing_runs.py": "a179c460a6b2e970b377ecfc8292a18e843916641ae66fdf317437f41435348b"
}
OUTDATED = {("format_1", "my-evidence")}
DECISIONS = """
    select dataset, pair_id, label, score, confidence, in_training, p_entailment
    from predictions where system = '{}' order by all
"""


def plain(workspace, query):
    """The rows that any DuckDB client gets."""
    with duckdb.connect(workspace.path, read_only=True) as connection:
        return connection.sql(query).fetchall()


def close_to(rows):
    """Sums of floats vary in their last digits, and some are sums of single precision."""
    return [pytest.approx(tuple(row), abs=1e-5) for row in rows]


def assert_same_rows(release, workspace, relation, columns=None, where="true"):
    """A view or table gives what it gave in the release, in the columns that it then had."""
    names, _ = release.rows(f"select {columns or '*'} from {relation}")
    listed = ", ".join(f'"{name}"' for name in names)
    query = f"select {listed} from {relation} where {where}"
    _, rows = release.rows(f"{query} order by all")
    assert rows, relation
    if "dataset" in names:  # a set of answers was no dataset then
        query += " and dataset not in (select dataset from _views.answers)"
    assert plain(workspace, f"{query} order by all") == rows, relation


def assert_same_table(result, recorded, ignore=()):
    """A result has the rows that the release gave, in the columns that it then had."""
    names, *rows = recorded
    kept = [name for name in names if name not in ignore]
    assert rows
    assert [tuple(row[name] for name in kept) for row in result] == close_to(
        [row[names.index(name)] for name in kept] for row in rows
    )


def assert_same_decisions(release, workspace, system, today=None):
    _, rows = release.rows(DECISIONS.format(system))
    assert rows
    assert plain(workspace, DECISIONS.format(today or system)) == close_to(rows)


def test_a_released_revision_is_never_edited(release):
    assert release.expected["migrations"]
    for name, digest in release.expected["migrations"].items():
        content = (ROOT / "migrations" / "versions" / name).read_bytes().replace(b"\r\n", b"\n")
        assert hashlib.sha256(content).hexdigest() == REFROZEN.get(name, digest), name


def test_no_revision_imports_code_that_may_change():
    texts = [each.read_text(encoding="utf-8") for each in (ROOT / "migrations").rglob("*.py")]
    assert texts
    assert not re.findall(r"^\s*(?:from|import) toolkit.*", "\n".join(texts), re.MULTILINE)


def test_the_restored_file_has_what_the_release_wrote(release):
    counts = release.expected["row_counts"]
    with duckdb.connect(release.database, read_only=True) as connection:
        assert {name: len(connection.sql(f"from {name}")) for name in counts} == counts


@pytest.mark.slow
def test_migrating_starts_from_the_released_format_and_is_done_once(release, released):
    done = released.migrate()
    assert done.before == max(release.expected["migrations"])[:4]
    assert (done.backup is None) == (done.after == done.before)
    again = released.migrate()
    assert (again.before, again.after, again.backup) == (done.after, done.after, None)


@pytest.mark.slow
@pytest.mark.parametrize("view", PRECIOUS + EVIDENCE)
def test_a_view_keeps_its_rows(release, just_upgraded, view):
    assert_same_rows(release, just_upgraded, view)


@pytest.mark.parametrize("view", SINCE_FORMAT_2)
def test_a_later_view_keeps_its_rows(release, just_upgraded, view):
    if release.folder.name == "format_1":
        pytest.skip("the release had no such view")
    # Flips have come to be ranked by more than their size.
    assert_same_rows(release, just_upgraded, view, "* exclude (rank)" if view == "flips" else None)


@pytest.mark.parametrize("view", OF_ANSWERS)
def test_sets_of_answers_keep_their_verdicts(release, just_upgraded, view):
    if release.folder.name == "format_1":
        pytest.skip("the release had no such view")
    # The set that shared a dataset's name has one of its own now.
    names, rows = release.rows(
        f"select * replace (replace(dataset, 'harbour', 'harbour_answers') as dataset) from {view} order by all"
    )
    assert rows
    assert plain(just_upgraded, f"select {', '.join(names)} from {view} order by all") == rows


@pytest.mark.slow
def test_a_migrated_set_is_a_dataset_whose_runs_are_made_anew(release, in_use_copy, monkeypatch):
    if release.folder.name == "format_1":
        pytest.skip("the release had no sets")
    decisions = "select pair_id, label, outdated from predictions join runs using (system, dataset) where dataset = 'replies' and system = 'evidence' order by 1"
    labels = {"a": "entailment", "b": "not_entailment", "c": "not_entailment", "d": "entailment"}
    assert plain(in_use_copy, decisions) == [(*each, True) for each in labels.items()]
    monkeypatch.chdir(release.folder / "inputs")
    in_use_copy.verify(file="replies.jsonl", system="evidence")
    assert plain(in_use_copy, decisions) == [(*each, False) for each in labels.items()]
    assert plain(
        in_use_copy, "select count(distinct system) from claims where dataset = 'replies'"
    ) == [(3,)]


def test_datasets_and_runs_are_listed_as_they_were(release, just_upgraded):
    assert_same_rows(release, just_upgraded, "datasets", "dataset, source, pairs, labelled")
    assert_same_rows(release, just_upgraded, "runs", "system, dataset, kind, coverage")


@pytest.mark.slow
@pytest.mark.parametrize("state", ["just_upgraded", "in_use"])
def test_the_users_own_tables_and_views_stay(release, just_upgraded, in_use, state):
    workspace = {"just_upgraded": just_upgraded, "in_use": in_use}[state]
    for name in release.recipe["OWN_NAMES"]:
        # The user's view of `predictions` follows any run that is scored again.
        if (name, state) == ("my_predictions", "in_use"):
            assert_same_rows(release, workspace, name, where="system = 'mine'")
        else:
            assert_same_rows(release, workspace, name)
    assert_same_rows(release, workspace, "duckdb_tables()", "comment", "table_name = 'remarks'")


def every_dataset(workspace):
    """The releases took rewrites by default too."""
    return [row["name"] for row in workspace.sql("from _store.datasets order by dataset_id")]


@pytest.mark.slow
def test_words_of_the_list_downward_move_to_like_every(released):
    with duckdb.connect(released.path) as db:
        db.execute("insert into user_words values ('downward', 'whichever')")
    released.migrate()
    assert plain(released, "select list from user_words where lemma = 'whichever'") == [
        ("like_every",)
    ]


def test_eval_gives_the_same_figures(release, just_upgraded):
    figures = just_upgraded.eval(datasets=every_dataset(just_upgraded))
    assert_same_table(figures, release.expected["eval"], ignore=["signature"])


@pytest.mark.slow
def test_slices_keep_their_pairs(release, just_upgraded):
    names, *rows = release.expected["slices"]
    known = {row[names.index("name")] for row in rows}
    datasets = every_dataset(just_upgraded)
    listed = [row for row in just_upgraded.slices(datasets) if row["name"] in known]
    assert_same_table(listed, release.expected["slices"], ignore=["description"])
    assert_same_rows(release, just_upgraded, "slice_pairs", where=f"slice in {sorted(known)}")
    figures = just_upgraded.eval(["dep", "bert:large"], datasets, by="slice")
    figures = [row for row in figures if row["slice"] in known]
    assert_same_table(figures, release.expected["eval_by_slice"], ignore=["signature"])


@pytest.mark.slow
def test_a_saved_condition_still_applies_to_new_pairs(in_use_copy):
    pairs = [{"text": "Eels swim.", "hypothesis": "Eels move.", "topic": t} for t in ("x", "river")]
    in_use_copy.build_db(pairs, name="new", systems="always-true", jobs=1)
    query = "select pair_id from slice_pairs where slice = 'river' and dataset = 'new'"
    assert plain(in_use_copy, query) == [("2",)]


@pytest.mark.slow
@pytest.mark.usefixtures("same_parser")
def test_search_finds_the_same_texts(release, in_use):
    hits = in_use.search(release.recipe["CLAIMS"], top=2)
    judged = ["score", "system_score", "confidence", "evidence"]  # by each release's own weights
    assert_same_table(hits, release.expected["search"], ignore=judged)


def test_trained_systems_keep_their_parameters(release, just_upgraded, tmp_path):
    for system in release.recipe["TRAINED"]:
        just_upgraded.export_model(system, tmp_path / "model.json")
        today = json.loads((tmp_path / "model.json").read_bytes())
        old = json.loads((release.folder / f"{system}.json").read_bytes())
        del old["toolkit_model"]
        assert held(today, old) == old


def held(today, old):
    """`today` without the keys that have been added since `old`."""
    if isinstance(today, dict) and isinstance(old, dict):
        return {key: held(today[key], old[key]) for key in old if key in today}
    return today


@pytest.mark.slow
def test_migrating_erases_what_the_release_had_deleted(released):
    with duckdb.connect(released.path) as old:
        old.execute("insert into _store.texts (text_id, text) values (999999, 'Zorblatt lied.')")
        old.execute("checkpoint; delete from _store.texts where text_id = 999999")
    released.migrate()
    assert b"Zorblatt" not in released.path.read_bytes()


def test_the_checks_pass(just_upgraded, in_use):
    for workspace in (just_upgraded, in_use):
        problems = [row["problems"] for row in workspace.check()]
        assert problems
        assert not any(problems)


@pytest.mark.slow
def test_scoring_one_system_leaves_every_other_run(release, in_use):
    assert_same_rows(release, in_use, "runs", "system, dataset, kind, coverage")
    assert_same_rows(release, in_use, "predictions", "system, dataset, pair_id")
    kept = "system in (select system from runs where kind in ('imported', 'neural'))"
    assert_same_rows(release, in_use, "predictions", where=kept)


@pytest.mark.slow
@pytest.mark.usefixtures("same_parser")
def test_the_same_files_are_up_to_date(release, in_use_copy, monkeypatch, caplog):
    monkeypatch.chdir(release.folder / "inputs")
    caplog.set_level(logging.INFO, "toolkit")
    for name, arguments in release.recipe["SOURCES"].items():
        options = dict(arguments)
        sources = [options.pop("source")] if "source" in options else []
        in_use_copy.build_db(*sources, systems="dep", **options)
        assert f"{name} is up to date" in caplog.text
    for view in ("pairs", "rejected_rows", "sentences"):
        assert_same_rows(release, in_use_copy, view)
    assert_same_rows(release, in_use_copy, "runs", "system, dataset")


def trained(release, *, is_outdated):
    """The release's trained systems whose features have changed since, or the others."""
    return {
        system: datasets
        for system, datasets in release.recipe["TRAINED"].items()
        if ((release.folder.name, system) in OUTDATED) == is_outdated
    }


@pytest.mark.slow
def test_kept_systems_decide_as_they_did(release, in_use_copy):
    kept = trained(release, is_outdated=False) | release.recipe["VARIANTS"]
    for system, datasets in kept.items():
        in_use_copy.remove(systems=system, datasets=datasets)  # or the stored run would be reused
        assert plain(in_use_copy, DECISIONS.format(system)) == []
        in_use_copy.score(system, datasets)
        assert_same_decisions(release, in_use_copy, system)


@pytest.mark.slow
def test_model_files_decide_as_they_did(release, in_use_copy):
    for system, datasets in trained(release, is_outdated=False).items():
        in_use_copy.import_model(release.folder / f"{system}.json", as_name=f"{system}-file")
        in_use_copy.score(f"{system}-file", datasets)
        assert_same_decisions(release, in_use_copy, system, f"{system}-file")


@pytest.mark.slow
def test_an_outdated_system_keeps_its_decisions_until_it_is_trained_again(release, in_use_copy):
    for system, datasets in trained(release, is_outdated=True).items():
        in_use_copy.import_model(release.folder / f"{system}.json", as_name=f"{system}-file")
        for name in (system, f"{system}-file"):
            with pytest.raises(ToolkitError, match=f"toolkit train {name} --dataset"):
                in_use_copy.score(name, datasets)
        assert_same_decisions(release, in_use_copy, system)
        in_use_copy.train(system, "town", as_name=system, replace=True)
        assert in_use_copy.score(system, datasets)


@pytest.mark.slow
def test_a_neural_models_answers_are_used_again_without_the_model(release, in_use_copy):
    _, datasets = release.rows("select dataset from runs where system = 'neural'")
    model = release.recipe["CHECKPOINT"]
    in_use_copy.score("neural", [*chain(*datasets)], as_name="wary", model=model, threshold=0.99)
    query = """
        select dataset, pair_id, p_entailment, p_neutral, p_contradiction
        from predictions where system = '{}' order by all
    """
    _, rows = release.rows(query.format("neural"))
    assert rows
    assert plain(in_use_copy, query.format("wary")) == rows


def test_tokens_gain_their_offsets(just_upgraded):
    rows = plain(
        just_upgraded,
        "select form, if(side = 'text', text, hypothesis)[start_offset + 1:end_offset] "
        "from tokens join pairs using (dataset, pair_id)",
    )
    assert rows
    assert [offsets.plain(written) for _, written in rows] == [form for form, _ in rows]


@pytest.mark.slow
def test_runs_describe_themselves_as_new_ones_do(in_use_copy):
    def traits():
        with connection.reading(in_use_copy.path) as db:
            return {
                # A shipped model's thresholds are those of its release.
                (run.system, run.dataset): replace(
                    run.traits, thresholds=sorted(run.traits.thresholds)
                )
                if run.system in BUILT_IN
                else run.traits
                for run in catalog.runs(db)
            }

    migrated = traits()
    kinds = "kind in ('dep', 'dep-partial', 'bow', 'graph', 'graph-by-task', 'always-true')"
    cheap = plain(in_use_copy, f"select system, dataset from runs where {kinds}")
    assert len(cheap) > 3
    in_use_copy.sql("update _store.runs set fingerprint = ''", write=True)
    for system, dataset in cheap:
        in_use_copy.score(system, dataset)
    assert traits() == migrated
