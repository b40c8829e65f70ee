"""The tables that are installed whole: the word lists and WordNet."""

from collections.abc import Callable

from toolkit.building.derived import Derived
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.lexicon import word_lists, wordnet


def _whole(
    name: str, tables: tuple[str, ...], recipe: Recipe, fill: Callable[[Database], None]
) -> Derived:
    def update(db: Database, fingerprint: str) -> None:
        if db.installed(name) != fingerprint:
            with db.transaction():
                for table in tables:
                    db.execute(f"delete from _store.{table}")
                fill(db)
                db.mark_installed(name, fingerprint)

    return Derived(tables, recipe, update)


WORD_LISTS = _whole(
    "word_lists",
    ("listed_words",),
    Recipe((), version=1, resources=(word_lists.built_in,)),
    word_lists.install,
)
WORDNET = _whole("lexicon", wordnet.TABLES, wordnet.RECIPE, wordnet.install)
