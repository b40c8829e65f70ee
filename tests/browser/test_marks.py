"""A reader marks pairs in the explorer, and saves them for `toolkit annotate`."""

import json
import shutil
from pathlib import Path

import pytest

from tests.browser.pages import MARKUP, explore, listed
from tests.pairs import SAMPLE, write_rte
from toolkit import ToolkitError, Workspace

pytestmark = pytest.mark.slow  # for the time that their fixtures take

NOTE = f"{MARKUP}\nnaïve \u2028 שלום jk/m"


@pytest.fixture
def own_report(report, tmp_path):
    """A copy, since the browser keeps marks by the page's address."""
    return shutil.copytree(report, tmp_path / "site")


def press(page, name):
    page.get_by_role("button", name=name).click()


def save(page):
    with page.expect_download() as download:
        press(page, "Save annotations.jsonl")
    assert download.value.suggested_filename == "annotations.jsonl"
    return shutil.copyfile(download.value.path(), Path("annotations.jsonl"))


def saved(page):
    """The file's marks, without what their reader saw."""
    rows = [json.loads(line) for line in save(page).read_text(encoding="utf-8").splitlines()]
    return [{key: row[key] for key in row if not key.startswith("seen_")} for row in rows]


def store(page, workspace):
    workspace.annotate("sample", file=save(page))
    return [(row["pair_id"], row["gold"], row["note"]) for row in workspace.annotate("sample")]


def rewrite(page, workspace, **options):
    workspace.report("site", "dep", **options)
    page.reload()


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
    assert (
        f"Your mark: corrected to contradiction; note: {NOTE}"
        in page.locator(".mark").all_text_contents()
    )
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


def test_what_is_stored_is_shown_and_can_be_withdrawn(page, workspace, tmp_path):
    workspace.annotate("sample", 2, gold="entailment", note=f"{NOTE}\r\nEnd")
    workspace.annotate("sample", 3, note="Odd")
    report = workspace.report(tmp_path / "site", "dep").parent
    explore(page, report)
    page.get_by_role("link", name="2 pairs have a stored correction or note").click()
    page.wait_for_selector("#count:has-text('2 of')")
    assert listed(page) == [
        row["pair_id"] for row in workspace.sql(page.text_content("#query pre"))
    ]
    assert "corrected from not entailment" in page.inner_text("#pairs tbody tr")
    assert page.locator("img").count() == 0
    explore(page, report, pair="2")
    assert page.input_value("[name=correction]") == "entailment"
    press(page, "Withdraw the correction")
    explore(page, report, pair="3")
    press(page, "Withdraw the note")
    assert store(page, workspace) == store(page, workspace) == [("2", None, f"{NOTE}\r\nEnd")]
    rewrite(page, workspace)
    explore(page, report)
    assert page.is_hidden("#marked")


@pytest.mark.parametrize("is_from_0_2", [False, True])
@pytest.mark.parametrize(("choice", "kept"), [("Keep my mark", "Mine"), ("Drop my mark", "Theirs")])
def test_a_mark_that_another_has_overtaken_waits_for_its_reader(
    page, workspace, tmp_path, choice, kept, is_from_0_2
):
    report = workspace.report(tmp_path / "site", "dep").parent
    for pair in "12":
        explore(page, report, pair=pair)
        page.fill("[name=note]", "Mine")
    if is_from_0_2:
        page.evaluate("""Object.keys(localStorage).filter(key => key.includes(location.pathname))
            .forEach(key => localStorage[key] = '{"gold":null,"note":"Mine"}')""")
    workspace.annotate("sample", 2, gold="entailment", note="Theirs")
    for _ in ("on the older report", "on the newer one"):
        with pytest.raises(ToolkitError, match=r"pair 2: .* 'Theirs'"):
            store(page, workspace)
        rewrite(page, workspace)
    assert "changed in the database" in page.inner_text(".marking")
    press(page, choice)
    assert store(page, workspace) == [("1", None, "Mine"), ("2", "entailment", kept)]


def test_a_report_on_a_slice_keeps_to_its_own_notes_and_the_datasets_labels(page, stored, tmp_path):
    workspace = Workspace(shutil.copyfile(stored.path, tmp_path / "own.duckdb"))
    workspace.annotate("odd", 1, note="Private")
    workspace.add_slice("one", ids=["2"], dataset="odd")
    report = workspace.report(tmp_path / "site", "dep", "odd", slice="one").parent
    assert not any("Private" in path.read_text(encoding="utf-8") for path in report.iterdir())
    explore(page, report, pair="2")
    page.wait_for_selector(".marking")
    options = page.locator("[name=correction] option").all_text_contents()
    assert options == ["No correction", "neutral", "contradiction"]


def test_a_partial_run_is_marked_in_the_list_and_on_a_pair(page, workspace, tmp_path):
    workspace.import_run([{"id": "1", "prediction": "yes"}], "sample", as_name="few", partial=True)
    report = workspace.report(tmp_path / "site", ["few", "dep"]).parent
    explore(page, report, system="few")
    assert "† few on sample is partial" in page.inner_text("#remarks")
    assert "†" in page.inner_text("#pairs [data-title=Decision]")
    explore(page, report, pair="1")
    assert "†" in page.inner_text(".card[data-system=few]")
    assert "† few on sample is partial" in page.inner_text("#pair .remarks")


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(page, own_report):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('off'); }})"
    )
    explore(page, own_report, dataset="sample", pair="1")
    page.fill("[name=note]", "Mine")
    assert "will not keep your marks" in page.inner_text(".marking")
    assert saved(page) == [sample_row(1, None, "Mine")]
