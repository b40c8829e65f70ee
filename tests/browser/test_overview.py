"""The first page names as best, strongest or weak only what is so, and says what it speaks of."""

import pytest

from tests.browser.pages import listed, visit, wording
from toolkit import Workspace
from toolkit.reporting import glossary
from toolkit.systems import definitions

pytestmark = pytest.mark.slow  # for the time that their fixtures take

E, N, C = "entailment", "neutral", "contradiction"
GOLDS = [E, N, C] * 20
TASKS = ["A"] * 30 + ["B"] * 27 + ["C"] * 3


@pytest.fixture(scope="module")
def rivals(tmp_path_factory):
    """`better` errs on the first 12 pairs, and `worse` only between neutral and contradiction."""
    workspace = Workspace(tmp_path_factory.mktemp("rivals") / "rivals.duckdb")
    rows = [
        {"id": n, "text": "Ann sold vans.", "hypothesis": "Ann sold.", "label": gold, "task": task}
        for n, (gold, task) in enumerate(zip(GOLDS, TASKS, strict=True), 1)
    ]
    workspace.build_db(rows, name="d", systems="dep")
    workspace.import_run([E if gold == E else N for gold in GOLDS[:-1]] + [C], "d", as_name="worse")
    workspace.import_run([N, E, E] * 4 + GOLDS[12:], "d", as_name="better")
    workspace.add_slice("early", where="position <= 14")
    workspace.add_slice("level", where="position % 4 = 0 and position < 56")
    workspace.add_slice("most", where="position != 31 and position not between 33 and 50")
    workspace.add_slice("large", where="task != 'C'")
    return workspace


@pytest.fixture(scope="module")
def site(rivals):
    return rivals.report(rivals.path.with_name("site")).parent


def test_three_way_runs_are_ranked_and_drawn_on_three_classes(page, rivals, site):
    better, worse = rivals.eval(["better", "worse"])
    assert better["accuracy"] > worse["accuracy"]
    assert better["accuracy_two_way"] < worse["accuracy_two_way"]
    visit(page, site, "index.html")
    assert "The lead system is better." in wording(page)
    first, second = (svg.locator("text").all_text_contents() for svg in page.locator("svg").all())
    assert first[:4] == ["better", "0.800", "worse", "0.683"]
    assert first[-1].startswith("Accuracy on 3 classes")
    assert "dep" in second
    assert second[-1].startswith("Accuracy on 2 classes")


@pytest.mark.parametrize(
    ("chosen", "named"), [("most", ["Weakest A"]), ("large", ["Strongest B", "Weakest A"])]
)
def test_the_strongest_application_is_the_strongest(page, rivals, tmp_path, chosen, named):
    """In `most`, two small applications are stronger than the one large one."""
    visit(page, rivals.report(tmp_path / "site", "better", slice=chosen).parent, "index.html")
    tiles = map(str.split, page.locator(".tiles a", has_text="application").all_inner_texts())
    assert [f"{words[0]} {words[2]}" for words in tiles] == named


def test_only_a_slice_that_is_clearly_below_the_whole_is_weak(page, rivals, site):
    assert rivals.eval("better", slice="level")[0]["accuracy"] < 0.8
    visit(page, site, "index.html")
    assert page.locator(".weak a").all_inner_texts() == ["early", "most"]
    page.get_by_role("link", name="early").click()
    page.wait_for_selector("#pairs tbody a")
    assert listed(page) == [str(n) for n in range(1, 13)]


def test_a_newcomer_is_told_what_each_system_is(page, report, sample):
    visit(page, report, "index.html")
    said = page.locator("section:has(h2:has-text('sample')) .systems")
    names, meanings = (said.locator(tag).all_inner_texts() for tag in ("dt", "dd"))
    assert dict(zip(names, meanings, strict=True)) == {
        row["system"]: glossary.SYSTEMS[row["kind"]] for row in sample.sql("from runs")
    }
    assert glossary.SYSTEMS.keys() > definitions.KINDS.keys()
