"""A three-way model that was probed, examined and overruled, beside other systems."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.browser.pages import MARKUP, explore, listed, opened, visit, wording
from tests.questioning.subjects import SHOP, wary
from toolkit import Workspace
from toolkit.reporting import explorer

pytestmark = pytest.mark.slow  # for the time that their fixtures take

E, N, C = "entailment", "neutral", "contradiction"
OTHERS = [
    (MARKUP, f"It is old {MARKUP}.", "It is.", E),
    ("swapped", "The lawyer hired the pilot.", "The pilot hired the lawyer.", N),
    ("denied", "The shop is open.", "The shop is not open.", C),
    ("cold", "The soup is hot.", "The soup is cold.", C),
    ("late", "The train left.", "The train left late.", N),
]
PAIRS = [
    row | {"task": "AB"[n % 2], "logic": ["a; b", "b", ""][n % 3]}
    for n, row in enumerate(
        SHOP + [dict(zip(("id", "text", "hypothesis", "label"), x, strict=True)) for x in OTHERS]
    )
]


def model(pairs):
    """A bag of words, which takes any further word for a contradiction."""
    bags = ([set(re.findall(r"\w+", side.lower())) for side in pair] for pair in pairs)
    return [E if h <= t else N if "some" in h else C for t, h in bags]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("questions") / "shop.duckdb")
    workspace.build_db(PAIRS, name="shop", systems="dep")
    workspace.probe("shop", [model, wary])
    workspace.why("shop", ["van", MARKUP], system=wary)
    workspace.score("hybrid", "shop", over="model")
    workspace.add_slice("first", where="dataset = 'shop' and position <= 2")
    return workspace


@pytest.fixture(scope="module")
def questioned(shop):
    return shop.report(shop.path.with_name("report"), ["model", "wary", "hybrid"]).parent


def counted_links(page, report):
    """The links of all pages that say how many pairs they open."""
    links = set()
    for path in report.glob("*.html"):
        page.goto(path.as_uri())
        links.update(page.evaluate("[...document.links].map(link => link.href)"))
    asked = {link: dict(parse_qsl(urlsplit(link).fragment)) for link in sorted(links)}
    return {link: filters for link, filters in asked.items() if "of" in filters}


def test_every_count_opens_as_many_pairs_and_their_sql_gives_the_same(page, shop, questioned):
    links, shapes = counted_links(page, questioned), {}
    for filters, (n, ids, sql) in zip(
        links.values(), opened(page, questioned, list(links)), strict=True
    ):
        assert n == int(filters["of"]), filters
        shapes[*sorted(filters), filters.get("outcome")] = ids, sql
    keys = {key for shape in shapes for key in shape}
    assert keys >= {"against", "fixed", "broken", "changed", "field", "gold", "slice", "task"}
    assert keys >= {"error", "rewrite", "failed", "overruled", "examined"}
    for ids, sql in shapes.values():
        assert [row["pair_id"] for row in shop.sql(sql)][:50] == ids, sql


def test_errors_are_counted_as_their_figure_counts_them(page, varied, mixed_report):
    """`mixed` has a gold not_entailment, so contradiction for neutral is no error there."""
    visit(page, mixed_report, "task-*")
    cell = page.locator(".confusion:has(caption:text-is('third')) tr:has(th:text-is('neutral'))")
    assert cell.locator("td").last.text_content() == "2 right on two classes"
    (row,) = varied.eval("third", "mixed")
    explore(page, mixed_report, system="third", outcome="correct")
    assert len(listed(page)) == round(row["accuracy"] * row["n"]) == 8
    assert [each["pair_id"] for each in varied.sql(page.text_content("#query pre"))] == listed(page)
    assert "counted on two" in page.inner_text("#about")


def test_rewrites_are_tests_and_no_dataset(page, shop, questioned):
    visit(page, questioned, "index.html")
    assert "shop_rewrites" not in wording(page)
    rates = {row["kind"]: row for row in shop.probe("shop", model)}
    rows = page.locator(".failing tr").all_inner_texts()
    assert rows
    for kind, *words in map(str.split, rows):
        assert words[-3:] == [str(rates[kind]["failures"]), "of", str(rates[kind]["n"])]
    assert sorted(path.name for path in questioned.glob("task-*")) == ["task-A.html", "task-B.html"]
    explore(page, questioned, dataset="shop_rewrites")
    assert "pairs of shop that were rewritten" in page.inner_text("#about")
    assert page.inner_text("#remarks") == ""  # a model is whole with the rewrites that count


def test_a_failure_rate_leads_to_examples_with_their_changes_marked(page, questioned):
    visit(page, questioned, "index.html")
    page.get_by_role("link", name="Behavioural tests", exact=True).click()
    cell = page.locator(".probes tr", has_text="condition").locator("td[data-title=model]")
    assert cell.inner_text().split() == ["100.0%", "43.9%\N{EN DASH}100.0%", "3", "of", "3"]
    cell.get_by_role("link", name="100.0%").click()
    example = page.locator(".listed:target")
    assert example.is_visible()
    assert example.locator("ins").first.inner_text() == "If the"
    example.get_by_role("link", name="Rewrite").click()
    assert page.locator("#pair dd.side").first.inner_text().startswith("If the")


def test_a_kinds_third_example_leads_to_its_parent_and_back(page, questioned):
    visit(page, questioned, "probes.html")
    cell = page.locator(".probes tr", has_text="condition").locator("td[data-title=model]")
    cell.get_by_role("link", name="3", exact=True).click()
    page.locator("#pairs tbody a").nth(2).click()
    rewrite = page.inner_text("#pair h1").split()[1]
    page.click(".parent a")
    page.wait_for_selector("#pair h1:has-text('Pair thanks shop')")
    assert page.inner_text("#pair h2") == "Why model says entailment"
    page.click(".rewrites a")
    page.wait_for_selector("#pairs tbody a")
    assert rewrite in listed(page)
    assert all(
        "of pair thanks" in each for each in page.locator("#pairs tbody th").all_inner_texts()
    )


def test_the_form_finds_overruled_and_examined_pairs(page, shop, questioned):
    explore(page, questioned)
    page.select_option("[name=overruled]", label="For any reason")
    assert "swapped" in listed(page)
    assert set(listed(page)) == {row["pair_id"] for row in shop.sql("from overrulings")}
    page.click("#clear")
    page.select_option("[name=examined]", label="An edit changed the verdict")
    assert listed(page) == ["van", MARKUP]
    page.select_option("[name=system]", label="model")
    assert listed(page) == []


def test_a_capped_explorer_keeps_what_the_pages_lead_to(page, shop, tmp_path, monkeypatch):
    monkeypatch.setattr(explorer, "CAP", 8)
    report = shop.report(tmp_path / "site", ["hybrid", "wary"]).parent
    for state, pair in [({"overruled": "any"}, "swapped"), ({"examined": "any"}, "van")]:
        explore(page, report, **state)
        assert pair in listed(page)


def test_a_comparison_shows_both_verdicts(page, shop, questioned):
    visit(page, questioned, "compare-model-hybrid-*")
    first = shop.compare("model", "hybrid", "shop", pairs=True)[0]
    assert page.locator(".listed .verdicts").first.inner_text().splitlines() == [
        f"✓ hybrid says {first['label_b']}",
        f"✗ model says {first['label_a']}",
    ]
    figures = page.locator(".figures td:not(.derived)")
    without_pairs = figures.filter(has_not=page.locator("a")).all_text_contents()
    assert set(without_pairs) <= {"0", "1.000", "+0.000"}
    page.locator("td[data-title=Fixes] a").first.click()
    page.wait_for_selector("#pairs tbody a")
    row = page.locator("#pairs tbody tr").first
    assert "✓ right" in row.locator("[data-title=hybrid]").inner_text()
    assert "✗ wrong" in row.locator("[data-title=model]").inner_text()


def test_on_a_slice_only_the_rewrites_of_its_pairs_count(page, shop, tmp_path):
    report = shop.report(tmp_path / "site", "model", slice="first").parent
    own = shop.sql("select pair_id from rewrites where parent_pair_id in ('van', 'goat')")
    visit(page, report, "probes.html")
    assert f"{len(own)} rewrites of 2 pairs" in page.inner_text("h2")
    explore(page, report, rewrite="any")
    assert set(listed(page)) == {row["pair_id"] for row in own}
    assert [row["pair_id"] for row in shop.sql(page.text_content("#query pre"))] == listed(page)


def test_the_pages_fit_a_phone(page, questioned):
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ("index.html", "probes.html"):
        visit(page, questioned, name)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    explore(page, questioned, system="model", against="hybrid")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("pair", ["van", MARKUP])
def test_the_explorer_shows_flips_and_shades_words(page, questioned, pair):
    explore(page, questioned, dataset="shop", system="wary", pair=pair)
    found = page.locator(".what-ifs")
    assert {"“old”", "text"} <= set(found.locator("tbody tr").first.inner_text().split())
    assert "old" in found.locator("dd .effect.for").all_inner_texts()
    page.locator(".card[data-system=model]").click()
    assert found.count() == 0
