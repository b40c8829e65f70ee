"""The word lists that rules consult."""

import tomllib
from functools import cache
from pathlib import Path

import pyarrow as pa

from toolkit.db.gateway import Database


def install(db: Database) -> None:
    """Fill the empty table of the toolkit's own lists."""
    rows = [{"list": name, "lemma": word} for name, words in built_in().items() for word in words]
    db.append("listed_words", pa.Table.from_pylist(rows))


def users_own(db: Database) -> list[tuple[str, ...]]:
    """The (list, lemma) that the user has added."""
    return db.execute("select distinct list, lower(lemma) from main.user_words order by all")


@cache
def built_in() -> dict[str, list[str]]:
    """The toolkit's own lists, by name."""
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
