"""The page of behavioural tests, and what the explorer shows of `why`."""

import pytest

from tests.browser.pages import MARKUP, explore
from tests.questioning.subjects import SHOP, wary
from toolkit import Workspace


@pytest.fixture(scope="module")
def questioned(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("questions") / "shop.duckdb")
    odd = {
        "id": MARKUP,
        "text": f"It is old {MARKUP}.",
        "hypothesis": "It is.",
        "label": "entailment",
    }
    workspace.build_db([*SHOP, odd], name="shop", systems="always-true")
    workspace.probe("shop", ["always-true", wary])
    workspace.why("shop", ["van", MARKUP], system=wary)
    return workspace.report(workspace.path.with_name("report"), ["wary", "always-true"]).parent


def test_a_failure_rate_leads_to_examples_with_their_changes_marked(page, questioned):
    page.goto((questioned / "index.html").as_uri())
    page.get_by_role("link", name="Behavioural tests").click()
    cell = page.locator(".probes tr", has_text="condition").locator("td[data-title=always-true]")
    assert cell.inner_text().split() == ["100.0%", "51.0%\N{EN DASH}100.0%", "4", "of", "4"]
    cell.get_by_role("link").click()
    example = page.locator(".listed:target")
    assert example.is_visible()
    assert example.locator("ins").first.inner_text() == "If the"
    example.get_by_role("link").click()
    assert page.locator("#pair dd.side").first.inner_text().startswith("If the")


def test_the_page_fits_a_phone(page, questioned):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((questioned / "probes.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("pair", ["van", MARKUP])
def test_the_explorer_shows_flips_and_shades_words(page, questioned, pair):
    explore(page, questioned, dataset="shop", system="wary", pair=pair)
    found = page.locator(".what-ifs")
    assert found.locator("tbody tr").first.inner_text().split()[:3] == ["delete", "“old”", "text"]
    assert "old" in found.locator("dd .effect.for").all_inner_texts()
    page.locator(".card[data-system=always-true]").click()
    assert found.count() == 0
