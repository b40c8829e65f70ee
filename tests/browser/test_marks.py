"""A reader marks pairs in the explorer, and saves them for `toolkit annotate`."""

import json
import shutil

import pytest

from tests.browser.pages import MARKUP, explore, listed
from tests.pairs import SAMPLE, write_rte

NOTE = f"{MARKUP}\nnaïve \u2028 שלום jk/m"


@pytest.fixture
def own_report(report, tmp_path):
    """A copy, since the browser keeps marks by the page's address."""
    return shutil.copytree(report, tmp_path / "site")


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save annotations.jsonl").click()
    assert download.value.suggested_filename == "annotations.jsonl"
    lines = download.value.path().read_bytes().decode("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def sample_row(number, gold, note):
    pair_id, _, text, hypothesis, _ = SAMPLE[number - 1]
    pair = {"dataset": "sample", "pair_id": pair_id, "text": text, "hypothesis": hypothesis}
    return pair | {"gold": gold, "note": note}


def test_marks_survive_a_reload_and_are_saved_as_json_lines(page, own_report, report, stored):
    explore(page, own_report, dataset="sample", pair="2")
    options = page.locator("[name=correction] option")
    options.first.wait_for(state="attached")
    assert options.all_text_contents() == ["No correction", "entailment"]
    page.select_option("[name=correction]", "entailment")
    explore(page, own_report, dataset="sample", pair="1")
    page.keyboard.press("m")
    page.keyboard.type("jk")
    assert page.input_value("[name=note]") == "jk"
    page.fill("[name=note]", "  ")
    explore(page, own_report, dataset="odd", pair=MARKUP)
    page.select_option("[name=correction]", "contradiction")
    page.fill("[name=note]", NOTE)
    explore(page, own_report, dataset="odd", pair="2")
    page.fill("[name=note]", "Unsure")

    page.reload()
    assert page.input_value("[name=note]") == "Unsure"
    odd = {"dataset": "odd", "text": f"The cat sat. {MARKUP}", "hypothesis": f"{MARKUP} sat."}
    assert saved(page) == [
        odd | {"pair_id": MARKUP, "gold": "contradiction", "note": NOTE},
        sample_row(1, None, "Unsure") | {"dataset": "odd", "pair_id": "2"},
        sample_row(2, "entailment", None),
    ]

    explore(page, own_report)
    page.get_by_role("link", name="3 marked pairs").click()
    page.wait_for_selector("#count:has-text('3 of')")
    assert listed(page) == [row["pair_id"] for row in stored.sql(page.text_content("#query pre"))]
    assert f"Corrected to contradiction: {NOTE}" in page.locator(".mark").all_text_contents()
    assert page.locator("img").count() == 0
    explore(page, report)
    assert page.is_hidden("#marked")


def test_a_mark_never_moves_to_other_sentences_and_is_not_lost(page, workspace, tmp_path):
    report = workspace.report(tmp_path / "site", "dep").parent
    explore(page, report, pair="1")
    page.fill("[name=note]", "Mine")
    swapped = [("1", *SAMPLE[2][1:])]
    workspace.build_db(write_rte(tmp_path / "sample.xml", swapped), systems="dep", replace=True)
    workspace.report(report, "dep")
    page.reload()
    assert page.input_value("[name=note]") == ""
    explore(page, report)
    assert "no longer lists 1" in page.inner_text("#marked")
    assert saved(page) == [sample_row(1, None, "Mine")]
    page.evaluate("window.confirm = () => true")
    page.get_by_role("button", name="Remove the unlisted marks").click()
    page.reload()
    assert page.is_hidden("#marked")


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(page, own_report):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('off'); }})"
    )
    explore(page, own_report, dataset="sample", pair="1")
    page.fill("[name=note]", "Mine")
    assert "will not keep your marks" in page.inner_text(".marking")
    assert saved(page) == [sample_row(1, None, "Mine")]
