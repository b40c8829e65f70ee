"""What a SOURCE means: a built-in name, a file, standard input or data in memory."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import labels, pairs
from toolkit.readers.pairs import Pairs
from toolkit.readers.records import Reading
from toolkit.resources import nltk_data

log = logging.getLogger(__name__)

_HALVES = {f"rte{n}": [f"rte{n}_dev", f"rte{n}_test"] for n in (1, 2, 3)}
BUILT_IN = {**_HALVES, **{half: [half] for halves in _HALVES.values() for half in halves}}


def reading_from(options: Mapping[str, Any]) -> Reading:
    """Check a user's options for reading."""
    given = {name: value for name, value in options.items() if value is not None}
    if foreign := given.keys() - {each.name for each in fields(Reading)}:
        raise UsageError(f"There is no option {min(foreign)!r}. Check its spelling.")
    if given.get("quoting") not in (None, "csv", "none"):
        raise UsageError(f"--quoting is {given['quoting']!r}. Give csv or none.")
    if "labels" in given:
        given["labels"] = labels.named(given["labels"])
    if "label_map" in given:
        given["label_map"] = labels.mapping(given["label_map"])
    if isinstance(given.get("columns"), str):
        given["columns"] = given["columns"].split(",")
    return Reading(**given)


def read(
    sources: Sequence[object], name: str | None = None, reading: Reading | None = None
) -> list[Pairs]:
    """Read every source, so that a bad one is found before anything is stored."""
    if name is not None and not name.strip():
        raise UsageError("--name is blank. Give the dataset a name.")
    found = [each for source in sources for each in _read(source, name, reading or Reading())]
    distinct = list({(each.name, each.data_hash): each for each in found}.values())
    if name and len(distinct) > 1:
        raise UsageError("--name names one dataset, and there are several. Load them one by one.")
    for each in distinct:
        log.info("Read %s: %s.", each.name, each.summary)
        for warning in each.warnings:
            log.warning("Warning: %s: %s", each.name, warning)
    return distinct


def _read(source: object, name: str | None, reading: Reading) -> list[Pairs]:
    if isinstance(source, str) and source in BUILT_IN and not Path(source).is_file():
        return [_built_in(half, name) for half in BUILT_IN[source]]
    if not isinstance(source, str | os.PathLike):
        return [pairs.read(name or "data", source, reading, origin="memory")]
    path = Path(source).expanduser()
    if str(path) == "-":
        return [pairs.read(name or "stdin", path, reading)]
    if not path.exists():
        raise ToolkitError(
            f"There is no file {path}. Give a file, or one of: {', '.join(BUILT_IN)}."
        )
    return [pairs.read(name or name_of(path), path, reading, origin=storable(str(path)))]


def name_of(path: Path) -> str:
    """What a file's contents are called unless the user names them."""
    return storable(Path(path.name.lower().removesuffix(".gz")).stem)


def _built_in(half: str, name: str | None) -> Pairs:
    if half == "rte2_dev":
        log.warning(
            "NLTK's rte2_dev has only 400 of the challenge's 800 pairs, under other ids. "
            "Load the original file for the whole set."
        )
    return pairs.read(name or half, nltk_data.corpus("rte") / f"{half}.xml", Reading(), origin=half)


def storable(file_name: str) -> str:
    """A file's name as valid Unicode."""
    return os.fsencode(file_name).decode(errors="replace")
