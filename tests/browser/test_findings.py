"""The report opens with what the audit found, and says what it did not look at."""

import shutil

import duckdb
import pytest

from tests.audit.planted import PAIRS, C, bag, erring
from tests.browser.pages import MARKUP, explore, listed, opened, visit, wording
from toolkit import Workspace
from toolkit.reporting import explorer

pytestmark = pytest.mark.slow  # for the time that their fixtures take

CUED = [row | {"label": C} if "never" in row["hypothesis"] else row for row in PAIRS[:120]]
TRAINING = [
    {"id": MARKUP, "text": CUED[0]["text"], "hypothesis": f"{MARKUP} fell.", "label": C},
    {"id": "b", "text": CUED[1]["hypothesis"], "hypothesis": CUED[1]["text"], "label": C},
]


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """Pairs with a cue word and a leak, a bag of words, and a run that was not audited."""
    workspace = Workspace(tmp_path_factory.mktemp("findings") / "faulty.duckdb")
    workspace.audit(CUED, bag, against=TRAINING, name="d")
    workspace.import_run(erring(0.1, pairs=CUED), "d", as_name="theirs")
    return workspace


@pytest.fixture(scope="module")
def site(faulty):
    return faulty.report(faulty.path.with_name("site")).parent


def test_the_first_screen_says_what_is_wrong_and_what_to_do(page, faulty, site):
    found = list(faulty.sql("from findings"))
    assert {"cue-word", "leakage", "rewrite"} <= {row["kind"] for row in found}
    page.set_viewport_size({"width": 1280, "height": 800})
    visit(page, site, "index.html")
    assert page.locator(".fault .what").all_text_contents() == [row["finding"] for row in found]
    assert page.locator(".fault .advice").all_text_contents() == [
        "What to do: " + row["advice"].replace("`", "") for row in found
    ]
    assert page.locator(".fault .advice").nth(1).bounding_box()["y"] < 800
    for row, shown in zip(found, page.locator(".fault .listed").all(), strict=True):
        best = faulty.sql(row["sql"])[0]
        sides = (best[name] for name in ("text", "hypothesis", "other_text", "other_hypothesis"))
        assert shown.locator("dd").all_text_contents() == list(filter(None, sides))
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_findings_link_opens_exactly_its_pairs(page, faulty, site):
    visit(page, site, "index.html")
    links = page.locator(".fault .all a").evaluate_all("all => all.map(a => a.href)")
    for row, (n, ids, sql) in zip(
        faulty.sql("from findings"), opened(page, site, links), strict=True
    ):
        own = sorted((each["pair_id"] for each in faulty.sql(row["sql"])), key=int)
        assert (n, ids) == (row["n"], own[:50])
        assert [each["pair_id"] for each in faulty.sql(sql)] == own


def test_a_leaked_pair_is_shown_with_its_counterpart(page, faulty, site):
    (leak,) = faulty.sql("from findings where kind = 'leakage'")
    explore(page, site, finding=leak["finding_id"])
    assert leak["finding"] in page.inner_text("#about")
    assert (
        f"In the training set: pair {MARKUP} of" in page.locator(".counterpart").first.inner_text()
    )
    page.locator("#pairs tbody a").first.click()
    assert page.inner_text("#pair .counterpart .hypothesis") == f"{MARKUP} fell."


def test_it_says_what_is_in_order_and_what_was_not_checked(page, faulty, site):
    visit(page, site, "index.html")
    for outcome in ("in order", "not checked"):
        checks = faulty.sql(f"from audit_checks where outcome = '{outcome}'")
        said = page.locator(f".checks.{outcome.replace(' ', '-')} li").all_inner_texts()
        assert len(said) == len(checks) > 0
        assert all(x.startswith(row["question"]) for x, row in zip(said, checks, strict=True))
    assert page.inner_text(".unaudited").startswith("No audit was run of theirs on d.")
    assert page.inner_text(".unaudited code") == "toolkit audit d --system theirs"


def test_without_an_audit_it_says_so_and_names_the_command(page, mixed_report):
    visit(page, mixed_report, "index.html")
    assert page.inner_text("#findings").startswith("No audit was run")
    assert page.inner_text("#findings code").startswith("toolkit audit mixed --system ")


def test_named_systems_and_a_slice_narrow_the_findings(page, faulty, tmp_path, monkeypatch):
    monkeypatch.setattr(explorer, "CAP", 4)
    report = faulty.report(tmp_path / "site", "theirs", slice="unleaked").parent
    visit(page, report, "index.html")
    of_data = [row["finding"] for row in faulty.sql("from findings where system is null")]
    assert page.locator(".fault .what").all_text_contents() == of_data
    assert "None of its pairs is in the slice" in page.inner_text(".fault:has-text('leakage')")
    link = page.locator(".fault:has-text('cue-word') .all a").first
    n = link.inner_text().split()[2]
    link.click()
    page.wait_for_selector("#pairs tbody a")
    assert f"of the {n} pairs asked for are listed" in page.inner_text("#count")
    assert len(faulty.sql(page.text_content("#query pre"))) == int(n)


def test_what_is_outdated_partial_or_truncated_is_marked(page, faulty, tmp_path):
    workspace = Workspace(shutil.copyfile(faulty.path, tmp_path / "changed.duckdb"))
    half = [{"id": row["id"], "prediction": row["label"]} for row in CUED[:60]]
    workspace.import_run(half, "d", as_name="half", partial=True)
    with duckdb.connect(workspace.path) as client:
        client.execute("update _store.predictions set truncated = true where pair_key % 60 = 1")
        client.execute("update _store.runs set outdated_by = 'rules' where system = 'half'")
    report = workspace.report(tmp_path / "site", ["bag", "half"]).parent
    visit(page, report, "index.html")
    assert "§ bag on d had 2 of its pairs truncated" in page.inner_text("#findings .notice")
    assert "in bag§ on d" in page.locator(".fault:has-text('bag')").first.text_content()
    remarks = ["‡ half on d is outdated", "† half on d is partial", "§ half on d had 1 of its"]
    for path in report.glob("*.html"):
        page.goto(path.as_uri())
        said = wording(page)
        assert [each for each in remarks if each not in said] == [], path.name
    explore(page, report, system="bag", against="half")
    assert "‡†§" in page.locator("#pairs [data-title=half]").first.inner_text()

    workspace.annotate("d", 3, gold="neutral" if CUED[2]["label"] == C else C)
    visit(page, workspace.report(report, "bag").parent, "index.html")
    assert "Nothing found" not in wording(page)
    assert "Run toolkit audit again" in page.locator(".checks.outdated").first.inner_text()


def test_an_audit_without_any_run_has_a_report_too(page, tmp_path):
    workspace = Workspace(tmp_path / "bare.duckdb")
    rows = [{"text": row["text"], "hypothesis": row["hypothesis"]} for row in PAIRS[:3] + PAIRS[:1]]
    (twins,) = workspace.audit(rows, name="bare", out=tmp_path / "site")
    visit(page, tmp_path / "site", "index.html")
    assert page.inner_text(".fault .what") == twins["finding"]
    page.click(".fault .all a")
    page.wait_for_selector("#pairs tbody a")
    assert set(listed(page)) == {row["pair_id"] for row in workspace.sql(twins["sql"])}
    page.click("#clear")
    page.wait_for_selector("#count b:text-is('4')")
    shown = workspace.sql(page.text_content("#query pre"))
    assert [row["pair_id"] for row in shown] == listed(page)
    page.locator("#pairs tbody a").first.click()
    page.wait_for_selector("#pair :text('No system here has decided this pair.')")
