"""Whatever users call things, and whatever their sentences hold, stays text."""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.pairs import SAMPLE
from toolkit.cli.options import Format
from toolkit.cli.output import print_rows

NAMES = ["../x", "a'b", "<b>"]


def records(tasks):
    return [
        {"text": pair[2], "hypothesis": pair[3], "label": pair[4], "task": task}
        for pair, task in zip(SAMPLE, tasks, strict=False)
    ]


@pytest.mark.slow
def test_names_stay_text_in_sql_file_names_and_pages(workspace, tmp_path):
    for name in NAMES:
        workspace.build_db(records(NAMES), name=name, systems="dep")
        workspace.score("dep", name, as_name=name)
        found = workspace.eval(name, name, by="task")
        assert {(row["system"], row["dataset"], row["task"]) for row in found} == {
            (name, name, task) for task in NAMES
        }
    site = workspace.report(tmp_path / "deep" / "site", NAMES, NAMES).parent

    written = [path for path in tmp_path.rglob("*") if path.is_file() and path != workspace.path]
    assert {path.parent for path in written} == {site}
    assert not set("'<>") & set("".join(path.name for path in written))
    static = set(site.glob("*.html")) - {site / "pairs.html"}  # the explorer's names are in scripts
    pages = [path.read_text(encoding="utf-8") for path in static]
    assert len(pages) > len(NAMES)
    assert all("&lt;b&gt;" in page for page in pages)
    # Only the templates' own, which are closed.
    assert all(page.count("<b>") + page.count("<b ") == page.count("</b>") for page in pages)
    workspace.remove(datasets=NAMES)
    assert {row["dataset"] for row in workspace.eval()} == {"sample"}


@pytest.mark.slow
def test_control_characters_do_not_reach_the_terminal(workspace, cli):
    odd = "x\x1b[2J\x07\x9b\u202ey"
    row = {"id": odd, "text": f"Owls {odd} hunt.", "hypothesis": f"{odd} hunts.", "task": odd}
    Path("odd.jsonl").write_text(json.dumps({**row, "label": "entailment"}))
    Path("bad.jsonl").write_text(json.dumps({**row, "label": odd}))
    for code, *command in [
        (0, "build-db", "odd.jsonl", "--name", odd, "--system", "dep"),
        (1, "build-db", "bad.jsonl"),
        (0, "score", "dep", "--dataset", odd, "--as", odd),
        (0, "eval", "--by", "task"),
        (0, "explain", odd, odd),
        (1, "explain", "absent", "1"),
        (0, "sql", "from pairs", "--format", "json"),
        (0, "info"),
        (0, "remove", "--dataset", odd),
    ]:
        done = cli(*command)
        assert done.code == code, done.err
        assert "[2j" in (done.out + done.err).lower(), command
        assert not set("\x1b\x07\x9b\u202e") & set(done.out + done.err), command


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", " =1", "\n=1"])
def test_csv_disarms_a_cell_or_heading_and_json_is_verbatim(capsys, text):
    print_rows([text], [{text: text}], Format.csv)
    assert list(csv.reader(io.StringIO(capsys.readouterr().out))) == [[f"'{text}"]] * 2
    print_rows([text], [{text: text}], Format.json)
    assert json.loads(capsys.readouterr().out) == [{text: text}]
