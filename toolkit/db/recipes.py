"""What derived rows are made from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from toolkit import fingerprints
from toolkit.db import steps


@dataclass(frozen=True)
class Recipe:
    """The steps that some Python runs, and what else its rows depend on.

    A name that ends in a slash stands for each step of that folder. The views, macros and tables
    that the steps read follow from their SQL. Raise `version` when the Python changes a row.
    """

    steps: tuple[str, ...]
    version: int
    resources: tuple[Callable[[], object], ...] = ()

    @cached_property
    def all_steps(self) -> frozenset[str]:
        """The steps, with those of the views, macros and working tables that they read."""
        folders = (steps.steps_in(s[:-1]) if s.endswith("/") else [s] for s in self.steps)
        return frozenset(steps.behind(name for folder in folders for name in folder))

    @cached_property
    def tables(self) -> frozenset[str]:
        """The names of the stored tables that it reads."""
        return frozenset(
            relation.partition(".")[2]
            for name in self.all_steps
            for relation in steps.reads(name)
            if not relation.startswith("temp.") and not steps.source_of(relation)
        )

    @cached_property
    def fingerprint(self) -> str:
        """A fingerprint of the SQL, the Python and the resources, but not of the tables' rows."""
        code = sorted((each.stem, each.code) for each in map(steps.step, self.all_steps))
        return fingerprints.of_values(code, self.version, [each() for each in self.resources])
