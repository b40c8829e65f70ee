"""The kinds of check. Each is a file in `sql/audit/data/` or `sql/audit/system/`.

Its first line is the question that it asks, and each of its rows is a candidate for a finding:

- `topic`: what it is about. Of the candidates with one topic, the largest is the finding.
- `effect`, and whether it `is_large` enough to matter.
- `finding`, without a full stop, and `advice`. An `aside` names it within another's finding.
- `pairs`: a list of structs, which are sorted. Their fields are those of `finding_pairs`.
- For a test, `hits` among `trials`, and either `chance` or `rest_hits` among `rest_trials`.
- A `note` on the first row is shown if nothing is found.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from toolkit.db import steps
from toolkit.errors import UsageError, unknown

FOLDERS = ("audit/data", "audit/system")
_MERGES = "Merges into:"


@dataclass(frozen=True)
class Kind:
    """A check of the data or of a system."""

    step: steps.Step
    is_of_system: bool

    @property
    def name(self) -> str:
        return self.step.stem.replace("_", "-")

    @property
    def question(self) -> str:
        return self.step.header[0]

    @property
    def causes(self) -> list[str]:
        """The kinds whose findings explain one of this kind, where they name its pairs."""
        lines = [line for line in self.step.header if line.startswith(_MERGES)]
        return [x.strip(" .") for line in lines for x in line.removeprefix(_MERGES).split(",")]

    @cached_property
    def tables(self) -> set[str]:
        """The working tables that it reads, at any remove."""
        read = (each for name in steps.behind([self.step.name]) for each in steps.reads(name))
        return {each.removeprefix("temp.") for each in read if each.startswith("temp.")}


@cache
def every() -> dict[str, Kind]:
    """The kinds by name, those of the data first."""
    found = (Kind(steps.step(s), x == FOLDERS[1]) for x in FOLDERS for s in steps.steps_in(x))
    return {kind.name: kind for kind in found}


def named(names: Sequence[str]) -> list[Kind]:
    """The kinds of these names."""
    for name in names:
        if name not in every():
            raise UsageError(str(unknown("kind of finding", name, every())))
    return [every()[name] for name in names]
