"""Identifies a parser and its label scheme from its files, without the cost of loading it."""

import json
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from toolkit import fingerprints
from toolkit.errors import ToolkitError
from toolkit.resources import pipelines


@dataclass(frozen=True)
class Scheme:
    """A set of dependency labels. Its rules are in `sql/triplets/<name>/`."""

    name: str
    title: str
    languages: tuple[str, ...]
    distinctive_labels: frozenset[str]


_SCHEMES = (
    Scheme("clear", "ClearNLP (English)", ("en",), frozenset({"nsubj", "dobj", "prep", "pobj"})),
)


@dataclass(frozen=True)
class Parser:
    """One exact version of a spaCy pipeline."""

    source: str
    folder: Path
    signature: str
    scheme: str
    has_vectors: bool


def find(name: str) -> Parser:
    """The pipeline with this name or path, fetched if need be."""
    folder = pipelines.pipeline_folder(name)
    try:
        meta = json.loads((folder / "meta.json").read_text(encoding="utf-8"))
        title = f"{meta['lang']}_{meta['name']}-{meta['version']}"
        scheme = _scheme(name, meta["lang"], set(meta.get("labels", {}).get("parser", ())))
        has_vectors = bool(meta.get("vectors", {}).get("width"))
        fingerprint = fingerprints.of_values(fingerprints.of_folder(folder), version("spacy"))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ToolkitError(
            f"The pipeline in {folder} is damaged ({error!r}). Fetch or save it again."
        ) from error
    source = str(folder) if Path(name).expanduser().is_dir() else name
    return Parser(source, folder, f"{title}+{fingerprint[:8]}", scheme, has_vectors)


def _scheme(name: str, language: str, labels: set[str]) -> str:
    for scheme in _SCHEMES:
        if language in scheme.languages and scheme.distinctive_labels <= labels:
            return scheme.name
    if not labels:
        raise ToolkitError(
            f"The pipeline {name!r} has no dependency parser. Use one that has, "
            f"such as {pipelines.DEFAULT}."
        )
    raise ToolkitError(
        f"The parser {name!r} (language {language}) has a label scheme that there are no triplet "
        f"rules for: {', '.join(sorted(labels)[:8])}, ... Use a parser with one of these schemes: "
        f"{'; '.join(scheme.title for scheme in _SCHEMES)}."
    )
