"""The files in `reports/`."""

from pathlib import Path

import pytest
from jinja2 import FileSystemLoader

from toolkit import assets


@pytest.mark.slow
def test_every_file_is_used_by_some_page(workspace, monkeypatch):
    loaded, get_source = set(), FileSystemLoader.get_source

    def noting(loader, environment, name):
        loaded.add(name)
        return get_source(loader, environment, name)

    monkeypatch.setattr(FileSystemLoader, "get_source", noting)
    workspace.probe("sample", "dep")
    workspace.report(Path("site"), ["dep", "bow"])
    workspace.explain("sample", 1, "dep")._repr_html_()
    workspace.verify("A dog barked.", "A dog slept.", html=Path("checked.html"))
    assert loaded == {path.name for path in assets.TEMPLATES.glob("[!.]*")}
