"""The page of `verify`, and a set of answers in the report."""

import pytest

from tests.browser.pages import MARKUP, explore
from toolkit import Workspace
from toolkit.reporting import answer_page, pair_page

ANSWER = f"""<think>Perhaps 99.</think>
## The bridge
- 🎉 Engineers found **40** cracks.
- The council closed the [bridge](https://example.org/a).
- The council closed the bridge after the mayor flew to Porto.

| Item | Cost |
|---|---|
| Ferry | $90,000 |

```python
print("<b>")
```
![map](https://example.org/map.png)

{MARKUP} sat."""
SOURCES = [
    {"id": "news.txt", "text": "🎉 Engineers had found 14 cracks. The council closed the bridge."},
    {"id": MARKUP, "text": f"The mayor flew to Porto. The ferry cost $80,000. {MARKUP} sat."},
]
SHIP = "The ferry left Oslo at noon with 40 cars."


def doubts_after(pairs):
    """Supports all, but is unsure of what came after what."""
    chances = [0.45 if "after" in claim else 0.99 for _, claim in pairs]
    return [{"entailment": p, "not_entailment": 1 - p} for p in chances]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    file = tmp_path_factory.mktemp("answer") / "answer.html"
    workspace = Workspace(file.with_suffix(".duckdb"))
    workspace.verify(ANSWER, SOURCES, question=f"And {MARKUP}?", system=doubts_after, html=file)
    return file.as_uri()


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """44 answers, of which `new` has two wrong: `q21`, and the one with markup for its id."""
    workspace = Workspace(tmp_path_factory.mktemp("answers") / "set.duckdb")
    rows = [
        {"id": f"{letter}{n}", "model": model, "question": f"Trip {n}?", "source": SHIP}
        | {"answer": SHIP, "supported": True, "run": {"shift": ("day", MARKUP)[n % 2]}}
        for letter, model in (("p", "old"), ("q", "new"))
        for n in range(22)
    ]
    rows[-1] |= {"answer": "🎉 The ferry left Oslo at noon with **90** cars."}
    rows[-2] |= {"id": MARKUP, "answer": f"{SHIP} The mayor flew to Lisbon.", "supported": False}
    page = workspace.path.with_name("set.html")
    workspace.verify(file=rows, name="trips", by="model", baseline="old", html=page)
    return workspace


@pytest.fixture
def listing(page, checked):
    page.goto(checked.path.with_name("set.html").as_uri())
    return page


def shown(page):
    return [x.removeprefix("Answer ") for x in page.locator("article h2").all_text_contents()]


def test_an_answer_is_rendered_with_its_question_and_marks(page, address):
    page.goto(address)
    assert page.locator(".question").text_content() == f"Question And {MARKUP}?"
    assert (
        page.locator(".answer h3.passed_over, .answer h3 .passed_over").inner_text() == "The bridge"
    )
    assert page.locator(".answer li strong mark").all_inner_texts() == ["40"]
    assert page.locator(".answer td mark").all_inner_texts() == ["$90,000"]
    assert page.locator(".answer > pre .passed_over").inner_text() == 'print("<b>")'
    assert page.locator(".answer details").text_content().endswith("Perhaps 99.</think>")
    assert page.locator(".given pre").text_content() == ANSWER


def test_the_answers_own_html_stays_text(page, address):
    page.goto(address)
    assert "</script><img src=x onerror=alert(1)>" in page.locator(".answer").inner_text()
    assert page.locator("img, .answer a, .answer b").count() == 0


@pytest.mark.slow
def test_labels_differ_by_more_than_colour_as_the_legend_shows(page, address):
    page.goto(address)
    look = """each => [getComputedStyle(each).textDecorationLine, getComputedStyle(each).fontStyle,
        getComputedStyle(each).textDecorationStyle, getComputedStyle(each, "::after").content].join()"""
    legend = {
        label: page.locator(f".legend .{label}").evaluate(look)
        for label in ("supported", "contradicted", "not_found", "unconfirmed", "passed_over")
    }
    assert len(set(legend.values())) == 5
    for label in ("supported.last", "contradicted.last", "unconfirmed.last", "passed_over"):
        own = page.locator(f".answer span.{label}").first.evaluate(look)
        assert own == legend[label.removesuffix(".last")]


def test_a_click_shows_the_passage_with_the_word_that_conflicts(page, address):
    page.goto(address)
    assert page.locator(".finding:visible").count() == 0
    page.locator(".answer mark").first.click()
    finding = page.locator(".finding:visible")
    assert finding.locator(".said").inner_text() == "Engineers found 40 cracks."
    assert "the source says 14, not 40" in finding.inner_text()
    assert finding.locator("figcaption").inner_text() == "news.txt"
    assert finding.locator("blockquote mark").all_inner_texts() == ["14"]
    assert finding.locator("blockquote b").all_inner_texts() == ["Engineers", "found", "cracks"]


