"""The report's overview, application and comparison pages."""

import re
import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.pairs import SAMPLE, write_rte
from tests.reporting.markup import cards, cells, read_site, tables, text
from toolkit import ToolkitError, Workspace
from toolkit.readers import sources
from toolkit.reporting import applications, scope
from toolkit.reporting.site import page_name

pytestmark = pytest.mark.slow  # for the time that their fixtures take

MEASURES = ("cws", "average_precision", "precision", "recall", "f1")
MARKUP = '_</title><em>"A & B\'s"</em> $\\x$'
THREE_WAY = ("entailment", "neutral", "contradiction")
MINUS = "\N{MINUS SIGN}"


def figure(value):
    return "" if value is None else f"{value:.3f}"


def metric_cells(row):
    interval = f"{row['accuracy_low']:.3f}\N{EN DASH}{row['accuracy_high']:.3f}"
    first = [row["system"], str(row["n"]), figure(row["accuracy"]), interval]
    return first + [figure(row[name]) for name in MEASURES]


def filters(link):
    return dict(parse_qsl(link.get("href").partition("#")[2], keep_blank_values=True))


@pytest.fixture(scope="module")
def site(sample, tmp_path_factory):
    systems = ["dep", "graph", "evidence", "always-true"]
    return read_site(sample.report(tmp_path_factory.mktemp("site"), systems))


@pytest.fixture(scope="module")
def odd(sample, tmp_path_factory):
    """Three labels and odd tasks; a system trained on them, and a partial import without flaw."""
    workspace = Workspace(shutil.copyfile(sample.path, tmp_path_factory.mktemp("odd") / "o.duckdb"))
    rows = [
        {
            "id": str(n),
            "task": MARKUP if n % 2 else None,
            "text": f"Ann sold {n} vans. {MARKUP}",
            "hypothesis": "Bo left." if n % 3 else "Ann sold vans.",
            "label": THREE_WAY[n % 3],
        }
        for n in range(30)
    ]
    workspace.build_db(rows, name="odd", systems="always-true")
    workspace.score("dep", "odd", threshold=0.99, synonyms=False, as_name=MARKUP)
    workspace.train("bow", "odd", as_name="mine")
    workspace.score("mine", "odd")
    run = [{"id": row["id"], "pred": row["label"]} for row in rows[:18]]
    workspace.import_run(run, "odd", as_name="theirs", partial=True)
    workspace.add_slice("it's early", where="position <= 20")
    return workspace


@pytest.fixture(scope="module")
def odd_site(odd):
    return read_site(odd.report(odd.path.parent / "site", datasets="odd", slice="it's early"))


def test_each_application_and_each_rival_but_a_constant_has_a_page(site):
    titles = sorted(text(page.find(".//h1")) for page in site.values())
    comparisons = ["dep against evidence", "dep against graph"]
    assert titles == ["Entailment report", "IE", "QA", "RC", *comparisons]
    assert {"task-IE.html", "task-QA.html", "task-RC.html"} < set(site)


def test_links_resolve_and_ids_are_unique(site, odd_site):
    for pages in (site, odd_site):
        ids = {n: [e.get("id") for e in p.iterfind(".//*[@id]")] for n, p in pages.items()}
        for name, page in pages.items():
            assert len(ids[name]) == len(set(ids[name]))
            assert page.find(".//*[@src]") is None
            links = page.findall("body//*[@href]")
            assert links
            for link in links:
                target, _, anchor = link.get("href").partition("#")
                assert target == "pairs.html" or anchor in ["", *ids[target or name]]


def test_every_pair_is_listed_with_errors_first(site):
    for pair_id, task, *sentences, _ in SAMPLE:
        assert [text(dd) for dd in cards(site[page_name(task)])[pair_id].iter("dd")] == sentences
    assert list(cards(site["task-QA.html"])) == ["5", "6", "4"]
    assert list(cards(site["task-RC.html"]))[-1] == "9"


def test_triplets_come_from_a_containment_system_whoever_leads(sample):
    pairs = cards(read_site(sample.report("site", "bow"))["task-IE.html"])
    assert [text(each) for each in pairs["3"].iter("li")] == [
        "(subj, sell, baker) exact",
        "(obj, sell, van) missing",
    ]
    assert "(subj, purchase, yahoo) synonym (subj, buy, yahoo)" in text(pairs["1"])


def test_the_numbers_are_evals(site, sample):
    index = site["index.html"]
    (header, *heat), overall = cells(*tables(index, "heat")), cells(*tables(index, "metrics"))
    systems = header[1:]
    assert overall[1:] == [metric_cells(row) for row in sample.eval(systems)]
    grid = {row[0].split()[0]: dict(zip(header, row, strict=True)) for row in heat}
    assert sorted(systems) == ["always-true", "dep", "evidence", "graph"]
    by_task = sample.eval(systems, by="task")
    assert len(by_task) == 12
    for row in by_task:
        assert grid[row["task"]][row["system"]] == figure(row["accuracy"])
        page = site[page_name(row["task"])]
        assert metric_cells(row) in cells(*tables(page, "metrics"))
        matrix = tables(page, "confusion")[systems.index(row["system"])]
        linked = {
            (filters(a)["gold"], filters(a)["label"]): int(a.text)
            for a in matrix.iterfind(".//td[@class]/a")
        }
        yes, no = "entailment", "not_entailment"
        names = {(yes, yes): "tp", (no, yes): "fp", (yes, no): "fn", (no, no): "tn"}
        assert linked == {cell: row[name] for cell, name in names.items() if row[name]}


