import shutil

import pytest

from tests.answer_sets.given import ROWS
from tests.cli.conftest import cli  # noqa: F401
from toolkit import Workspace


@pytest.fixture(scope="session")
def _checked(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("checked") / "checked.duckdb")
    workspace.verify(file=ROWS, name="news", system="evidence")
    return workspace, shutil.copyfile(workspace.path, workspace.path.with_name("first.duckdb"))


@pytest.fixture
def news(_checked, tmp_path):
    """The set `news`, checked by `evidence`, at the default path. Its parser is warm."""
    workspace, first = _checked
    workspace.path = shutil.copyfile(first, tmp_path / "entailment.duckdb")
    return workspace
