"""An installed copy first, then NLTK's downloader, then conda-forge."""

import io
import sys
import tarfile
import zipfile
from pathlib import Path

import nltk
import pytest

from toolkit import ToolkitError
from toolkit.resources import conda, nltk_data

FILE = nltk_data.CORPORA["rte"]


def _zip(data_folder, content):
    path = Path(data_folder) / "corpora" / "rte.zip"
    path.parent.mkdir(parents=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"rte/{FILE}", content)
    return path


def _content():
    return (nltk_data.corpus("rte") / FILE).read_text()


@pytest.fixture
def conda_calls(monkeypatch):
    calls = []

    def download(spec, _subdir, folder):
        calls.append(spec)
        with tarfile.open(folder / "package.tar.bz2", "w:bz2") as tar:
            for name, file in {**nltk_data.CORPORA, "unwanted": "big"}.items():
                member = tarfile.TarInfo(f"nltk_data/corpora/{name}/{file}")
                member.size = len(b"conda")
                tar.addfile(member, io.BytesIO(b"conda"))
        return folder / "package.tar.bz2"

    monkeypatch.setattr(conda, "download", download)
    return calls


@pytest.fixture
def nltk_serves(monkeypatch):
    monkeypatch.setattr(nltk, "download", lambda _name, folder, **_: _zip(folder, "nltk"))


def test_offline_says_what_is_missing(cache_root, monkeypatch):
    monkeypatch.setenv("TOOLKIT_OFFLINE", "1")
    with pytest.raises(ToolkitError, match=r"TOOLKIT_OFFLINE.*'wordnet'.*toolkit resources"):
        nltk_data.corpus("wordnet")
    assert not (cache_root / "nltk_data").exists()


def test_an_installed_folder_is_adopted_offline(cache_root, monkeypatch):
    monkeypatch.setenv("TOOLKIT_OFFLINE", "1")
    installed = Path("installed/corpora/rte") / FILE
    installed.parent.mkdir(parents=True)
    installed.write_text("installed")
    assert nltk_data.corpus("rte").is_relative_to(cache_root)
    installed.unlink()
    assert _content() == "installed"


def test_an_installed_zip_is_adopted():
    _zip("installed", "installed")
    assert _content() == "installed"


def test_a_damaged_installed_zip_is_passed_over(nltk_serves):
    path = _zip("installed", "installed")
    path.write_bytes(path.read_bytes().replace(b"installed", b"corrupted"))
    assert _content() == "nltk"


def test_nltk_comes_before_conda(nltk_serves, conda_calls, monkeypatch):
    monkeypatch.setenv("TOOLKIT_OFFLINE", "0")
    assert (_content(), conda_calls) == ("nltk", [])


@pytest.mark.parametrize(
    "download",
    [lambda *_, **__: False, lambda *_, **__: 1 / 0, lambda *_, **__: True],
    ids=["refuses", "raises", "saves nothing"],
)
def test_conda_stands_in_once_for_every_corpus(download, conda_calls, cache_root, monkeypatch):
    monkeypatch.setattr(nltk, "download", download)
    assert _content() == "conda"
    assert all(nltk_data.corpus(name).is_dir() for name in nltk_data.CORPORA)
    assert len(conda_calls) == 1
    assert not list(cache_root.rglob("unwanted"))


def test_nltks_reason_for_refusing_is_passed_on(conda_calls, monkeypatch, caplog):
    def refuse(*_, **__):
        raise PermissionError("refusing a proxied fetch. Opt in via NLTK_ALLOW_PROXIED_URLOPEN=1.")

    # The real downloader, which returns False and keeps its reason unless it is asked.
    downloader = sys.modules["nltk.downloader"]
    monkeypatch.setattr(downloader, "urlopen", refuse)
    monkeypatch.setattr(nltk, "download", downloader.Downloader("http://127.0.0.1/").download)
    assert _content() == "conda"
    assert "refusing a proxied fetch. Opt in via NLTK_ALLOW_PROXIED_URLOPEN=1." in caplog.text


def test_an_interrupted_download_leaves_nothing(cache_root, monkeypatch):
    def download(_name, folder, **_):
        _zip(folder, "half")
        raise KeyboardInterrupt

    monkeypatch.setattr(nltk, "download", download)
    with pytest.raises(KeyboardInterrupt):
        nltk_data.corpus("rte")
    assert not list(cache_root.rglob("rte*"))
