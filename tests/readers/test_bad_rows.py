import json
from pathlib import Path

import pytest

from tests.readers.files import ROWS, delimited, json_lines, load, refusal, rows_of
from toolkit import Workspace
from toolkit.cli import main

LINES = [
    "id,t,h,label",
    "1,a,b,yes",
    "2,a,b",
    "3,,b,no",
    "4,a,b,maybe",
    "1,a,b,no",
    '5,"a,b,no',
    "id,t,h,label",
    "6,c,d,no",
]
DAMAGED = "\n".join(LINES)


def test_the_file_is_refused_with_the_count_and_the_first_reasons():
    assert refusal(DAMAGED).splitlines() == [
        "pairs.dat has 6 bad rows among 8, so none was loaded:",
        "  line 3: 3 fields where the header has 4",
        "  line 4: the text is empty",
        "  line 5: unknown label 'maybe'",
        "  line 6: the id '1' is that of line 2 too (--id-column none numbers the rows instead)",
        "  line 7: a quote is not closed properly (--quoting none reads quotes as text)",
        "  and 1 more",
        "--label-map maybe=LABEL says what an unknown label means.",
        "Mend them, or give --skip-bad to load the rest.",
    ]


def test_skip_bad_keeps_each_rejected_line():
    pairs = load(DAMAGED, skip_bad=True)
    assert pairs.rows["pair_id"].to_pylist() == ["1", "6"]
    assert pairs.rejected["content"].to_pylist() == LINES[2:8]


def test_skip_bad_refuses_a_file_with_nothing_else():
    assert "1 bad row among 1" in refusal("t,h\na,\n", skip_bad=True)


def test_repeated_ids_can_give_way_to_positions():
    assert [row[0] for row in rows_of("id,t,h\n9,a,b\n9,c,d", id_column="none")] == ["1", "2"]


def test_a_repeated_header_is_no_pair():
    assert "line 3: it repeats the header" in refusal("t,h\na,b\nt,h\nc,d")


@pytest.mark.parametrize(
    "first", ["// exported today", 'sis": "cut short"}', '{"t": "\\ud83d", "h": "b"}']
)
def test_json_lines_with_a_bad_first_line(first):
    content = f"{first}\n{json_lines()}".replace('"t"', '"premise"').replace('"h"', '"hypothesis"')
    assert "line 1: " in refusal(content)
    assert rows_of(content, skip_bad=True) == ROWS


@pytest.mark.parametrize(
    ("inside", "reason"),
    [("<h>c</h>", "more than one <h>"), ("<pair><t>c</t><h>d</h></pair>", "another <pair>")],
)
def test_xml_hides_no_pair_in_another(inside, reason):
    assert reason in refusal(f"<c><pair><t>a</t><h>b</h>{inside}</pair></c>")


def build_db(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["build-db", *arguments, "--system", "always-true", "--format", "json"])
    return stop.value.code, *capsys.readouterr()


@pytest.mark.slow
def test_the_command_refuses_then_sets_aside(capsys):
    Path("mine.csv").write_text(DAMAGED)
    code, _, err = build_db(capsys, "mine.csv")
    assert code == 1 and "--skip-bad" in err
    code, out, err = build_db(capsys, "mine.csv", "--skip-bad")
    assert (code, json.loads(out)[0]["accuracy"]) == (0, 0.5)
    assert "2 pairs: 1 entailment, 1 not_entailment" in " ".join(err.split())
    rejected = Workspace().sql("select line from rejected_rows order by line")
    assert [row["line"] for row in rejected] == [3, 4, 5, 6, 7, 8]


@pytest.mark.slow
def test_the_command_replaces_a_changed_file_only_when_told(capsys):
    Path("mine.csv").write_bytes(delimited().encode())
    assert build_db(capsys, "mine.csv")[0] == 0
    Path("mine.csv").write_bytes(delimited().replace("neutral", "entailment").encode())
    code, _, err = build_db(capsys, "mine.csv")
    assert code == 1 and "--replace" in err
    code, out, err = build_db(capsys, "mine.csv", "--replace")
    assert "is kept" in err
    assert json.loads(out)[0]["accuracy"] == pytest.approx(2 / 3)
