"""The HTML report, read as a browser would read it."""

from html.parser import HTMLParser
from pathlib import Path
from xml.etree.ElementTree import TreeBuilder

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import ToolkitError, Workspace
from toolkit.reporting.site import page_name

MEASURES = ("cws", "average_precision", "precision", "recall", "f1")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self._tree = TreeBuilder()
        self.feed(path.read_text(encoding="utf-8"))
        self.root = self._tree.close()

    def handle_starttag(self, tag, attrs):
        self._tree.start(tag, dict(attrs))
        if tag == "meta":
            self._tree.end(tag)

    def handle_endtag(self, tag):
        assert self._tree.end(tag).tag == tag

    def handle_data(self, data):
        self._tree.data(data)


def text(element):
    return " ".join("".join(element.itertext()).split())


def cells(table):
    return [[text(cell) for cell in row] for row in table.iter("tr")]


def figure(value):
    return "" if value is None else f"{value:.3f}"


def interval(row):
    return f"{row['accuracy_low']:.3f}\N{EN DASH}{row['accuracy_high']:.3f}"


def metric_cells(row):
    first = [row["system"], row["dataset"], str(row["n"]), figure(row["accuracy"]), interval(row)]
    return first + [figure(row[name]) for name in MEASURES]


def cards(page):
    return {text(card.find("h3")).split()[1]: card for card in page.iter("article")}


@pytest.fixture(scope="module")
def site(sample, tmp_path_factory):
    index = sample.report(tmp_path_factory.mktemp("site"))
    return {path.name: Page(path).root for path in index.parent.glob("*.html")}


def test_there_is_an_index_and_a_page_for_each_application(site):
    assert set(site) == {"index.html", "task-IE.html", "task-QA.html", "task-RC.html"}


def test_links_resolve_and_nothing_is_fetched(site):
    for page in site.values():
        assert {each.get("href") for each in page.iterfind(".//*[@href]")} == set(site)
        assert page.find(".//*[@src]") is None
        assert "url(" not in text(page.find(".//style"))


def test_every_pair_is_on_its_applications_page(site):
    for pair_id, task, *sentences, _ in SAMPLE:
        card = cards(site[page_name(task)])[pair_id]
        assert [text(each) for each in card.iter("dd")] == sentences


def test_errors_come_first_and_unlabelled_pairs_last(site):
    assert list(cards(site["task-QA.html"])) == ["5", "6", "4"]
    assert list(cards(site["task-RC.html"]))[-1] == "9"


def test_a_pair_shows_matched_and_missing_triplets(site):
    pairs = cards(site["task-IE.html"])
    assert cells(pairs["3"].find(".//table"))[1:] == [
        ["(subj, sell, baker)", "exact", "(subj, sell, baker)"],
        ["(obj, sell, van)", "missing", ""],
    ]
    synonym = ["(subj, purchase, yahoo)", "synonym", "(subj, buy, yahoo)"]
    assert synonym in cells(pairs["1"].find(".//table"))


def evidence(card, system, kind):
    (details,) = (each for each in card.iter("details") if text(each.find("summary/b")) == system)
    return [text(each) for each in details.iterfind(kind)]


def test_a_graph_system_shows_its_alignment_and_edges_with_their_costs(site, sample):
    card, rows = cards(site["task-IE.html"])["2"], sample.explain("sample", 2, "graph").evidence
    for kind, name in (("nodes", "alignments"), ("edges", "edge_matches")):
        lines = evidence(card, "graph", f"ul[@class='{kind}']/li")
        assert lines
        for line, row in zip(lines, rows[name], strict=True):
            assert line.endswith(f"{row['cost']:.2f} \N{MULTIPLICATION SIGN} {row['weight']:.2f}")
            if kind == "nodes":
                mapped = f"{row['hypothesis_node']} → {row['text_node']}: {row['relation']}"
                assert line.startswith(mapped)
            else:
                edge = f"({row['label']}, {row['head']}, {row['dependent']}): {row['condition']}"
                assert line.startswith(edge)


def test_a_failed_check_names_its_words(site):
    (line,) = evidence(cards(site["task-QA.html"])["5"], "graph", "p[@class='check']")
    assert "factive" in line
    assert "claim" in line


