"""Latent semantic analysis: a truncated SVD of a term-document matrix, kept in the cache."""

import hashlib
import logging
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np

from toolkit import fingerprints, progress
from toolkit.db import connection
from toolkit.errors import ToolkitError
from toolkit.lexicon import wordnet
from toolkit.lexicon.stems import stem, stems_of
from toolkit.lexicon.vectors import Lookup
from toolkit.resources import cache

log = logging.getLogger(__name__)

_DIMENSIONS = 150
_FEWEST_DOCUMENTS = 3  # for a stem to get a vector
_METHOD = f"lsa{_DIMENSIONS}.1"


def default_space() -> str:
    """The name of the space made from WordNet's glosses and examples."""
    return f"{_METHOD}-{wordnet.version()}"


def space_of(corpus: Path) -> str:
    """Build the space of a user's corpus, in which each line is a document, and name it."""
    files = sorted(corpus.rglob("*.txt")) if corpus.is_dir() else [corpus]
    digest = hashlib.sha256()
    try:
        for file in files:
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    except OSError as error:
        raise ToolkitError(
            f"Cannot read {corpus}: {error.strerror}. Give --lsa-corpus a text file or a folder."
        ) from error

    def lines() -> Iterable[str]:
        for file in files:
            try:
                with file.open(encoding="utf-8-sig") as stream:
                    yield from stream
            except UnicodeError as error:
                raise ToolkitError(f"{file} is not UTF-8. Save it as that.") from error

    name = f"{_METHOD}-{digest.hexdigest()[: fingerprints.LENGTH]}"
    _folder(name, lines)
    return name


def folder(space: str) -> Path:
    """A space's folder in the cache."""
    if space == default_space():
        return _folder(space, _glosses)
    if Path(space).name != space or not (cache.root() / "lsa" / space).is_dir():
        raise ToolkitError(
            f"The LSA space {space} is not in the cache at {cache.root()}. "
            "Give --lsa-corpus with the same corpus, to build it again."
        )
    return cache.root() / "lsa" / space


def lookup(space: str) -> Lookup:
    """Each lemma's vector in a space."""
    return _opened(folder(space))


@lru_cache(maxsize=2)
def _opened(files: Path) -> Lookup:
    stems = (files / "stems.txt").read_text(encoding="utf-8").split("\n")
    rows = {each: row for row, each in enumerate(stems)}
    vectors = np.load(files / "vectors.npy", mmap_mode="r")
    return lambda lemma: vectors[rows[stem(lemma)]] if stem(lemma) in rows else None


def _folder(name: str, documents: Callable[[], Iterable[str]]) -> Path:
    return cache.entry(f"lsa/{name}", lambda draft: _build(documents(), draft))


def _glosses() -> Iterable[str]:
    db = connection.in_memory()
    wordnet.install(db)
    return wordnet.documents(db)


def _build(documents: Iterable[str], draft: Path) -> None:
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer

    log.warning("Building an LSA space (once).")
    with progress.stage("Building the LSA space"):
        counter = TfidfVectorizer(
            analyzer=stems_of, min_df=_FEWEST_DOCUMENTS, max_df=0.5, sublinear_tf=True
        )
        try:
            matrix = counter.fit_transform(documents)
        except ValueError:
            matrix = np.zeros((0, 0))
        if min(matrix.shape) < 10:
            raise ToolkitError(
                "The corpus is too small for an LSA space. Give one with a document on each "
                f"line, and ten or more words that each occur in {_FEWEST_DOCUMENTS} documents."
            )
        svd = TruncatedSVD(min(_DIMENSIONS, min(matrix.shape) // 2), n_iter=7, random_state=0)
        vectors = svd.fit(matrix).components_.T
    np.save(draft / "vectors.npy", np.ascontiguousarray(vectors, dtype=np.float32))
    (draft / "stems.txt").write_text("\n".join(counter.get_feature_names_out()), encoding="utf-8")
