"""Installs the word lists that rules consult."""

import tomllib
from functools import cache
from pathlib import Path

import pyarrow as pa

from toolkit import fingerprints
from toolkit.db.gateway import Database


def install(db: Database) -> None:
    """Store the toolkit's own lists, unless they are current. The user's words stay."""
    version = fingerprints.of_values(_built_in())
    if db.installed("word_lists") == version:
        return
    rows = [{"list": name, "lemma": word} for name, words in _built_in().items() for word in words]
    with db.transaction():
        db.execute("delete from _store.listed_words")
        db.append("listed_words", pa.Table.from_pylist(rows))
        db.mark_installed("word_lists", version)


def fingerprint(db: Database) -> str:
    """A fingerprint of every listed word, the user's included."""
    return fingerprints.of_values(db.execute("select * from word_lists order by all"))


@cache
def _built_in() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