def test_a_comparison_has_compares_numbers(site, sample):
    (page,) = (p for p in site.values() if text(p.find(".//h1")) == "dep against graph")
    behind_first = sorted(["graph", "dep"], key=lambda name: sample.eval(name)[0]["accuracy"])
    for by, table in zip(("gold", "task", "slice"), page.iter("table"), strict=True):
        names = (row[0].replace("not entailment", "not_entailment") for row in cells(table)[1:])
        shown = {n.split()[0]: row[4:] for n, row in zip(names, cells(table)[1:], strict=True)}
        assert len(shown) >= 2
        assert shown == {
            row[by]: [
                f"{row['difference']:+.3f}".replace("-", MINUS),
                f"{row['difference_low']:+.3f} to {row['difference_high']:+.3f}".replace(
                    "-", MINUS
                ),
                str(row["fixed"]),
                str(row["broken"]),
                figure(row["p_adjusted"]),
            ]
            for row in sample.compare(*behind_first, by=by)[1:]
        }
    changed = {row["pair_id"] for row in sample.compare("graph", "dep", pairs=True)}
    assert changed
    assert set(cards(page)) == changed


def spellings(row):
    numbers = [value for value in row.values() if isinstance(value, int | float)]
    return {each for n in numbers for each in (str(n), f"{abs(n):.3f}", f"{100 * n:.1f}")}


@pytest.mark.parametrize("names", [("sample", "site"), ("odd", "odd_site")])
def test_the_sql_under_each_table_and_chart_gives_its_numbers(request, names):
    workspace, pages = map(request.getfixturevalue, names)
    answers, checked, listings = {}, 0, 0
    for page in pages.values():
        figures = list(page.iter("figure"))
        for tag in ("table", "svg"):
            assert len(page.findall(f".//{tag}")) == len(page.findall(f".//figure//{tag}"))
        for pre in page.iter("pre"):
            if pre.text not in answers:
                answers[pre.text] = list(workspace.sql(pre.text))
        for each in figures:
            rows = [row for pre in each.iter("pre") for row in answers[pre.text]]
            known = [spellings(row) for row in rows]
            assert rows or each.find(".//table") is each.find(".//svg") is None
            for table in each.iter("table"):
                is_grid = table.get("class") in ("figures heat", "figures confusion")
                for line in table.iter("tr"):
                    own = [
                        set(re.findall(r"\d[\d.]*", text(cell)))
                        for cell in line.iter("td")
                        if not re.search("derived|name", cell.get("class", ""))
                    ]
                    for numbers in own if is_grid else [set().union(*own)]:
                        assert any(numbers <= row for row in known), text(line)
                        checked += len(numbers)
        for section in page.iterfind(".//section[article]"):
            listed = answers[section.find("details/pre").text]
            assert list(cards(section)) == [row["pair_id"] for row in listed]
            listings += 1
    assert checked > 300
    assert listings >= 2


def test_the_coverage_curve_averages_to_cws(site, sample):
    by_task = sample.eval("dep", by="task")
    assert len(by_task) == 3
    for row in by_task:
        (chart,) = site[page_name(row["task"])].iterfind(
            ".//figure[h3='Accuracy against coverage']"
        )
        curve = [r for r in sample.sql(chart.find(".//pre").text) if r["system"] == "dep"]
        assert [point["n"] for point in curve] == list(range(1, row["n"] + 1))
        assert sum(point["accuracy"] for point in curve) / row["n"] == pytest.approx(row["cws"])


def test_neither_training_nor_importing_wins_the_lead(odd_site):
    _, *rows = cells(*tables(odd_site["index.html"], "metrics"))
    assert [row[0] for row in rows] == [MARKUP, "mine*", "theirs†", "always-true"]
    assert [row[1] for row in rows] == ["20", "20", "18", "20"]


def test_training_and_partial_coverage_are_flagged_wherever_they_show(site, odd_site):
    assert all(page.find(".//*[@class='flag']") is None for page in site.values())
    index = odd_site["index.html"]
    marks = {
        (system, cell.lstrip("0123456789."))
        for header, *rows in map(cells, tables(index, "heat"))
        for row in rows
        for system, cell in zip(header[1:], row[1:], strict=True)
    }
    assert marks == {(MARKUP, ""), ("mine", "*"), ("theirs", "†"), ("always-true", "")}
    assert {"mine *", "theirs †"} < {each.text for each in index.iter("text")}
    for name, page in odd_site.items():
        notes = text(page.find(".//*[@class='notice flags']"))
        title, is_comparison = text(page.find(".//h1")), name.startswith("compare")
        assert ("* Trained on" in notes) == (not is_comparison or "mine" in title)
        assert ("† theirs on odd is partial" in notes) == (not is_comparison or "theirs" in title)
    for task in (None, MARKUP):
        captions = [text(each) for each in odd_site[page_name(task)].iter("caption")]
        assert captions[1:3] == ["mine*", "theirs†"]


