import pytest

from tests.pairs import write_rte
from toolkit import Workspace
from toolkit.resources import cache


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Makes a database with the dataset `d`, in which a pair's id is its key in `pairs`."""

    def build(pairs, systems="graph", **options):
        folder = tmp_path_factory.mktemp("pairs")
        rows = [(key, "IE", text, hypothesis, "TRUE") for key, (text, hypothesis) in pairs.items()]
        workspace = Workspace(folder / "d.duckdb")
        workspace.build_db(write_rte(folder / "d.xml", rows), systems=systems, **options)
        return workspace

    return build


@pytest.fixture
def own_cache(sample, tmp_path, monkeypatch):
    """A cache that links to the usual one's entries, and takes new ones itself."""
    for entry in cache.root().glob("[!.]*/*"):
        link = tmp_path / "cache" / entry.relative_to(cache.root())
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(entry)
    monkeypatch.setenv("TOOLKIT_CACHE", str(tmp_path / "cache"))
