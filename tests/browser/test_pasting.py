"""The SQL that a page shows gives the same rows wherever it is pasted."""

import json

import duckdb
import pytest

from tests.browser.pages import explore, visit
from toolkit.cli import main, shell

pytestmark = pytest.mark.slow  # for the time that their fixtures take

NAME = "it's\t$1;\n-- a\N{NO-BREAK SPACE}run"


def test_in_a_shell_on_the_command_line_and_in_duckdb_alone(page, workspace, tmp_path, capsys):
    workspace.add_slice(NAME, where="position < 7")
    report = workspace.report(tmp_path / "site", ["dep", "graph"], slice=NAME).parent
    shown = []
    for pattern in ("index.html", "task-QA.html", "compare-*"):
        visit(page, report, pattern)
        shown += page.locator(".sql pre").all_text_contents()
    explore(page, report, system="dep", q="the")
    shown.append(page.text_content("#query pre"))
    rows = {query: list(workspace.sql(query)) for query in dict.fromkeys(shown)}
    assert sum(map(bool, rows.values())) > 12

    for query in rows:
        assert query.replace("\n", "").isprintable()
        finished, rest = shell.split(query)
        assert (len(finished), rest) == (1, "")

    capsys.readouterr()
    with pytest.raises(SystemExit):
        main(["sql", shown[0], "--format", "json"])
    assert json.loads(capsys.readouterr().out) == rows[shown[0]]

    with duckdb.connect(workspace.path) as plain:
        plain.execute("drop view predictions; create table predictions as select 1 as mine")
        for query, expected in rows.items():
            assert plain.sql(query).to_arrow_table().to_pylist() == expected
