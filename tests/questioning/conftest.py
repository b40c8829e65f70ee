import shutil

import pytest

from tests.cli.conftest import cli  # noqa: F401
from tests.questioning.subjects import SHOP
from toolkit import Workspace


@pytest.fixture(scope="session")
def parsed_shop(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("shop") / "shop.duckdb")
    workspace.build_db(SHOP, name="shop", systems="dep")
    return workspace


@pytest.fixture
def shop(parsed_shop, tmp_path):
    """The dataset `shop` under `dep`, to change, at the default path of the test's own folder."""
    return Workspace(shutil.copyfile(parsed_shop.path, tmp_path / "entailment.duckdb"))