@pytest.mark.slow
def test_each_document_has_a_quotation_of_its_own(page, address):
    page.goto(address)
    page.locator(".answer .unconfirmed").first.click()
    passages = page.locator(".finding:visible figure").all()
    assert [each.locator("> *").all_text_contents() for each in passages] == [
        ["news.txt", "The council closed the bridge."],
        [MARKUP, "The mayor flew to Porto."],
    ]


def test_the_keyboard_opens_a_claim_and_escape_closes_it(page, address):
    page.goto(address)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.locator(".finding:visible header b").inner_text() == "Supported"
    page.keyboard.press("Escape")
    assert page.locator(".finding:visible").count() == 0
    assert page.evaluate("document.activeElement.textContent") == "The council closed the "


@pytest.mark.slow
def test_it_fits_a_phone_in_the_dark(page, address, checked):
    page.set_viewport_size({"width": 320, "height": 600})
    page.emulate_media(color_scheme="dark")
    for each in (address, checked.path.with_name("set.html").as_uri()):
        page.goto(each)
        claim = page.locator("[data-claim]").last
        claim.click()
        assert claim.bounding_box()["y"] < page.locator(".finding:visible").bounding_box()["y"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"


@pytest.mark.slow
def test_the_marks_need_no_script(browser, address):
    tab = browser.new_page(java_script_enabled=False, offline=True)
    tab.goto(address)
    assert tab.locator(".answer mark").first.inner_text() == "40"
    tab.close()


def test_a_set_opens_with_its_generators_and_its_worst_answers(listing):
    new, old = (row.locator("> *").all_inner_texts() for row in listing.locator("tbody tr").all())
    assert (new[:2], new[2].split()[0], old[:2]) == (["new", "22"], "90.9%", ["old", "22"])
    assert new[-1] == "-9.1 points\n22 paired, p = 0.500"
    assert shown(listing)[:3] == ["q21", MARKUP, "p0"]
    fields = listing.locator("article").first.locator(".fields li").all_text_contents()
    assert sorted(fields) == ["model new", f"run.shift {MARKUP}"]


def test_only_a_page_of_answers_is_drawn(listing):
    assert len(shown(listing)) == 20
    listing.goto(listing.url + "#page=2")
    listing.get_by_text("Page 2 of 3").wait_for()
    listing.get_by_text("Next →").click()
    listing.get_by_text("Page 3 of 3").wait_for()
    assert shown(listing) == ["q16", "q17", "q18", "q19"]


@pytest.mark.slow
def test_a_set_is_filtered(listing):
    listing.locator("#rates a").first.click()
    listing.get_by_text("22 of 44 answers").wait_for()
    listing.select_option("[name=verdict]", label="With a flagged claim")
    assert shown(listing) == ["q21", MARKUP]
    listing.select_option("[name='field.run.shift']", label="day")
    assert shown(listing) == [MARKUP]
    listing.get_by_text("Clear the filters").click()
    listing.get_by_text("44 of 44 answers").wait_for()
    listing.fill("[name=q]", "LISBON")
    assert shown(listing) == [MARKUP]
    listing.fill("[name=q]", "")
    listing.select_option("[name=verdict]", label="At odds with the gold label")
    assert shown(listing) == ["q21"]


@pytest.mark.slow
def test_a_link_opens_one_answer(listing):
    link = listing.locator("article h2 a").nth(1).evaluate("each => each.href")
    listing.goto("about:blank")
    listing.goto(link)
    assert shown(listing) == [MARKUP]
    assert not listing.locator("#rates").is_visible()
    listing.get_by_text("Back to the list").click()
    listing.locator("#rates").wait_for()


@pytest.mark.slow
def test_the_report_links_to_the_set_and_shows_a_pairs_claims(page, checked, monkeypatch):
    monkeypatch.setattr(answer_page, "CAP", 5)
    index = checked.report(checked.path.with_name("report"))
    page.goto(index.as_uri())
    page.get_by_role("link", name="Checked answers").first.click()
    assert "the worst 5 of the 44" in page.locator("#cap").inner_text()
    assert page.locator("#rates tbody th").all_inner_texts() == ["new", "old"]  # with no --by
    explore(page, index.parent, pair="q21")
    page.wait_for_selector(".finding")
    assert page.locator(".finding mark").all_inner_texts() == ["90", "40"]
    assert "asserts nothing" not in page.locator("#pair").inner_text()


@pytest.mark.slow
def test_explain_has_the_claims_with_their_marks_and_passages(page, checked):
    explanation = checked.explain("trips", "q21")
    (claim,) = explanation.evidence["claims"]
    assert (claim["label"], claim["marked"]) == ("contradicted", "90")
    assert claim["passage"].endswith(f": {SHIP}")
    page.set_content(pair_page.render([explanation]))
    assert page.locator(".finding mark").all_inner_texts() == ["90", "40"]
