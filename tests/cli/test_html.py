"""`--html` on explain and judge."""

from pathlib import Path

import pytest


@pytest.mark.slow
def test_explain_replaces_its_own_page_until_it_is_edited(cli, workspace):
    page = Path("new/pair.html")
    assert "dep: entailment" in cli("explain", "sample", 1, "--html", page).out
    cli("explain", "sample", 3, "--html", page)
    assert "The baker sold the van." in page.read_text(encoding="utf-8")
    assert list(page.parent.iterdir()) == [page]

    edited = page.read_bytes().replace(b"baker", b"miller")
    page.write_bytes(edited)
    assert "has changed since" in cli("explain", "sample", 1, "--html", page).err
    assert page.read_bytes() == edited


@pytest.mark.parametrize("path", ["entailment.duckdb", ".", "entailment.duckdb/pair.html"])
def test_explain_harms_no_other_file(cli, workspace, path):
    before = workspace.path.read_bytes()
    assert "--html" in cli("explain", "sample", 1, "--html", path).err
    assert workspace.path.read_bytes() == before


@pytest.mark.slow
def test_judge_draws_each_system(cli):
    systems = ("--system", "dep", "--system", "bow")
    cli("judge", "A dog barks.", "A dog barks.", *systems, "--html", "pair.html")
    page = Path("pair.html").read_text(encoding="utf-8")
    assert '"matches":{' in page
    assert '"word_matches":{' in page
