"""What a user adds to the lexicon: listed words and synonyms."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from toolkit.db.gateway import Database
from toolkit.lexicon import user_synonyms, word_lists
from toolkit.readers import synonyms
from toolkit.systems.settings import Settings


@dataclass
class Additions:
    """Rows for the tables `user_words` and `user_synonyms`."""

    words: list[Sequence[str]] = field(default_factory=list)
    synonyms: list[Sequence[str | None]] = field(default_factory=list)

    def take_up(self, db: Database, language: str) -> None:
        """Include those that a database has."""
        self.words += word_lists.users_own(db)
        self.synonyms += user_synonyms.of_language(db, language)

    def store(self, db: Database, languages: Iterable[str]) -> None:
        """Add them to a database."""
        if self.words:
            columns = zip(*self.words, strict=True)
            db.execute("insert into user_words select unnest(?), unnest(?)", *columns)
        user_synonyms.add(db, self.synonyms, languages)


def split(settings: Settings) -> tuple[Additions, dict[str, Any]]:
    """A file given as `synonyms`, read, and the fields that are left for the systems."""
    if not isinstance(settings.synonyms, str | os.PathLike):
        return Additions(), settings.as_fields()
    added = Additions(synonyms=[*synonyms.read(Path(settings.synonyms).expanduser())])
    return added, replace(settings, synonyms=None).as_fields()
