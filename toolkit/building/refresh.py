"""The one refresh. A command says what it needs, and that alone is brought up to date.

What a recipe needs follows from the tables that its SQL reads.
"""

from functools import cache

from toolkit import fingerprints
from toolkit.building.derived import Derived
from toolkit.building.derived.features import FEATURES
from toolkit.building.derived.graphs import GRAPHS
from toolkit.building.derived.index import INDEX
from toolkit.building.derived.lexicon import WORD_LISTS, WORDNET
from toolkit.building.derived.polarity import POLARITY
from toolkit.building.derived.slices import SLICES
from toolkit.building.derived.stems import STEMS
from toolkit.building.derived.triplets import TRIPLETS
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.lexicon import user_synonyms, word_lists

DERIVED = (WORD_LISTS, WORDNET, TRIPLETS, STEMS, GRAPHS, POLARITY, FEATURES, INDEX, SLICES)
# What the public views and `search` read, whichever systems are scored.
STANDING = (WORDNET, FEATURES, INDEX)


def refresh(db: Database, *needs: Derived | Recipe) -> None:
    """Bring derived tables up to date, or those that a recipe reads, after all that they read."""
    wanted: list[Derived] = []
    for need in needs:
        wanted += behind(need) if isinstance(need, Recipe) else (*behind(need.recipe), need)
    for each in dict.fromkeys(wanted):
        each.update(db, fingerprints.of_values(rules(each.recipe), additions(db, each.recipe)))


@cache
def behind(recipe: Recipe) -> tuple[Derived, ...]:
    """The derived tables that a recipe reads, at any remove, each after those that it reads."""
    read = [d for d in DERIVED if d.recipe is not recipe and recipe.tables & set(d.tables)]
    return tuple(dict.fromkeys(each for d in read for each in (*behind(d.recipe), d)))


def reads(recipe: Recipe, table: str) -> bool:
    """Whether a recipe's rows depend on a stored table, at any remove."""
    return any(table in each.tables for each in (recipe, *(d.recipe for d in behind(recipe))))


def rules(recipe: Recipe) -> str:
    """A fingerprint of the toolkit's part in a recipe's rows."""
    earlier = sorted(each.recipe.fingerprint for each in behind(recipe))
    return fingerprints.of_values(recipe.fingerprint, earlier)


def additions(db: Database, recipe: Recipe, language: str | None = None) -> str | None:
    """A fingerprint of the user's words and synonyms that it reads; None if there are none."""
    has_lists = language in (None, "en") and reads(recipe, "user_words")
    words = word_lists.users_own(db) if has_lists else []
    synonyms = user_synonyms.of_language(db, language) if reads(recipe, "user_synonyms") else []
    return fingerprints.of_values(words, synonyms) if words or synonyms else None
