"""What the report says holds for the data that it was given, however unusual."""

import re
from itertools import combinations

import pytest

from tests.browser.pages import LABELS_ONLY, SURE, explore, listed, visit, wording
from toolkit.reporting import explorer

pytestmark = pytest.mark.slow  # for the time that their fixtures take


def test_the_users_runs_lead_and_are_compared_with_each_other(page, mixed_report):
    visit(page, mixed_report, "index.html")
    assert f"The lead system is {LABELS_ONLY}." in wording(page)
    rows = page.locator(".rivals tbody th").all_text_contents()
    compared = {frozenset(row.split(" against ")) for row in rows}
    own = set(map(frozenset, combinations([SURE, LABELS_ONLY, "third"], 2)))
    assert compared == own | {frozenset([LABELS_ONLY, "dep"])}
    assert len(list(mixed_report.glob("compare-*.html"))) == 4


def test_a_function_is_the_users_own_too(page, workspace, tmp_path):
    def never(pairs):
        return ["not_entailment"] * len(pairs)

    workspace.score(never)
    visit(page, workspace.report(tmp_path / "site").parent, "index.html")
    assert "The lead system is never." in wording(page)


def test_a_comparison_reads_the_same_whichever_system_is_named_first(page, varied, tmp_path):
    said = []
    for systems in (["third", LABELS_ONLY], [LABELS_ONLY, "third"]):
        visit(page, varied.report(tmp_path / "site", systems).parent, "compare-*")
        said.append(page.inner_text("section"))
    assert said[0] == said[1]
    gain = varied.compare("third", LABELS_ONLY, "mixed", by=None)[0]["difference"]
    assert f"{LABELS_ONLY} is ahead of third by {100 * gain:.1f} percentage points" in said[0]


def test_every_confusion_cell_opens_exactly_its_pairs(page, varied, mixed_report):
    visit(page, mixed_report, "task-*")
    cells = page.locator(".confusion td a").evaluate_all(
        """links => links.map(a => {
            const [cell, table] = [a.closest("td"), a.closest("table")];
            const titles = [table.caption, cell.parentNode.cells[0], table.rows[0].cells[cell.cellIndex]];
            return [a.href, +a.textContent, ...titles.map(e => e.textContent.replace("Says ", ""))];
        })"""
    )
    decisions = list(varied.sql("from predictions where dataset = 'mixed' order by position"))
    assert sum(cell[1] for cell in cells) == len(decisions)
    for address, n, system, *labels in cells:
        page.goto(address)
        page.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
        wanted = [
            row["pair_id"]
            for row in decisions
            if [row["system"], row["gold"] or "unlabelled", row["label"]]
            == [system, *(label.replace(" ", "_") for label in labels)]
        ]
        assert (listed(page), n) == (wanted, len(wanted))
        if "only_" in address:
            assert [row["pair_id"] for row in varied.sql(page.text_content("#query pre"))] == wanted


def test_a_cell_that_the_explorer_lists_in_part_says_so(page, varied, tmp_path, monkeypatch):
    monkeypatch.setattr(explorer, "CAP", 1)
    visit(page, varied.report(tmp_path / "site", LABELS_ONLY).parent, "task-*")
    page.locator(".confusion td a").first.click()
    page.wait_for_selector("#count b")
    assert page.inner_text("#count").startswith("1 of the 3 pairs asked for are listed")


def test_unlabelled_pairs_get_no_word_of_accuracy(page, varied, tmp_path):
    report = varied.report(tmp_path / "site", datasets="bare").parent
    said = []
    for name in ("index.html", "task-IE.html", "task-QA.html"):
        visit(page, report, name)
        said.append(wording(page))
    assert "factive" in said[-1]
    for state in ({}, {"system": "dep"}, {"pair": "5", "system": "graph"}):
        explore(page, report, **state)
        page.wait_for_selector(".waterfall" if "pair" in state else "#pairs a")
        said.append(wording(page))
    judging = r"(?i)accura\w+|error|wrong|\bright\b|confusion|calibration|labels apart|in entailed"
    assert [re.findall(judging, each) for each in said] == [[]] * len(said)


@pytest.mark.parametrize("gold", ["entailment", "not_entailment"])
def test_one_gold_label_is_pointed_out_and_not_contrasted(page, workspace, tmp_path, gold):
    workspace.add_slice("one", where=f"gold = '{gold}'")
    report = workspace.report(tmp_path / "site", ["dep", "graph"], slice="one").parent
    for pattern in ("index.html", "compare-*", "task-QA.html"):
        visit(page, report, pattern)
        said = wording(page)
        assert f"Every labelled pair here is {gold.replace('_', ' ')}," in said
        assert not re.findall(r"labels apart|(?i:in entailed pairs)|\b0 (?:wrongly|entailed)", said)


def test_a_run_of_labels_alone_shows_no_score_or_confidence(page, mixed_report):
    visit(page, mixed_report, "task-*")
    assert not re.findall(r"score|confidence", " ".join(page.locator(".listed").all_inner_texts()))
    assert page.locator("h3", has_text=re.compile("Scores|Calibration")).count() == 0
    ranked = page.locator(".metrics tbody tr").evaluate_all(
        """rows => rows.map(row => [row.cells[0].textContent.trim(),
            [...row.querySelectorAll("[data-title=CWS], [data-title=AP]")].filter(e => e.textContent).length])"""
    )
    assert dict(ranked) == {LABELS_ONLY: 0, "third": 0, SURE: 2, "dep": 2}

    explore(page, mixed_report, system=LABELS_ONLY, sort="high")
    assert listed(page) == [str(n) for n in range(14)]
    assert not re.findall(r"(?i)score|confiden", wording(page) + page.text_content("#query pre"))
    explore(page, mixed_report, system=LABELS_ONLY, pair="0")
    assert page.inner_text(".verdict") == "✓ right"
    assert page.inner_text(".grounds") == "This run gives labels only."
    assert not re.findall(r"\d\.\d", page.inner_text("[aria-pressed=true] small"))


def test_the_most_confident_are_in_their_true_order(page, mixed_report):
    explore(page, mixed_report, system=SURE, sort="confident")
    assert listed(page) == [*map(str, range(12, -1, -1)), "13"]


@pytest.mark.parametrize(
    ("q", "ids", "marks"),
    [
        ("VAN baker", ["3"], ["baker", "baker", "van"]),
        ("pilot  failed ", ["5"], ["pilot", "failed", "failed"]),
        ('"overture bought"', ["2"], ["Overture bought"]),
        ("baker yahoo", [], []),
    ],
)
def test_a_search_finds_the_pairs_with_all_its_words(page, report, stored, q, ids, marks):
    explore(page, report, dataset="sample")
    page.fill("[name=q]", q)
    assert (
        listed(page) == [r["pair_id"] for r in stored.sql(page.text_content("#query pre"))] == ids
    )
    assert page.locator("mark").all_text_contents() == marks


def test_a_report_rebuilt_under_an_open_tab_asks_for_a_reload(page, varied, tmp_path):
    report = varied.report(tmp_path / "site", "dep", "sample").parent
    explore(page, report)
    varied.report(report, "dep", "sample", slice="passive")
    page.get_by_role("link", name="1", exact=True).click()
    page.wait_for_selector("#stale")
    assert page.locator(".drawing").count() == 0
    page.get_by_role("button", name="Reload").click()
    assert "purchased" in page.text_content(".drawing")
