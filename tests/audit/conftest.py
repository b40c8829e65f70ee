"""A dataset whose labels have nothing to do with its sentences, in which to plant faults."""

import shutil

import pytest

from tests.audit.planted import PAIRS
from toolkit import Workspace


@pytest.fixture(scope="session")
def audited(tmp_path_factory):
    """The dataset `d`, and its first audit. Only read it."""
    workspace = Workspace(tmp_path_factory.mktemp("audit") / "audit.duckdb")
    return workspace, workspace.audit(PAIRS, name="d")


@pytest.fixture
def own(audited, tmp_path):
    """A copy to change, at the default path."""
    return Workspace(shutil.copyfile(audited[0].path, tmp_path / "entailment.duckdb"))
