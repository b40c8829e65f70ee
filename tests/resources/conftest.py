"""An empty cache, and no way to the network."""

import nltk
import pytest

from toolkit.resources import conda


@pytest.fixture(autouse=True)
def cache_root(tmp_path, monkeypatch):
    def forbidden(*_, **__):
        pytest.fail("a download was attempted")

    monkeypatch.setenv("TOOLKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("TOOLKIT_OFFLINE", raising=False)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "installed")])
    monkeypatch.setattr(nltk, "download", forbidden)
    monkeypatch.setattr(conda, "Gateway", forbidden)
    monkeypatch.setattr(conda.package_streaming, "download_to_writer", forbidden)
    return (tmp_path / "cache").resolve()
