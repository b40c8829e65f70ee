"""Identifies a parser and its label scheme from its files, without the cost of loading it."""

import hashlib
import json
import re
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from toolkit import fingerprints
from toolkit.errors import ToolkitError
from toolkit.parsing import conllu
from toolkit.resources import pipelines

# Each scheme's title, and labels that tell it from the others. The rules read ClearNLP's; a file in
# sql/triplets/schemes/ converts each other scheme to it.
_SCHEMES = {
    "clear": ("ClearNLP", {"nsubj", "dobj", "prep", "pobj"}),
    "tiger": ("TIGER", {"sb", "oa", "nk", "mo"}),
    "ud": ("Universal Dependencies", {"nsubj", "obj", "case"}),
}
_ONLY_FOR = {"clear": "en", "tiger": "de"}


@dataclass(frozen=True)
class Parser:
    """One exact version of a spaCy pipeline, or of a CoNLL-U file."""

    source: str
    folder: Path
    signature: str
    scheme: str
    has_vectors: bool
    language: str
    is_file: bool = False


def find(name: str) -> Parser:
    """The pipeline with this name or path, fetched if need be; or `FILE.conllu[#language]`."""
    if file := re.fullmatch(r"(?is)(.*\.conllu?)(?:#(.+))?", name):
        return _treebank(Path(file[1]).expanduser().resolve(), file[2])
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
    return Parser(source, folder, f"{title}+{fingerprint[:8]}", scheme, has_vectors, meta["lang"])


def _treebank(path: Path, language: str | None) -> Parser:
    treebank = conllu.Treebank(path)
    language = (language or treebank.language or "").lower()
    if not re.fullmatch("[a-z]{2,3}", language):
        raise ToolkitError(
            f"{path} does not state its language as a code. Give one with --language, such as "
            "--language de, or start the file with the comment `# lang = de`."
        )
    labels = {word.dep.split(":")[0].lower() for each in treebank.sentences for word in each.words}
    if foreign := sorted(labels - conllu.RELATIONS):
        raise ToolkitError(
            f"{path} has labels that are not those of Universal Dependencies 2: "
            f"{', '.join(foreign[:8])}. Convert it, or parse with a spaCy pipeline."
        )
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
    signature = f"{language}_conllu+{digest}"
    return Parser(f"{path}#{language}", path, signature, "ud", False, language, is_file=True)


def _scheme(name: str, language: str, labels: set[str]) -> str:
    for scheme, (_, distinctive) in _SCHEMES.items():
        if _ONLY_FOR.get(scheme, language) == language and distinctive <= labels:
            return scheme
    if not labels:
        raise ToolkitError(
            f"The pipeline {name!r} has no dependency parser. Use one that has, "
            f"such as {pipelines.DEFAULT}."
        )
    raise ToolkitError(
        f"The parser {name!r} (language {language}) has a label scheme that there are no triplet "
        f"rules for: {', '.join(sorted(labels)[:8])}, ... Use a parser with one of these schemes: "
        f"{'; '.join(title for title, _ in _SCHEMES.values())}."
    )