def test_a_baseline_shows_found_and_missing_words(site):
    card = cards(site["task-IE.html"])["3"]
    assert evidence(card, "bow", "ul/li") == ["baker 0.33", "sell 0.33", "van: missing 0.33"]
    assert len(evidence(card, "tfidf", "ul/li")) == 3


def test_figures_on_training_pairs_are_flagged_and_no_others(site):
    assert all(page.find(".//*[@class='trained']") is None for page in site.values())
    pairs = [
        (str(n), "IE", f"Ann sold {n} vans.", "Ann sold vans." if n % 2 else "Bo left.", label)
        for n, label in enumerate(["FALSE", "TRUE"] * 10)
    ]
    workspace = Workspace()
    workspace.build_db(write_rte(Path("seen.xml"), pairs), systems="dep")
    workspace.train("bow", "seen", as_name="mine")
    workspace.score("mine")
    index = workspace.report("site")
    overview, page = Page(index).root, Page(index.with_name("task-IE.html")).root

    for each in (overview, page):
        names = [row[0] for row in cells(each.find(".//table[@id='metrics']"))[1:]]
        assert names == ["dep", "mine *"]
        assert "* Trained on some or all" in text(each)
    for row in cells(overview.find(".//table[@class='figures applications']"))[1:]:
        assert [cell.endswith("*") for cell in row[2:]] == [False, True]
    assert [text(each) for each in page.iter("caption")] == ["dep on seen", "mine on seen *"]
    for card in cards(page).values():
        flags = ["trained on this pair" in text(each) for each in card.iter("summary")]
        assert flags == [False, True]


def test_the_index_has_evals_numbers(site, sample):
    index, overall, by_task = site["index.html"], sample.eval(), sample.eval(by="task")
    shown = cells(index.find(".//table[@id='metrics']"))[1:]
    assert sorted(shown) == sorted(map(metric_cells, overall))
    header, *rows = cells(index.find(".//table[@class='figures applications']"))
    grid = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    for row in (*overall, *by_task):
        expected = f"{figure(row['accuracy'])} {interval(row)}"
        assert grid[row.get("task", "All")][row["system"]] == expected


def test_an_applications_page_has_evals_numbers(site, sample):
    for row in sample.eval(by="task"):
        page = site[page_name(row["task"])]
        assert metric_cells(row) in cells(page.find(".//table[@id='metrics']"))
        matrices = {
            text(table.find("caption")): cells(table)[1:]
            for table in page.iterfind(".//table[@class='figures confusion']")
        }
        assert matrices[f"{row['system']} on sample"] == [
            ["Yes", str(row["tp"]), str(row["fn"])],
            ["No", str(row["fp"]), str(row["tn"])],
        ]


def test_markup_stays_text_and_any_task_gets_a_page():
    markup = '</title><em>"A & B"</em>'
    tasks = [markup, "a/b", "qa", "QA", None]
    pairs = [(f"{markup}{n}", task, markup, markup, "TRUE") for n, task in enumerate(tasks)]
    pairs.append(("last", "UNLABELLED", "Ann left.", "Ann left.", None))
    source = write_rte(Path("marked.xml"), pairs)
    Workspace().build_db(source, name=markup, systems="dep", report="site")

    pages = {path.name: Page(path).root for path in Path("site").glob("*.html")}
    assert len({name.lower() for name in pages}) == len(pairs) + 1
    for page in pages.values():
        assert page.find(".//em") is None
        assert {each.get("href") for each in page.iter("a")} == set(pages)
    page = pages[page_name(markup)]
    assert text(page.find(".//title")) == text(page.find(".//h1")) == markup
    assert [text(each) for each in page.iter("dd")] == [markup, markup]


@pytest.mark.parametrize("name", ["index.html", "task-QA.html"])
def test_a_foreign_file_is_never_overwritten(sample, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ToolkitError, match="did not write it"):
        sample.report(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


def test_a_second_report_replaces_the_first_and_spares_other_files(sample, tmp_path):
    sample.report(tmp_path)
    (tmp_path / "notes.html").write_text("mine")
    assert "always-true" not in sample.report(tmp_path, systems="dep").read_text(encoding="utf-8")
    assert (tmp_path / "notes.html").read_text() == "mine"
