"""The synonyms that a user adds, for any language."""

from collections.abc import Iterable, Sequence

import pyarrow as pa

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


def of_language(db: Database, language: str | None) -> list[tuple[str, ...]]:
    """The (lemma, synonym, pos) of one language, or of all."""
    return db.execute(
        "select lemma, synonym, pos from main.user_synonyms "
        "where $1 is null or coalesce(language, 'en') = $1 order by language, lemma, synonym, pos",
        language,
    )
