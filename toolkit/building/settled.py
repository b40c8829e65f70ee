"""Whether the marks on stale runs still hold. It is quick enough for a command that only reads.

The toolkit's own commands mark runs as they change things. A new release does not, and nor does
another client that adds words or synonyms.
"""

from functools import cache

from toolkit import assets, fingerprints
from toolkit.db.gateway import Database
from toolkit.version import __version__

_PART = "settled"


def holds(db: Database) -> bool:
    """Whether the runs were last examined by this release, and with today's words."""
    return db.installed(_PART) == _basis(db)


def record(db: Database) -> None:
    """Note that every run has just been examined."""
    if not holds(db):
        db.mark_installed(_PART, _basis(db))


def _basis(db: Database) -> str:
    tables = ("user_words", "user_synonyms")
    words = [db.execute(f"from main.{name} order by all") for name in tables]
    return fingerprints.of_values(_release(), words)


@cache
def _release() -> str:
    texts = [path.read_text(encoding="utf-8") for path in sorted(assets.SQL.rglob("*.sql"))]
    return fingerprints.of_values(__version__, texts)
