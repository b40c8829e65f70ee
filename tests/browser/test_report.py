"""The report and the page of one pair, as a reader meets them."""

from urllib.parse import parse_qsl, urlsplit
from urllib.request import url2pathname

import pytest

from tests.browser.pages import MARKUP, bars, explore, listed
from toolkit.reporting import explorer, pair_page

pytestmark = pytest.mark.slow  # for the time that their fixtures take

IS_TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def test_every_page_fits_a_phone_and_has_no_dead_link(page, report):
    page.set_viewport_size({"width": 375, "height": 700})
    links, anchors, too_wide = set(), {}, []
    for path in report.glob("*.html"):
        page.goto(path.as_uri())
        links.update(page.evaluate("[...document.links].map(link => link.href)"))
        anchors[str(path)] = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
        assert page.locator("img").count() == 0
        too_wide += [path.name] * page.evaluate(IS_TOO_WIDE)
    assert too_wide == []

    states = []
    for link in map(urlsplit, links):
        ids = anchors[url2pathname(link.path)]
        if link.path.endswith("/pairs.html"):
            states += [link.fragment] * ("pair" in dict(parse_qsl(link.fragment)))
        else:
            assert link.fragment in ["", *ids]
    explore(page, report)
    drawn = """states => states.filter(state => {
        history.replaceState(null, "", "#" + state);
        dispatchEvent(new HashChangeEvent("hashchange"));
        return document.querySelector("#pair").textContent.includes("does not list");
    })"""
    assert states
    assert page.evaluate(drawn, [*states, "pair=absent"]) == ["pair=absent"]


def test_filter_open_a_pair_and_come_back(page, report):
    page.goto((report / "index.html").as_uri())
    page.get_by_role("link", name="Pairs", exact=True).click()
    for name, choice in {"dataset": "sample", "system": "always-true", "outcome": "Wrong"}.items():
        page.select_option(f"[name={name}]", label=choice)
    assert listed(page) == ["2", "3", "5"]
    page.fill("[name=q]", "BAKER")
    page.reload()
    assert listed(page) == ["3"]

    page.click("#pairs tbody a")
    page.click("[data-system=dep]")
    assert page.inner_text("#pair h2") == "Why dep says not entailment"
    assert "obj(sell, van)\t✗ missing" in page.inner_text(".reasons")
    assert page.locator(".drawing .link").count() == 2
    page.go_back()
    page.wait_for_selector("#pairs")
    assert listed(page) == ["3"]


