"""The synonyms that a user adds, for any language."""

from collections.abc import Iterable, Sequence

import pyarrow as pa

from toolkit import fingerprints
from toolkit.db.gateway import Database


def add(db: Database, rows: Sequence[Sequence[str | None]], languages: Iterable[str]) -> None:
    """Add the (lemma, synonym, pos) that the table lacks."""
    if not rows:
        return
    columns = [pa.array(column, pa.string()) for column in zip(*rows, strict=True)]
    with db.lend("given", pa.table(columns, names=["lemma", "synonym", "pos"])):
        for language in sorted(set(languages)):
            db.execute(
                "insert into user_synonyms select *, ? from given except from user_synonyms",
                language,
            )


def of_language(db: Database, language: str) -> list[tuple[str, ...]]:
    """The (lemma, synonym, pos) of one language."""
    return db.execute(
        "select lemma, synonym, pos from user_synonyms "
        "where coalesce(language, 'en') = ? order by all",
        language,
    )


def fingerprint(db: Database, language: str) -> str | None:
    """A fingerprint of one language's rows; None if there are none."""
    rows = of_language(db, language)
    return fingerprints.of_values(rows)[:6] if rows else None
