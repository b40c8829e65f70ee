"""A three-way dataset with tags and votes, and imported runs on it."""

import shutil

import pytest

from tests.cli.conftest import cli  # noqa: F401
from tests.figures.given import FINE, PAIRS, PROBABILITIES
from toolkit import Workspace


@pytest.fixture(scope="session")
def measured(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("figures") / "figures.duckdb")
    workspace.build_db(PAIRS, name="d", systems="always-false")
    labels = "entailment,neutral,contradiction"
    workspace.import_run(PROBABILITIES, "d", as_name="soft", labels=labels)
    workspace.import_run(FINE, "d", as_name="fine")
    workspace.import_run(["contradiction"] * 2 + ["entailment"] * 6, "d", as_name="poor")
    return workspace


@pytest.fixture
def own(measured, tmp_path):
    """A copy to change, at the default path."""
    return Workspace(shutil.copyfile(measured.path, tmp_path / "entailment.duckdb"))