def test_the_keyboard_is_enough(page, report):
    explore(page, report, dataset="sample")
    page.keyboard.press("/")
    page.keyboard.type("yahoo")
    for key in ("Enter", "j", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector("#pair h1:has-text('Pair 2')")
    page.keyboard.press("k")
    page.wait_for_selector("#pair h1:has-text('Pair 1')")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text("#pair h2") == "Why dep says entailment"
    page.keyboard.press("Escape")
    assert page.wait_for_selector("#pairs a:focus").inner_text() == "1"


def test_the_sql_shown_gives_the_pairs_listed(page, report, stored):
    for state, n in [
        ({}, 12),
        ({"task": ""}, 2),
        ({"task": MARKUP, "system": MARKUP, "q": MARKUP, "outcome": "error"}, 1),
        ({"dataset": "odd", "gold": "not_entailment", "sort": "hardest"}, 2),
        ({"system": MARKUP, "label": "not_entailment"}, 1),
        ({"system": "graph", "sort": "low"}, 12),
        ({"slice": "passive", "system": "dep", "sort": "confident"}, 2),
        ({"outcome": "unlabelled"}, 1),
        ({"system": "absent"}, 0),
    ]:
        explore(page, report, **state)
        ids = [row["pair_id"] for row in stored.sql(page.text_content("#query pre"))]
        assert (listed(page), len(ids)) == (ids, n), state


def test_numbers_equal_those_of_eval(page, report, stored):
    metrics = stored.eval()
    page.goto((report / "index.html").as_uri())
    rows = page.locator(".metrics tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
    )
    assert {each["dataset"] for each in metrics} == {"sample", "odd"}
    assert sorted((row[0], row[1], row[2], row[4]) for row in rows) == sorted(
        (
            *(each["system"], str(each["n"]), f"{each['accuracy']:.3f}"),
            "" if each["system"] == MARKUP else f"{each['cws']:.3f}",  # it has labels only
        )
        for each in stored.eval(two_way=True)  # since some of them are two-way
    )
    for each in metrics:
        explore(page, report, dataset=each["dataset"], system=each["system"], outcome="correct")
        assert int(page.inner_text("#count b")) == round(each["accuracy"] * each["n"])


def test_the_dataset_with_the_users_run_comes_first(page, report):
    page.goto((report / "index.html").as_uri())
    assert page.locator("h2").all_inner_texts()[:2] == ["odd 3 pairs", "sample 9 pairs"]


def test_markup_shows_as_text(page, report):
    explore(page, report, pair=MARKUP, system=MARKUP)
    assert page.inner_text("#pair h2") == f"Why {MARKUP} says entailment"
    assert page.text_content("#pair h1") == f"Pair {MARKUP} odd · {MARKUP}"
    assert page.locator(".side").all_text_contents() == [f"The cat sat. {MARKUP}", f"{MARKUP} sat."]
    page.goto((report / "index.html").as_uri())
    assert MARKUP in page.inner_text("main")


def test_every_waterfall_adds_up_to_its_score(page, report, stored):
    decisions = list(
        stored.sql("select dataset, pair_id, system, score, confidence, basis from predictions")
    )
    explore(page, report, pair="1")
    page.wait_for_selector(".waterfall")
    drawn = page.evaluate(
        """decisions => decisions.map(({dataset, pair_id, system}) => {
            history.replaceState(null, "", "#" + new URLSearchParams({dataset, pair: pair_id, system}));
            dispatchEvent(new HashChangeEvent("hashchange"));
            return [...document.querySelector(".waterfall")?.rows ?? []].map(row => +row.dataset.value);
        })""",
        decisions,
    )
    assert {"checks", "lemmas", "constant"} <= {each["basis"] for each in decisions}
    for each, rows in zip(decisions, drawn, strict=True):
        if each["basis"] == "import" and each["confidence"] is None and each["score"] in (0, 1):
            assert rows == [], each  # a run of labels alone has no score to draw
        else:
            *steps, total = rows
            assert [sum(steps), total] == pytest.approx([each["score"]] * 2, abs=1e-4), each


def test_a_capped_list_says_so_and_keeps_the_errors(page, stored, tmp_path, monkeypatch):
    monkeypatch.setattr(explorer, "CAP", 2)
    monkeypatch.setattr(explorer, "_PIECE", 1)
    folder = stored.report(tmp_path / "capped", "always-false", "sample").parent
    explore(page, folder, outcome="error")
    assert "2 of the 9 pairs" in page.inner_text("#cap")
    assert listed(page) == ["1", "4"]
    explore(page, folder, pair="4")
    assert "Lisbon" in page.text_content(".drawing")
    explore(page, folder, pair="2")
    assert "toolkit explain sample 2 --html" in page.inner_text("#pair")


def test_without_javascript_the_explorer_points_to_the_static_pages(browser, report):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto((report / "pairs.html").as_uri())
        page.click("noscript a")
        page.wait_for_selector("#runs")  # or the last table is the last that has loaded
        assert "always-true" in page.locator(".metrics").last.inner_text()


def test_an_explanation_is_one_page_with_every_verdict(page, stored, tmp_path):
    explanation = stored.explain("odd", MARKUP, "graph")
    pair_page.write(tmp_path / "pair.html", [explanation, stored.explain("odd", MARKUP, "dep")])
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((tmp_path / "pair.html").as_uri())
    assert sum(bars(page)[0]) == pytest.approx(explanation.score, abs=1e-4)
    assert page.locator(".card b").all_text_contents() == ["dep", "graph", "evidence", MARKUP]
    assert not page.evaluate(IS_TOO_WIDE)


def test_a_notebook_draws_an_explanation(page, stored, tmp_path):
    explanation = stored.explain("odd", 1, "evidence")
    (tmp_path / "notebook.html").write_text(
        f'<meta charset="utf-8">{explanation._repr_html_()}', encoding="utf-8"
    )
    page.goto((tmp_path / "notebook.html").as_uri())
    frame = page.frames[1]
    assert sum(bars(frame)[0]) == pytest.approx(explanation.score, abs=1e-4)
    assert "Veto" in frame.locator(".objection").first.inner_text()


def test_a_report_on_a_slice_lists_only_its_pairs(page, stored, tmp_path):
    folder = stored.report(tmp_path / "sliced", "dep", slice="several-sentences").parent
    explore(page, folder)
    rows = stored.sql(page.text_content("#query pre"))
    assert listed(page) == [row["pair_id"] for row in rows] == ["7", MARKUP]
