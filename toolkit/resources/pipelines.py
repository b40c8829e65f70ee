"""spaCy pipelines: a folder, an installed package, the cache or conda-forge."""

import importlib.util
import logging
import re
from importlib.metadata import version
from pathlib import Path

from toolkit.errors import ToolkitError
from toolkit.resources import cache

log = logging.getLogger(__name__)

DEFAULT = "en_core_web_sm"
_OFFICIAL_NAME = re.compile(r"[a-z]{2,3}_[a-z]+_[a-z]+_[a-z]+")
_REMEDY = f"Give --parser a pipeline's name, such as {DEFAULT}, or the folder that holds one."


def pipeline_folder(name: str) -> Path:
    """The folder that `spacy.load` takes for `name`, found without importing spaCy."""
    if folder := _pipeline_in(Path(name).expanduser()) or _installed(name):
        return folder.resolve()
    if not _OFFICIAL_NAME.fullmatch(name):
        raise ToolkitError(
            f"{name!r} is no installed spaCy pipeline nor a folder of one. {_REMEDY}"
        )
    series = ".".join(version("spacy").split(".")[:2])
    return cache.entry(f"spacy-{series}/{name}", lambda draft: _fetch(name, series, draft))


def _installed(name: str) -> Path | None:
    spec = importlib.util.find_spec(name) if name.isidentifier() else None
    return _pipeline_in(Path(spec.origin).parent) if spec and spec.origin else None


def _pipeline_in(folder: Path) -> Path | None:
    """`folder` itself, or the folder of data inside a pipeline's package."""
    configs = [folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))[:2]]
    found = [c.parent for c in configs if c.is_file() and c.with_name("meta.json").is_file()]
    return found[0] if folder in found or len(found) == 1 else None


def _fetch(name: str, series: str, draft: Path) -> None:
    cache.require_network(f"the spaCy pipeline {name!r}")
    from toolkit.resources import conda

    log.warning("Fetching the spaCy pipeline %r into %s (once).", name, cache.root())
    bench = draft.parent
    archive = conda.download(f"spacy-model-{name} {series}.*", "noarch", bench)
    if archive:
        conda.extract(archive, bench / "package")
    folder = _pipeline_in(bench / "package" / "site-packages" / name)
    if folder is None:
        raise ToolkitError(
            f"conda-forge has no pipeline {name!r} for spaCy {series}. Check the name, "
            f"or install it with `python -m spacy download {name}`."
        )
    draft.rmdir()
    folder.rename(draft)
