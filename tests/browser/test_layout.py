"""All of a page can be read: on a phone, on paper, with long names and in any script."""

import pytest

from tests.browser.pages import LABELS_ONLY, SURE, explore, visit
from toolkit.reporting import pages, pair_page

pytestmark = pytest.mark.slow  # for the time that their fixtures take

PHONE, TABLET, A4 = 360, 970, 718
CLIPPED = """() => [...document.querySelectorAll("body *")].filter(e => {
    if (!e.checkVisibility() || e.closest("pre, select, defs")) return false;
    const {left, right} = e.getBoundingClientRect();
    const isCut = e.scrollWidth > e.clientWidth + 1 && getComputedStyle(e).overflowX !== "visible";
    return e instanceof SVGElement ? e.matches("text") && (left < 0 || right > innerWidth) : isCut || right > innerWidth + 1;
}).map(e => e.outerHTML.slice(0, 120))"""
CENTRES = """words => words.map(word => [...document.querySelectorAll(".word text")]
    .find(e => e.textContent === word).getBoundingClientRect().x)"""


@pytest.mark.parametrize(("media", "width"), [("screen", PHONE), ("screen", TABLET), ("print", A4)])
def test_nothing_is_clipped(page, report, mixed_report, media, width):
    page.emulate_media(media=media)
    page.set_viewport_size({"width": width, "height": 700})
    for path in [report / "index.html", report / "task-QA.html", *mixed_report.glob("*.html")]:
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate(CLIPPED) == [], path.name
    for folder, system in [(mixed_report, SURE), (report, "graph"), (report, "dep")]:
        explore(page, folder, system=system, pair="4")
        page.wait_for_selector(".drawing")
        assert page.evaluate(CLIPPED) == [], system


def test_charts_give_long_names_whole(page, mixed_report):
    for pattern, names in [("index.html", [SURE, LABELS_ONLY]), ("task-*", [SURE])]:
        visit(page, mixed_report, pattern)
        written = "".join(page.locator("svg text").all_text_contents())
        assert [name for name in names if name not in written] == []


def test_print_has_the_folded_parts(page, mixed_report):
    folded = "details:not(.sql) :is(table, article)"
    for pattern in ("task-*", "compare-*"):
        page.goto(min(mixed_report.glob(pattern)).as_uri())
        for media in ("screen", "print"):
            page.emulate_media(media=media)
            shown = page.locator(folded).evaluate_all("all => all.map(e => e.checkVisibility())")
            assert set(shown) == {media == "print"}


def test_on_a_phone_the_verdict_and_its_reasons_come_first(page, report):
    page.set_viewport_size({"width": PHONE, "height": 700})
    explore(page, report, dataset="sample", pair="5", system="graph")
    parts = ["#pair h2", ".objection", ".waterfall", ".cards", ".arcs"]
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    assert tops[1] < 600  # on the first screen
    page.click("[data-system=dep]")
    assert 0 <= round(page.locator("#pair h2").bounding_box()["y"]) < 500


def test_right_to_left_words_are_drawn_in_reading_order(page, judge, tmp_path):
    words = ["דני", "קנה", "New", "York", "ספר", "חדש"]
    sentence = " ".join(words)
    pair_page.write(tmp_path / "pair.html", [judge(sentence, "Google קנתה ספר חדש", system="dep")])
    page.goto((tmp_path / "pair.html").as_uri())
    places = dict(zip(words, page.evaluate(CENTRES, words), strict=True))
    assert sorted(words, key=places.get) == ["חדש", "ספר", "New", "York", "קנה", "דני"]
    directions = "all => all.map(e => getComputedStyle(e).direction)"
    assert page.locator(".side").evaluate_all(directions) == ["rtl", "rtl"]
    # A triplet reads from left to right: head, then dependent.
    triplets = page.locator(".reasons td:has(bdi + bdi)").evaluate_all(
        "all => all.map(td => [...td.children].map(e => e.getBoundingClientRect().x))"
    )
    assert triplets
    assert all(head < dependent for head, dependent in triplets)


def test_names_in_another_script_do_not_turn_a_sentence_round(page, judge, tmp_path):
    words = ["Microsoft", "קנתה", "את", "Activision"]
    pair_page.write(tmp_path / "pair.html", [judge(" ".join(words), "דני met רחל", system="dep")])
    page.goto((tmp_path / "pair.html").as_uri())
    places = dict(zip(words, page.evaluate(CENTRES, words), strict=True))
    assert sorted(words, key=places.get, reverse=True) == words
    assert page.locator(".side").evaluate_all("all => all.map(e => e.dir)") == ["rtl", "ltr"]

    sentences = {
        "Microsoft اشترت Activision.": "rtl",
        "microsoft קנתה את activision": "rtl",
        "Microsoft קנתה את Bank of America": "rtl",
        "Google נסגרה": "rtl",
        "דני אוהב pizza": "rtl",
        "Dana met דני כהן": "ltr",
        "The word שלום means peace.": "ltr",
        "Yahoo Buys Overture": "ltr",
    }
    in_script = page.evaluate("all => all.map(directionOf)", list(sentences))
    in_templates = map(pages.environment().filters["direction"], sentences)
    assert in_script == list(in_templates) == list(sentences.values())
