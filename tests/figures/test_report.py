"""The report shows what `eval` and `compare` print."""

import pytest

from tests.figures.given import N
from tests.reporting.markup import cells, read_site, tables, text


@pytest.mark.slow
def test_it_has_the_figures_per_class_and_by_field(own):
    pairs = [
        {
            "text": "Ann ran.",
            "hypothesis": "Ann moved.",
            "label": "enc"[n % 3],
            "logic": "a;b"[n % 2 * 2 :],
        }
        for n in range(12)
    ]
    own.build_db(pairs, name="tagged", systems="always-false")
    own.import_run([*"enc" * 3, *"nnn"], "tagged", as_name="a")
    own.import_run([*"ecc" * 4], "tagged", as_name="b")
    pages = read_site(own.report("site", ["a", "b"], "tagged"))
    for kind, rows, name in (
        ("classes", own.eval(["a", "b"], "tagged", per_class=True), "f1"),
        ("groups", own.eval(["a", "b"], "tagged", by="logic", split=";"), "mcc"),
    ):
        (table,) = tables(pages["index.html"], kind)
        assert sorted(row[-1] for row in cells(table)[1:]) == sorted(f"{r[name]:.3f}" for r in rows)
    (compared,) = (text(page) for name, page in pages.items() if name.startswith("compare"))
    overall = own.compare("b", "a", "tagged", by=None)[0]
    assert f"is {overall['macro_f1_b']:.3f} for a and {overall['macro_f1_a']:.3f} for b" in compared
    assert "By logic" in compared
    assert "on 3 classes" in compared


@pytest.mark.slow
def test_a_two_way_system_does_not_win_by_its_easier_task(own):
    own.remove(systems=["fine", "poor"])
    own.import_run(["yes"] * 4 + ["no"] * 4, "d", as_name="coarse")
    own.annotate("d", 8, gold=N)
    assert [row["accuracy"] for row in own.eval(["coarse", "soft"])] == [6 / 8, 4 / 8]
    index = read_site(own.report("site"))["index.html"]
    assert "The lead system is soft" in text(index)
    assert "1 corrected gold label" in text(index)
    alike, three_way = tables(index, "balanced")
    assert [row[:2] for row in cells(alike)[1:3]] == [["soft", "0.875"], ["coarse", "0.750"]]
    assert [row[:2] for row in cells(three_way)[1:]] == [["soft", "0.500"]]
    headings = [cells(table)[0][1:] for table in tables(index, "heat")]
    assert headings == [["soft"], ["coarse", "always-false"]]


@pytest.mark.slow
def test_a_constant_baseline_leaves_the_report_three_way(own):
    (table,) = tables(read_site(own.report("site"))["index.html"], "metrics")
    assert [row[2] for row in cells(table)[1:]] == ["0.875", "0.625", "0.000"]
