import pytest

from tests.cli.conftest import cli  # noqa: F401
from toolkit import Workspace
from toolkit.systems.neural import encoder


@pytest.fixture(scope="package", autouse=True)
def _without_a_model():
    """These tests hold with the extra `neural` too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "is_installed", lambda: False)
        yield


@pytest.fixture(scope="session")
def _warm(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("verify") / "absent.duckdb")


@pytest.fixture(scope="session")
def checker(_warm, tmp_path_factory):
    """A warm workspace without a database."""
    own = Workspace(tmp_path_factory.mktemp("checker") / "absent.duckdb")
    own._warm = _warm._scratch()
    return own


@pytest.fixture
def fresh(_warm, tmp_path, monkeypatch):
    """A warm workspace at the default path, which the command line uses too."""
    own = Workspace(tmp_path / "entailment.duckdb")
    own._warm = _warm._scratch()
    monkeypatch.setattr("toolkit.cli.options.workspace", lambda _db: own)
    return own
