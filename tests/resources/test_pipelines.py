"""A folder or an installed package first, then the cache, then conda-forge."""

from pathlib import Path

import pytest

from toolkit import ToolkitError
from toolkit.resources import conda, pipelines

NAME = "xx_made_up_sm"


def _pipeline(folder):
    folder.mkdir(parents=True)
    (folder / "config.cfg").touch()
    (folder / "meta.json").touch()
    return folder.resolve()


def test_a_folder_or_the_package_around_it():
    folder = _pipeline(Path("package/data-1.0"))
    assert pipelines.pipeline_folder("package/data-1.0") == folder
    assert pipelines.pipeline_folder("package") == folder


def test_an_installed_package(monkeypatch):
    folder = _pipeline(Path("site") / NAME / "data-1.0")
    (folder.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(Path("site").resolve())
    assert pipelines.pipeline_folder(NAME) == folder


def test_a_fetched_pipeline_then_serves_offline(cache_root, monkeypatch):
    monkeypatch.setattr(conda, "download", lambda _spec, _subdir, folder: folder / "a.conda")
    monkeypatch.setattr(
        conda, "extract", lambda _, to: _pipeline(to / "site-packages" / NAME / "v1")
    )
    folder = pipelines.pipeline_folder(NAME)
    assert folder.is_relative_to(cache_root)
    assert (folder / "config.cfg").is_file()
    monkeypatch.setenv("TOOLKIT_OFFLINE", "1")
    assert pipelines.pipeline_folder(NAME) == folder


def test_offline_says_what_is_missing(monkeypatch):
    monkeypatch.setenv("TOOLKIT_OFFLINE", "1")
    with pytest.raises(ToolkitError, match=f"TOOLKIT_OFFLINE.*{NAME}"):
        pipelines.pipeline_folder(NAME)


def test_a_pipeline_that_the_channel_lacks(cache_root, monkeypatch):
    monkeypatch.setattr(conda, "download", lambda *_: None)
    with pytest.raises(ToolkitError, match=f"spacy download {NAME}"):
        pipelines.pipeline_folder(NAME)
    assert not list(cache_root.rglob(NAME))


@pytest.mark.parametrize("name", ["./absent", "json", "a.b", "../en_core_web_sm"])
def test_other_names_are_never_fetched(name):
    with pytest.raises(ToolkitError, match="--parser"):
        pipelines.pipeline_folder(name)
