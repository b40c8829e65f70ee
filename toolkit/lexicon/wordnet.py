"""Installs WordNet in a database, from Parquet files kept in the cache."""

import logging
from pathlib import Path

from toolkit import progress
from toolkit.db import connection
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.resources import cache, nltk_data

log = logging.getLogger(__name__)

RECIPE = Recipe(("lexicon/",), version=1)  # of wordnet_export.py
_COMPUTED = ("synonyms", "antonyms", "ancestors")
TABLES = ("synsets", "senses", "pointers", *_COMPUTED, "frequencies")


def version() -> str:
    """WordNet's version and a fingerprint of how it becomes tables."""
    return f"wordnet-3.0+{RECIPE.fingerprint[:6]}"


def folder() -> Path:
    """The cache's folder of Parquet files, made on first use."""
    return cache.entry(f"lexicon/{version()}", _export)


def install(db: Database) -> None:
    """Fill the WordNet tables, which are empty."""
    files = folder()
    with progress.stage("Loading WordNet"):
        for table in TABLES:
            db.append_parquet(table, files / f"{table}.parquet")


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
    for table in TABLES:
        db.connection.table(f"_store.{table}").write_parquet(str(draft / f"{table}.parquet"))
