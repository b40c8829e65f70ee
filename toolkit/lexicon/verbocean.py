"""Reads a user's copy of VerbOcean, which has no licence that would let the toolkit ship it."""

import re
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from toolkit import fingerprints
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.resources import cache

_FILE = "relations.parquet"
_MOST_CHARACTERS = 20_000_000  # ten times the published file
_LONGEST_LINE = 200
_LINE = re.compile(r"(\S.*?)\s+\[([\w-]+)\]\s+(\S.*?)\s+::\s+(-?\d+(?:\.\d*)?)")
Relations = tuple[tuple[str, str, str], ...]


def keep(path: Path) -> str:
    """Copy a file's relations into the cache, and return the fingerprint that names them."""
    relations = _read(path)
    source = fingerprints.of_values(relations)
    rows = [{"source": source, "verb": v, "relation": r, "other": o} for v, r, o in relations]
    cache.entry(
        f"verbocean/{source}",
        lambda draft: pq.write_table(pa.Table.from_pylist(rows), draft / _FILE),
    )
    return source


def install(db: Database, source: str) -> None:
    """Store the relations with this fingerprint, unless the database has them."""
    if db.value("select count(*) from _store.verb_relations where source = ?", source):
        return
    file = cache.root() / "verbocean" / Path(source).name / _FILE
    if not file.is_file():
        raise ToolkitError("This system was set up with VerbOcean. Give --verbocean the same file.")
    db.append_parquet("verb_relations", file)


def _read(path: Path) -> Relations:
    """Each (verb, relation, other verb) of a file."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_MOST_CHARACTERS + 1)
    except OSError as error:
        raise ToolkitError(f"Cannot read {path}: {error.strerror}. Check --verbocean.") from error
    except UnicodeError as error:
        raise ToolkitError(
            f"{path} is not UTF-8 text. Give --verbocean the unpacked VerbOcean file."
        ) from error
    if len(text) > _MOST_CHARACTERS:
        raise ToolkitError(
            f"{path} has over {_MOST_CHARACTERS:,} characters, the limit. "
            "Give --verbocean the VerbOcean file."
        )
    relations = set()
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if len(line) <= _LONGEST_LINE and (found := _LINE.fullmatch(line.lower())):
            relations.add((found[1].replace(" ", "_"), found[2], found[3].replace(" ", "_")))
        elif line and not line.startswith("#"):
            raise ToolkitError(
                f"{path}, line {number}, is not `verb [relation] verb :: score`. "
                "Give --verbocean the unpacked VerbOcean file."
            )
    if not relations:
        raise ToolkitError(f"{path} holds no relations. Give --verbocean the VerbOcean file.")
    return tuple(sorted(relations))
