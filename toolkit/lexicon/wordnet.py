"""Installs WordNet in a database, from Parquet files kept in the cache."""

import logging
from functools import cache as memoised
from pathlib import Path

from toolkit import assets, fingerprints, progress
from toolkit.db import connection
from toolkit.db.gateway import Database
from toolkit.resources import cache, nltk_data

log = logging.getLogger(__name__)

_EXPORT_VERSION = 1  # raise it when wordnet_export.py changes its rows
_COMPUTED = ("synonyms", "antonyms", "ancestors")
_TABLES = ("synsets", "senses", "pointers", *_COMPUTED, "frequencies")


@memoised
def version() -> str:
    """WordNet's version and a fingerprint of how it becomes tables."""
    rules = fingerprints.of_folder(assets.SQL / "lexicon")
    return f"wordnet-3.0+{fingerprints.of_values(_EXPORT_VERSION, rules)[:6]}"


def folder() -> Path:
    """The cache's folder of Parquet files, made on first use."""
    return cache.entry(f"lexicon/{version()}", _export)


def install(db: Database) -> None:
    """Fill the WordNet tables, unless they are current."""
    if db.installed("lexicon") == version():
        return
    files = folder()
    with progress.stage("Loading WordNet"), db.transaction():
        for table in _TABLES:
            db.execute(f"delete from _store.{table}")
            db.append_parquet(table, files / f"{table}.parquet")
        db.mark_installed("lexicon", version())


def documents(db: Database) -> list[str]:
    """WordNet as a corpus: one document for each synset."""
    return [row["document"] for row in db.select("lexicon/documents")]


def _export(draft: Path) -> None:
    for name in ("wordnet", "wordnet_ic"):
        nltk_data.corpus(name)
    log.warning("Indexing WordNet (once, about half a minute).")
    from toolkit.lexicon import wordnet_export

    db = connection.in_memory()
    for table, rows in wordnet_export.tables().items():
        db.append(table, rows)
    for table in _COMPUTED:
        db.insert(table, f"lexicon/{table}")
    db.append("frequencies", wordnet_export.frequencies(documents(db)))
    for table in _TABLES:
        db.connection.table(f"_store.{table}").write_parquet(str(draft / f"{table}.parquet"))