def test_markup_stays_text(odd_site):
    page = odd_site[page_name(MARKUP)]
    assert text(page.find(".//title")) == text(page.find(".//h1")) == MARKUP
    assert all(each.find(".//em") is None for each in odd_site.values())
    assert MARKUP in [each.text for each in page.iter("text")]
    link = tables(page, "confusion")[0].find(".//a")
    assert filters(link)["task"] == filters(link)["system"] == MARKUP
    assert filters(tables(odd_site[page_name(None)], "confusion")[0].find(".//a"))["task"] == ""
    assert len({page_name(task).lower() for task in ("qa", "QA", "none", None, "a/b", "a b")}) == 6


def test_an_imported_three_way_run_can_lead(odd):
    page = read_site(odd.report("site", "theirs"))[page_name(None)]
    assert cells(*tables(page, "confusion"))[1:] == [
        ["entailment", "3 right", "0", "0"],
        ["neutral", "0", "3 right", "0"],
        ["contradiction", "0", "0", "3 right"],
    ]
    assert "theirs gives labels only" in text(page)
    assert "This lists 9 of 15" in text(page)


def test_unlabelled_pairs_in_many_applications(workspace, monkeypatch):
    monkeypatch.setattr(applications, "MOST_CHARTED", 1)
    monkeypatch.setattr(applications, "_LISTED_IN_ALL", 100)
    pairs = [(str(n), f"T{max(n, 24)}", "Ann left.", "Ann left.", None) for n in range(40)]
    workspace.build_db(write_rte(Path("bare.xml"), pairs), systems="dep")
    pages = read_site(workspace.report("site", datasets="bare"))
    assert "no metrics" in text(pages["index.html"])
    assert cells(*tables(pages["index.html"], "narrow"))[1] == ["T24", "25"]
    assert [name for name, page in pages.items() if page.findall(".//svg")] == ["task-T24.html"]
    assert "drawn only for the 1 largest" in text(pages["task-T25.html"])
    assert len(cards(pages["task-T24.html"])) == 20
    assert cells(*tables(pages["task-T24.html"], "confusion"))[1] == ["unlabelled", "25", "0"]


def test_a_code_beside_other_tasks_is_not_taken_for_rtes(site, workspace):
    assert "QA 3 pairs question answering" in text(site["index.html"])
    pairs = [(task, task, "Ann left.", "Ann left.", "TRUE") for task in ("PP", "NP")]
    workspace.build_db(write_rte(Path("phrases.xml"), pairs), systems="always-true")
    pages = read_site(workspace.report("site", datasets="phrases"))
    assert all("paraphrase" not in text(page).lower() for page in pages.values())


def test_published_figures_follow_the_data_and_not_its_name(workspace, monkeypatch):
    assert sources.read(["rte1_test"])[0].data_hash == scope.RTE1_TEST_HASH
    workspace.build_db(write_rte(Path("rte1_test.xml"), SAMPLE[:2]), systems="dep")

    def last_cells(**narrowed):
        index = read_site(workspace.report("site", "dep", "rte1_test", **narrowed))["index.html"]
        return cells(*tables(index, "metrics"))[1][9:]

    assert last_cells() == []
    (row,) = workspace.sql("select data_hash from datasets where dataset = 'rte1_test'")
    monkeypatch.setattr(scope, "RTE1_TEST_HASH", row["data_hash"])
    assert last_cells() == ["0.527", "0.535"]
    assert last_cells(slice="passive") == []


def test_a_users_template_replaces_its_namesake(sample):
    Path("mine").mkdir()
    Path("mine/index.html").write_text("Ours: {{ scope.runs[0].system }}")
    assert sample.report("site", "always-true", templates="mine").read_text() == "Ours: always-true"
    Path("mine/index.html").write_text("\n{% if %}")
    with pytest.raises(ToolkitError, match=r"index\.html, line 2.*--templates"):
        sample.report("site", "always-true", templates="mine")
    with pytest.raises(ToolkitError, match="no folder"):
        sample.report("site", templates="absent")


def test_an_empty_slice_is_refused(sample):
    with pytest.raises(ToolkitError, match="another --slice"):
        sample.report("site", slice="conditional")


@pytest.mark.parametrize("name", ["index.html", "task-QA.html"])
def test_a_foreign_file_is_never_overwritten(sample, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ToolkitError, match="did not write it"):
        sample.report(tmp_path, "always-true")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


def test_a_second_report_replaces_the_first_with_the_same_bytes_as_a_new_one(sample):
    sample.report("old", ["dep", "bow"], slice="passive")
    Path("old/notes.html").write_text("mine")
    old, new = (
        {path.name: path.read_bytes() for path in sample.report(out, "dep").parent.iterdir()}
        for out in ("old", "new")
    )
    assert old == new | {"notes.html": b"mine"}
