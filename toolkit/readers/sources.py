"""What a SOURCE means: a built-in name or a file."""

import logging
from collections.abc import Sequence
from pathlib import Path

from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import rte_xml
from toolkit.readers.corpus import Corpus, collect
from toolkit.resources import nltk_data

log = logging.getLogger(__name__)

_HALVES = {f"rte{n}": [f"rte{n}_dev", f"rte{n}_test"] for n in (1, 2, 3)}
BUILT_IN = {**_HALVES, **{half: [half] for halves in _HALVES.values() for half in halves}}


def read(sources: Sequence[str | Path], name: str | None = None) -> list[Corpus]:
    """Read every source, so that a bad one is found before anything is stored."""
    corpora = []
    for source in dict.fromkeys(sources):
        if isinstance(source, str) and source in BUILT_IN and not Path(source).is_file():
            corpora += [_built_in(half, name) for half in BUILT_IN[source]]
        else:
            corpora.append(_file(Path(source), name))
    if name and len(corpora) > 1:
        raise UsageError("--name names one dataset, and there are several. Load them one by one.")
    return corpora


def _built_in(half: str, name: str | None) -> Corpus:
    if half == "rte2_dev":
        log.warning(
            "NLTK's rte2_dev has only 400 of the challenge's 800 pairs, under other ids. "
            "Load the original file for the whole set."
        )
    return collect(name or half, half, rte_xml.read(nltk_data.corpus("rte") / f"{half}.xml"))


def _file(path: Path, name: str | None) -> Corpus:
    if not path.is_file():
        raise ToolkitError(
            f"There is no file {path}. Give a file, or one of: {', '.join(BUILT_IN)}."
        )
    return collect(name or path.stem.lower(), str(path), rte_xml.read(path))
