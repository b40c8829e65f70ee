"""The page of `verify`."""

import pytest

from tests.browser.pages import MARKUP
from toolkit import Workspace

ANSWER = f"Engineers found 40 cracks. The council closed the bridge.\n\n{MARKUP} sat."
SOURCE = f"Engineers had found 14 cracks. The council closed the bridge. {MARKUP} sat."


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    file = tmp_path_factory.mktemp("answer") / "answer.html"
    Workspace(file.with_suffix(".duckdb")).verify(ANSWER, SOURCE, html=file)
    return file.as_uri()


def test_a_click_shows_the_passage_with_its_matching_words(page, address):
    page.goto(address)
    assert page.locator(".answer").text_content() == ANSWER
    assert page.locator(".finding:visible").count() == 0
    page.locator(".answer mark").first.click()
    finding = page.locator(".finding:visible")
    assert "the source says 14, not 40" in finding.inner_text()
    assert finding.locator("blockquote mark").all_inner_texts() == ["Engineers", "found", "cracks"]


def test_the_keyboard_opens_and_closes_a_claim(page, address):
    page.goto(address)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.locator(".finding:visible b").inner_text() == "Supported"
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert page.locator(".finding:visible").count() == 0
    assert page.evaluate("document.activeElement.textContent") == "The council closed the bridge."


def test_it_fits_a_phone_in_the_dark(page, address):
    page.set_viewport_size({"width": 320, "height": 600})
    page.emulate_media(color_scheme="dark")
    page.goto(address)
    page.locator(".answer a").last.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"
