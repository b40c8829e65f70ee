"""What a workbook holds beside plain values."""

import io
import zipfile

import openpyxl
import pytest

from tests.readers.files import HEADER, ROWS, column, refusal, rewritten, rows_of, saved, workbook
from toolkit.readers import formats
from toolkit.readers.records import Reading


def book(rows, *merged):
    """Unlike `workbook`, this keeps formulas. openpyxl saves them with no value."""
    made = openpyxl.Workbook()
    for row in rows:
        made.active.append(row)
    for cells in merged:
        made.active.merge_cells(cells)
    made.save(out := io.BytesIO())
    return out.getvalue()


def with_label(cell, calculated=True):
    """A pair whose label is the given <c> element."""

    def change(xml):
        xml = xml.replace('<c r="C2" t="n"><v>77</v></c>', cell)
        return xml.replace('fullCalcOnLoad="1"', "") if calculated else xml

    return rewritten(book([["t", "h", "label"], ["a", "b", 77]]), change)


def test_formulas_with_no_saved_value_are_bad_rows():
    content = book([HEADER, ROWS[0], [2, "a", "b", "=D2"], ["=A2+2", "=B2", "=C2", "=D2"]])
    message = refusal(content)
    assert "row 3: cell D3 is a formula with no saved value" in message and "row 4: " in message
    assert rows_of(content, skip_bad=True) == ROWS[:1]
    assert "header whose cell C1 is a formula" in refusal(book([["t", "h", "=Z1"], ["a", "b"]]))


@pytest.mark.parametrize(
    ("cell", "gold"),
    [
        ('<c r="C2" t="str"><f>Z1</f><v>neutral</v></c>', "neutral"),
        ('<c r="C2" t="str"><f>""</f><v></v></c>', None),
        ('<c r="C2"><f>1-1</f><v>0</v></c>', "entailment"),
    ],
)
def test_a_formula_gives_its_saved_value(cell, gold):
    assert column(with_label(cell), "gold", labels="entailment,neutral") == [gold]


def test_the_zero_that_stands_in_until_a_workbook_is_calculated():
    content = with_label('<c r="C2"><f>1+0</f><v>0</v></c>', calculated=False)
    assert "no saved value" in refusal(content, labels="entailment,neutral")


def test_an_error_is_a_bad_row_but_its_spelling_is_text():
    content = book([["t", "h"], ["#N/A", "b"]])
    assert "row 2: cell A2 holds the error #N/A" in refusal(content)
    as_text = rewritten(content, lambda s: s.replace('t="e"', 't="str"'))
    assert column(as_text, "text") == ["#N/A"]


def test_a_flaw_belongs_to_its_column():
    path = saved(book([["t", "h", "ratio"], ["a", "b", "#DIV/0!"]]))
    with formats.open_table(path, Reading(), lambda cells: "t" in cells) as table:
        (record,) = table.records
    assert record.problem_in(["t", "h"]) is None
    assert record.problem_in(["t", "ratio"]) == "cell C2 holds the error #DIV/0!"


def test_cells_merged_downwards_hold_their_value_in_each_row():
    rows = [["Draft"], ["t", "h", "label"], ["a", "b", "yes"], [None, "c"], ["d", "e"]]
    assert rows_of(book(rows, "A1:C1", "A3:A4", "C3:C4")) == [
        ("1", "a", "b", "entailment"),
        ("2", "a", "c", "entailment"),
        ("3", "d", "e", None),
    ]


def test_a_pair_that_is_two_rows_high_is_one_pair():
    assert rows_of(book([["t", "h"], ["a", "b"]], "A2:A3", "B2:B3")) == [("1", "a", "b", None)]


def test_cells_merged_across_columns():
    assert "cell C2 is merged" in refusal(book([["t", "h", "label"], ["a", "b"]], "B2:C2"))
    wide = book([["t", None, "h"], ["a", None, "b"]], "A1:B1", "A2:B2")
    assert rows_of(wide) == [("1", "a", "b", None)]


def test_strict_open_xml():
    def strict(xml):
        for kind in ("spreadsheetml", "officeDocument"):
            xml = xml.replace(
                f"schemas.openxmlformats.org/{kind}/2006", f"purl.oclc.org/ooxml/{kind}"
            )
        return xml.replace("<workbook ", '<workbook conformance="strict" ')

    assert rows_of(rewritten(workbook(pairs=[HEADER, *ROWS]), strict)) == ROWS


@pytest.mark.parametrize(
    ("written", "text"),
    [("a_x000D_\nb", "a\r\nb"), ("a_x005F_x000D_b", "a_x000D_b"), ("_xD83D__xDE42_", "🙂")],
)
def test_escapes_in_inline_and_shared_strings(written, text):
    assert column(book([["t", "h"], [written, "b"]]), "text") == [text]

    def share(xml):
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        xml = xml.replace(
            "</Types>", f'<Override PartName="/xl/s.xml" ContentType="{kind}"/></Types>'
        )
        return xml.replace('t="n"><v>77</v>', 't="s"><v>0</v>')

    content = io.BytesIO(rewritten(book([["t", "h"], [77, "b"]]), share))
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    with zipfile.ZipFile(content, "a") as archive:
        archive.writestr("xl/s.xml", f'<sst xmlns="{space}"><si><t>{written}</t></si></sst>')
    assert column(content.getvalue(), "text") == [text]
