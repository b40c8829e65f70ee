"""A database of each released format. A folder `format_N` is one, as `record.py` fills it."""

import json
import runpy
import shutil
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest

from tests.released import dump
from toolkit import Workspace
from toolkit.parsing import parsers
from toolkit.resources import pipelines

FOLDERS = sorted(Path(__file__).parent.glob("format_*"))


@dataclass(frozen=True)
class Release:
    """What a release wrote. Only read the `database`."""

    folder: Path
    database: Path
    recipe: dict
    expected: dict

    def copy(self, folder):
        """A workspace on a copy of the database."""
        return Workspace(shutil.copyfile(self.database, folder / "released.duckdb"))

    def rows(self, query):
        """What the release's own views answer, as column names and rows."""
        with duckdb.connect(self.database, read_only=True) as connection:
            answer = connection.sql(query)
            return answer.columns, answer.fetchall()


@pytest.fixture(scope="session", params=FOLDERS, ids=lambda folder: folder.name)
def release(request, tmp_path_factory):
    folder = request.param
    return Release(
        folder,
        dump.restore(folder, tmp_path_factory.mktemp(folder.name) / "released.duckdb"),
        runpy.run_path(str(folder / "recipe.py")),
        json.loads((folder / "expected.json").read_bytes()),
    )


@pytest.fixture(scope="session")
def same_parser(release):
    """For what reuses stored parses, which another version of spaCy makes anew."""
    _, [(stored,), *_] = release.rows("select parser from datasets")
    if parsers.find(pipelines.DEFAULT).signature != stored:
        pytest.skip(f"the release parsed with {stored}")


@pytest.fixture
def released(release, tmp_path):
    """A workspace on a copy of a release's database, not yet migrated. It lacks WordNet's rows."""
    return release.copy(tmp_path)


@pytest.fixture
def upgraded(released):
    """`released` after `migrate`, and nothing else."""
    released.migrate()
    return released


@pytest.fixture(scope="session")
def just_upgraded(release, tmp_path_factory):
    """As `upgraded`, but shared. Only read it."""
    workspace = release.copy(tmp_path_factory.mktemp("upgraded"))
    workspace.migrate()
    return workspace


@pytest.fixture(scope="session")
def in_use(just_upgraded, tmp_path_factory):
    """An upgraded database after `score dep`, which also installs WordNet. Only read it."""
    path = tmp_path_factory.mktemp("in_use") / "released.duckdb"
    workspace = Workspace(shutil.copyfile(just_upgraded.path, path))
    workspace.score("dep")
    return workspace


@pytest.fixture
def in_use_copy(in_use, tmp_path):
    """A copy of `in_use` to change."""
    return Workspace(shutil.copyfile(in_use.path, tmp_path / "in_use.duckdb"))
