"""Tables for a paper."""

import pytest
from markdown_it import MarkdownIt

from toolkit.cli import typesetting


def test_latex(measured, cli):
    line = "eval --system soft --per-class --metric recall --format latex"
    *table, signature = cli(*line.split(), "--db", measured.path).out.splitlines()
    assert table == [
        r"\begin{tabular}{lllrrrl}",
        r"\toprule",
        r"system & dataset & label & n & classes & recall & 95\% interval \\",
        r"\midrule",
        r"soft & d & entailment & 2 & 3 & 1.0000 & 0.342--1.000 \\",
        r"soft & d & neutral & 3 & 3 & 0.6667 & 0.208--0.939 \\",
        r"soft & d & contradiction & 3 & 3 & 0.3333 & 0.061--0.792 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]
    assert signature.startswith("% soft on d: data:")


def test_markdown(measured, cli):
    line = "compare soft fine --by tags --split ; --format markdown"
    page = MarkdownIt().enable("table").render(cli(*line.split(), "--db", measured.path).out)
    assert page.count("<tr>") == 6
    assert "<td>(none)</td>" in page
    assert "<p>Macro-F1 overall: soft 0.6238, fine 0.8857; difference +0.2619" in page


@pytest.mark.parametrize("text", ["a|b", "<b>x</b> &amp;", "*a* _b_ `c` [d](e) \\", "macro_f1"])
def test_text_stays_text_in_markdown(text):
    source = "\n".join(typesetting.markdown([["name"], [text]], [False]))
    (_, cell) = (
        each for each in MarkdownIt().enable("table").parse(source) if each.type == "inline"
    )
    assert [(each.type, each.content) for each in cell.children] == [("text", text)]


def test_text_stays_text_in_latex():
    row = typesetting.latex(
        [["a", "b"], [r"[x] \input{y}_5% & $", "-0.100 to +0.200"]], [False] * 2
    )[4]
    assert row == r"{[}x{]} \textbackslash{}input\{y\}\_5\% \& \$ & $-$0.100 to +0.200 \\"


def test_an_unknown_metric_is_wrong_usage(measured, cli):
    assert cli("eval", "--metric", "mc", "--db", measured.path).code == 2
