"""The resources that matching draws on, and the checks that follow it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from toolkit.db.gateway import Database, steps_in
from toolkit.errors import UsageError
from toolkit.lexicon import lsa, vectors, verbocean
from toolkit.parsing import embeddings
from toolkit.systems.graph import problems
from toolkit.systems.graph.problems import Problem

# What `without` can switch off: the vertex conditions but the exact one, and role edges.
RESOURCES = (
    *("part", "overlap", "stem", "derivation", "synonym", "hypernym", "hyponym", "entity-type"),
    *("resnik", "lsa", "embedding", "pos", "roles"),
)
CHECKS = {step.rsplit("/", 1)[1]: step for step in steps_in("score/graph/checks")}


@dataclass(frozen=True)
class Resources:
    """Which vertex conditions apply. `lsa` and `verbocean` name entries of the cache."""

    without: Sequence[str] = ()
    lsa: str | None = None
    verbocean: str | None = None

    def problems(self, db: Database) -> list[Problem]:
        """The batch's problems, after storing the vectors and verb relations that they need."""
        space = self.lsa or lsa.default_space()
        vectors.install(db, space, lambda: lsa.lookup(space))
        for parser in db.select("score/graph/vector_parsers"):
            vectors.install(db, parser["signature"], partial(embeddings.lookup, **parser))
        if self.verbocean:
            verbocean.install(db, self.verbocean)
        with db.variables(
            lsa_space=space, verbocean=self.verbocean, without=list(self.without) or None
        ):
            return problems.load(db)


def run_checks(db: Database, run_id: int, skipped: Iterable[str] = ()) -> None:
    """Leave a row for each check that a stored mapping of the batch fails."""
    if steps := [CHECKS[name] for name in sorted(CHECKS.keys() - set(skipped))]:
        with db.variables(run_id=run_id):
            db.insert_all("checks", steps, "name", run_id=run_id)


def require_known(kind: str, names: Sequence[str], known: Iterable[str]) -> None:
    """Refuse a resource or check that there is none of."""
    if foreign := sorted(set(names) - set(known)):
        raise UsageError(
            f"There is no {kind} named {foreign[0]!r}. Choose from: {', '.join(known)}."
        )
