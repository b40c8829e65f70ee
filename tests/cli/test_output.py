"""Awkward values in each format."""

import csv
import io
import os
import sys

import pytest

from toolkit.cli import main, shell
from toolkit.cli.options import Format
from toolkit.cli.output import print_rows


@pytest.fixture
def sql(cli, sample):
    return lambda query, form: cli("sql", query, "--db", sample.path, "--format", form)


def test_json_has_plain_values(sql):
    query = """select sum(2) as total, 1.5 as part, 'nan'::double as nan, [1] as list,
        date '2005-04-11' as day, interval '1 day 90 seconds' as span, encode('ab') as blob"""
    assert sql(query, "json").rows == [
        {
            **{"total": 2, "part": 1.5, "nan": None, "list": [1]},
            **{"day": "2005-04-11", "span": "P0M1DT90S", "blob": "ab"},
        }
    ]


@pytest.mark.parametrize(("form", "out"), [("json", "[]\n"), ("csv", "a\n"), ("table", "a\n-\n")])
def test_no_rows(sql, form, out):
    assert sql("select 1 as a where false", form).out == out


@pytest.mark.parametrize("text", ["a,b", 'a "b"', "a\nb", "a\rb", "Besançon"])
def test_csv_reads_back(capsys, text):
    print_rows(["a", "b"], [{"a": text, "b": None}], Format.csv)
    out = io.StringIO(capsys.readouterr().out, newline="")
    assert list(csv.reader(out)) == [["a", "b"], [text, ""]]


def test_windows_does_not_alter_the_line_ends_in_csv(sample, monkeypatch):
    out = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(out, "utf-8", newline="\r\n"))
    with pytest.raises(SystemExit):
        main(["sql", r"select e'a\nb\r\nc' as x", "--db", str(sample.path), "--format", "csv"])
    assert out.getvalue() == b'x\n"a\nb\r\nc"\n'


def test_endless_sql_on_standard_input_is_refused(cli, sample, monkeypatch):
    monkeypatch.setattr(shell, "_LONGEST_SCRIPT", 100)
    monkeypatch.setattr(sys, "stdin", io.StringIO("select 1;" * 1000))
    done = cli("sql", "--db", sample.path)
    assert (done.code, done.out, sys.stdin.tell()) == (1, "", 101)
    assert "more than 100 characters" in done.err


def test_csv_disarms_formulas_but_not_numbers(sql):
    assert sql("select '=1+1' as a, -1 as b, true as c", "csv").out == "a,b,c\n'=1+1,-1,true\n"


def test_a_table_spells_out_control_characters(sql):
    assert sql("select chr(27) || '[2J' as a", "table").out.splitlines()[-1] == r"\x1b[2J"


def test_a_narrow_terminal_wraps_and_loses_nothing(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("shutil.get_terminal_size", lambda *_, **__: os.terminal_size((40, 24)))
    words = [f"word{number}" for number in range(30)]
    print_rows(["text"], [{"text": " ".join(words)}], Format.table)
    out = capsys.readouterr().out
    assert max(map(len, out.splitlines())) <= 40
    assert out.split()[2:] == words
