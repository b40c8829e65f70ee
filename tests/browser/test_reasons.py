"""A pair's reasons agree with each other, and a newcomer can follow them."""

import pytest

from tests.browser.pages import SURE, explore, visit, wording
from toolkit.db import connection
from toolkit.reporting import glossary, pair_page
from toolkit.systems.graph import costs, matcher

pytestmark = pytest.mark.slow  # for the time that their fixtures take

ADDS = """() => [...document.querySelectorAll(".reasons table:not(.waterfall) tbody tr")]
    .filter(row => row.closest("table").tHead.textContent.endsWith("Adds"))
    .map(row => row.lastChild.textContent)"""
STEPS = """() => [...document.querySelector(".waterfall tbody").rows]
    .filter(row => !/^(A perfect match|Rejected by a check)/.test(row.textContent))
    .map(row => row.lastChild.textContent.replace("+", ""))"""


@pytest.mark.parametrize("system", ["evidence", "graph", "dep-partial", "tfidf"])
def test_the_tables_hold_what_the_waterfall_adds_up_and_no_more(page, report, system):
    for pair in ("1", "3", "4", "6"):
        explore(page, report, dataset="sample", system=system, pair=pair)
        page.wait_for_selector(".waterfall")
        adds, steps = ([n for n in page.evaluate(e) if n != "0.000"] for e in (ADDS, STEPS))
        assert sorted(adds) == sorted(steps), pair
        if system == "evidence":
            assert "missing" not in page.text_content("#pair")


def test_an_overruling_is_shown_with_its_edits_and_marks(page, workspace, tmp_path):
    pairs = [{"text": "No poodle barked.", "hypothesis": "No dog barked.", "label": "no"}]
    workspace.build_db(pairs, name="dogs", systems="hybrid", over="always-true")
    report = workspace.report(tmp_path / "site", datasets="dogs").parent
    visit(page, report, "index.html")
    page.click(".overrulings .example a")
    assert "The model says entailment, and is overruled" in page.inner_text(".overruling")
    assert page.inner_text(".reasons tr:has-text('poodle')").split()[-3:] == ["down", "✗", "no"]
    marked = page.locator(".word text:has(.polarity)").all_text_contents()
    assert marked == ["poodle↓", "barked↓", "dog↓", "barked↓"]


def test_a_tie_says_how_it_fell(page, workspace, mixed_report, tmp_path):
    workspace.score("dep", tie="entailment", as_name="lenient")
    report = workspace.report(tmp_path / "site", ["dep", "lenient"]).parent
    tie = "A tie: the score equals the threshold, 0.5. "
    for system, pair, said in [
        ("dep", "3", tie + "This system says entailment only above the threshold."),
        ("lenient", "3", tie + "This run was scored with --tie entailment."),
        ("dep", "1", "The score, 1.000, is above the threshold for entailment, 0.5."),
    ]:
        explore(page, report, system=system, pair=pair)
        assert page.inner_text(".grounds") == said
    explore(page, mixed_report, system=SURE, pair="13")
    assert page.inner_text(".grounds").startswith("A tie: entailment and neutral are equally")


def test_skipped_checks_are_named(page, workspace, judge, tmp_path):
    workspace.score("graph", skip_checks="factive", as_name="lax")
    with connection.writing(workspace.path) as db:  # as in a run that was migrated
        db.execute(
            "update _store.runs set traits = json_merge_patch(traits, ?)",
            '{"skipped_checks": null, "is_own": null}',
        )
    report = workspace.report(tmp_path / "site", ["lax", "graph"]).parent
    for name in ("index.html", "task-QA.html"):
        visit(page, report, name)
        assert wording(page).count("was scored without") == 1
        assert "lax was scored without the check factive." in wording(page)
    skipped = "No check that ran rejects this pair. This run skipped the factive check"
    explore(page, report, system="lax", pair="5")
    assert skipped in page.inner_text(".grounds")
    explore(page, report, system="graph", pair="5")
    assert glossary.CHECKS["factive"] in page.inner_text(".objection")

    judged = judge("Ann claims that Bo left.", "Bo left.", system="graph", skip_checks="factive")
    pair_page.write(tmp_path / "pair.html", [judged])
    visit(page, tmp_path, "pair.html")
    assert skipped in page.inner_text(".grounds")


def test_codes_and_kinds_of_match_are_explained_where_they_show(page, report, stored):
    for name in ("index.html", "task-QA.html"):
        visit(page, report, name)
        assert "question answering" in page.inner_text("main").lower()
    used = stored.sql(
        "select distinct on (kind, name) * from ("
        "select 'alignments' as kind, relation as name, dataset, pair_id, system from alignments "
        "union all select 'edge_matches', condition, dataset, pair_id, system from edge_matches) "
        "where system = 'graph' and name != 'none'"
    )
    assert len(used) > 4
    for row in used:
        explore(page, report, dataset=row["dataset"], pair=row["pair_id"], system="graph")
        page.wait_for_selector(".waterfall")
        assert glossary.MATCHES[row["kind"]][row["name"]] in wording(page)


def test_the_glossary_has_every_condition_and_check():
    conditions = {tuple(key.split(".")[:2]) for key in (*costs.FIXED_COSTS, *costs.PRIOR_WEIGHTS)}
    for kind, prefix in (("alignments", "vertex"), ("edge_matches", "path")):
        names = {name for each, name in conditions if each == prefix}
        assert set(glossary.MATCHES[kind]) == names - {"none"}
    assert glossary.CHECKS.keys() == matcher.CHECKS.keys()
