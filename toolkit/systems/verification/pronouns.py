"""Finds what the pronouns of a sentence stand for."""

from collections.abc import Sequence

import pyarrow as pa

from toolkit.db.working import Batch
from toolkit.result import Row
from toolkit.systems.verification import terms
from toolkit.systems.verification.claims import Placed
from toolkit.systems.verification.claims.placed import joined
from toolkit.systems.verification.texts import Texts

STEP = "verification/antecedents"
REACH = 2  # sentences back to a pronoun's noun
_PRONOUNS = frozenset(("he", "his", "she", "her", "it", "its", "they", "their"))


def is_among(text: str, words: int) -> bool:
    """Whether one of a text's first words is a pronoun that may stand for an earlier noun."""
    return not _PRONOUNS.isdisjoint(terms.WORD.findall(text.lower())[:words])


def antecedents(batch: Batch, texts: Texts, contexts: Sequence[Sequence[str]]) -> list[list[Row]]:
    """Rows of antecedents.sql for the last sentence of each context. An empty context has none."""
    every = [text for own in contexts for text in own]
    numbers = dict(zip(every, texts.parse(every), strict=True))
    rows = [
        {"sentence_key": key, "parse_id": numbers[own[-1]]}
        | {"earlier_parse": numbers[text], "distance": distance}
        for key, own in enumerate(contexts)
        for distance, text in enumerate(reversed(own))
    ]
    found: list[list[Row]] = [[] for _ in contexts]
    if rows:
        batch.put("earlier_sentences", pa.Table.from_pylist(rows))
        for row in batch.select(STEP):
            found[row["sentence_key"]].append(row)
    return found


def resolved(claim: Placed, first: Row, nouns: Sequence[Row]) -> Placed:
    """A claim with its noun in the place of the pronoun that is its `first` token."""
    for noun in (row["phrase"] for row in nouns if row["token"] == 1):
        phrase = noun[0].upper() + noun[1:] + "'s" * (first["tag"] == "PRP$")
        return joined(
            [claim[: first["end_offset"]].rewritten(phrase), claim[first["end_offset"] :]]
        )
    return claim
