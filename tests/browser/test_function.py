"""A function's run, with rationales and pairs without an answer, as a reader meets it."""

import pytest

from tests.browser.pages import explore, listed
from tests.function.answering import RATIONALE, wary
from toolkit.reporting import pair_page

pytestmark = pytest.mark.slow  # for the time that their fixtures take


def test_rationales_are_text_and_no_answer_can_be_found(page, workspace, tmp_path):
    workspace.score(wary)
    report = workspace.report(tmp_path / "site", [wary, "evidence"]).parent

    page.goto((report / "task-QA.html").as_uri())
    assert page.locator(".confusion th").nth(3).text_content() == "Gives no answer"
    assert page.locator(".scroll:has(.confusion)").first.evaluate(
        "e => e.scrollWidth <= e.clientWidth"
    )
    page.locator(".confusion a[href*=no_answer]").click()
    page.wait_for_selector("#pairs tbody a")
    assert listed(page) == ["4"]
    page.locator("#pairs tbody a").click()
    assert page.locator(".rationale").text_content() == "I would rather not say."
    assert page.locator("#pair h2").text_content() == "wary gives no answer"
    assert page.locator(".verdict").text_content() == "✗ wrong"

    explore(page, report, system="wary", label="no_answer")
    assert listed(page) == ["3", "4", "9"]
    shown = page.locator("#query pre").text_content()
    assert [row["pair_id"] for row in workspace.sql(shown)] == ["3", "4", "9"]
    explore(page, report, system="wary", label="not_entailment")
    assert listed(page) == ["2", "6"]

    explore(page, report, system="wary", pair="1")
    assert page.locator(".rationale").text_content() == RATIONALE
    page.locator(".card[data-system=evidence]").click()
    assert page.locator(".rationale, img").count() == 0

    pair_page.write(tmp_path / "pair.html", [workspace.explain("sample", 1, wary)])
    page.goto((tmp_path / "pair.html").as_uri())
    assert page.locator("article .rationale").text_content() == RATIONALE
