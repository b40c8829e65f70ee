"""The kinds of rewrite. Each is a file in `sql/probe/kinds/`, in the folder of its family."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from toolkit.db import steps
from toolkit.errors import UsageError, unknown


@dataclass(frozen=True)
class Family:
    """Kinds that do the same to a label. With a `gold` of their own, they need an entailed pair."""

    name: str
    title: str
    gold: str | None

    @property
    def folder(self) -> str:
        return f"probe/kinds/{self.name.replace('-', '_')}"


FAMILIES = (
    Family("label-stays", "The label stays", None),
    Family("entailment-stays", "An entailment stays", "entailment"),
    Family("entailment-goes", "An entailment goes", "not_entailment"),
)


@dataclass(frozen=True)
class Kind:
    """A step that selects `pair_key, splices`. Its first line says what it does."""

    family: Family
    step: steps.Step

    @property
    def name(self) -> str:
        return self.step.stem.replace("_", "-")

    @property
    def description(self) -> str:
        return self.step.header[0]


@cache
def every() -> dict[str, Kind]:
    """The kinds by name, family by family."""
    found = (Kind(each, steps.step(s)) for each in FAMILIES for s in steps.steps_in(each.folder))
    return {kind.name: kind for kind in found}


def named(names: Sequence[str]) -> list[Kind]:
    """The kinds of these names or families; all of them if none is named."""
    known = [*every(), *(family.name for family in FAMILIES)]
    for name in names:
        if name not in known:
            raise UsageError(str(unknown("kind of rewrite", name, known)))
    return [k for k in every().values() if not names or {k.name, k.family.name} & {*names}]
