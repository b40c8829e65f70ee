"""Fixtures with the real parser, real WordNet and real DuckDB files."""

import os
import shutil
import signal
from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import Workspace


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _no_default_database(monkeypatch, tmp_path):
    monkeypatch.delenv("TOOLKIT_DB", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample pairs under every default system, as the dataset `sample`. Only read it."""
    folder = tmp_path_factory.mktemp("sample")
    workspace = Workspace(folder / "sample.duckdb")
    workspace.build_db(write_rte(folder / "sample.xml", SAMPLE))
    return workspace


@pytest.fixture
def workspace(sample, tmp_path):
    """A copy of `sample` to change, at the default path of the test's own folder."""
    return Workspace(shutil.copyfile(sample.path, tmp_path / "entailment.duckdb"))


@pytest.fixture(scope="session")
def judge(tmp_path_factory):
    """`Workspace.judge`, kept warm."""
    return Workspace(tmp_path_factory.mktemp("judge") / "absent.duckdb").judge


@pytest.fixture(scope="session")
def public_data():
    """The folder of public files that `TOOLKIT_TEST_DATA` names."""
    folder = os.environ.get("TOOLKIT_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("TOOLKIT_TEST_DATA names no folder of public data")
    return Path(folder)
