"""Draws the indexed texts that may support claims."""

from collections.abc import Sequence
from dataclasses import dataclass

from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.questioning.scratch import Trial
from toolkit.result import Row

RECIPE = Recipe(("search/claim_terms", "search/claim_triplets"), version=1)
_CLAIMS_PER_QUERY = 25


@dataclass(frozen=True)
class Query:
    """The words of some claims, each with its stand-ins, and their triplets."""

    terms: list[Row]
    triplets: list[Row]

    @classmethod
    def of(cls, trial: Trial, claims: int) -> "Query":
        """For the trial's first texts, which are the claims."""
        terms = trial.db.select("search/claim_terms", claims=claims, language=trial.parser.language)
        return cls(list(terms), list(trial.db.select("search/claim_triplets", claims=claims)))

    def candidates(
        self,
        db: Database,
        claims: Sequence[int],
        top: int,
        collections: Sequence[str],
        documents: Sequence[str] = (),
    ) -> list[Row]:
        """Rows of candidates.sql for the claims of these numbers."""
        found: list[Row] = []
        for first in range(0, len(claims), _CLAIMS_PER_QUERY):
            group = set(claims[first : first + _CLAIMS_PER_QUERY])
            found += db.select(
                "search/candidates",
                terms=[row for row in self.terms if row["claim"] in group] or None,
                triplets=[row for row in self.triplets if row["claim"] in group] or None,
                top=top,
                collections=list(collections) or None,
                documents=list(documents) or None,
            )
        return found
