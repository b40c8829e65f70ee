"""The word lists that rules consult."""

import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import pyarrow as pa

from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError

_NUMERIC_ENTITIES = ("date", "time", "percent", "money", "quantity", "ordinal", "cardinal")


def install(db: Database) -> None:
    """Fill the empty table of the toolkit's own lists."""
    rows = [{"list": name, "lemma": word} for name, words in built_in().items() for word in words]
    db.append("listed_words", pa.Table.from_pylist(rows))


def users_own(db: Database) -> list[tuple[str, ...]]:
    """The (list, lemma) that the user has added. A row that no rule would read is refused."""
    rows = db.execute("select distinct list, lower(lemma) from main.user_words order by all")
    for name in dict.fromkeys(name for name, _ in rows):
        if name not in (*built_in(), "unit") and not _is_for_entities(db, name or ""):
            raise _no_such_list(name)
    if not all(lemma and lemma.strip() for _, lemma in rows):
        raise ToolkitError(
            "A row of user_words has no lemma. Delete it with `toolkit sql --write "
            "\"delete from user_words where coalesce(trim(lemma), '') = ''\"`."
        )
    return rows


def _is_for_entities(db: Database, name: str) -> bool:
    """Each type of named entity has a list, though not all have words of the toolkit's."""
    if not name.startswith("entity_"):
        return False
    kind, query = name.removeprefix("entity_"), "from _store.tokens where lower(entity) = ? limit 1"
    return kind in _NUMERIC_ENTITIES or bool(db.execute(query, kind))


def _no_such_list(name: str | None) -> ToolkitError:
    close = get_close_matches((name or "").lower(), [*built_in(), "unit"], n=1)
    return ToolkitError(
        f"user_words has a row for the list {name or ''!r}, which does not exist. "
        + (f"Did you mean {close[0]!r}? " if close else "")
        + "Update or delete it with `toolkit sql --write`. The lists are "
        f"{', '.join(sorted([*built_in(), 'unit']))}."
    )


@cache
def built_in() -> dict[str, list[str]]:
    """The toolkit's own lists, by name."""
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
