"""The resources that matching draws on, and the checks that follow it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from toolkit.db.steps import steps_in
from toolkit.db.working import Batch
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
# The steps that matching and the checks run.
STEPS = (
    *(f"score/graph/{name}" for name in ("hypothesis_nodes", "candidates", "pair_edges", "paths")),
    *(
        f"score/graph/{name}"
        for name in ("vector_parsers", "unvectored", "failed_checks", "checks/")
    ),
)
CHECKS = {step.rsplit("/", 1)[1]: step for step in steps_in("score/graph/checks")}


@dataclass(frozen=True)
class Resources:
    """Which vertex conditions apply. `lsa` and `verbocean` name entries of the cache."""

    without: Sequence[str] = ()
    lsa: str | None = None
    verbocean: str | None = None

    def problems(self, batch: Batch) -> list[Problem]:
        """The batch's problems, after storing the vectors and verb relations that they need."""
        space = self.lsa or lsa.default_space()
        vectors.install(batch, space, lambda: lsa.lookup(space))
        for parser in batch.select("score/graph/vector_parsers"):
            vectors.install(batch, parser["signature"], partial(embeddings.lookup, **parser))
        if self.verbocean:
            verbocean.install(batch.db, self.verbocean)
        return problems.load(batch, list(self.without), space, self.verbocean)


def run_checks(batch: Batch, skipped: Iterable[str] = (), *, weak_matches: bool) -> None:
    """Make the working table of the checks that the batch's mappings fail."""
    batch.make("score/graph/counterparts", weak_matches=weak_matches)
    batch.gather("check_findings", list(CHECKS.values()))
    batch.make("score/graph/failed_checks", skipped=list(skipped))


def require_known(kind: str, names: Sequence[str], known: Iterable[str]) -> None:
    """Refuse a resource or check that there is none of."""
    if foreign := sorted(set(names) - set(known)):
        raise UsageError(
            f"There is no {kind} named {foreign[0]!r}. Choose from: {', '.join(known)}."
        )
