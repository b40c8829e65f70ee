"""Runs each kind of check on a dataset or a system, as far as there is something to check."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from toolkit.db.catalog import Dataset
from toolkit.db.working import Batch
from toolkit.questioning.audit import kinds
from toolkit.questioning.audit.kinds import Kind


class Input(NamedTuple):
    """Something that a check rests on, as the view `audit_stamps` knows it."""

    part: str
    input_dataset: str
    input_system: str = ""


@dataclass
class Check:
    """A kind's candidates, which are None if it could not be checked. Then `notes` say why.

    `copies` is how often a pair repeats. A check that `is_partial` passes no gate.
    """

    dataset: Dataset
    system: str | None
    run_id: int | None
    kind: Kind
    inputs: set[Input]
    candidates: pa.Table | None
    notes: list[str]
    copies: float
    is_partial: bool
    is_found: bool = False

    @property
    def outcome(self) -> str:
        if self.candidates is None:
            return "not checked"
        return "found" if self.is_found else "in order"

    @property
    def title(self) -> str:
        """What a message calls it."""
        return " on ".join(filter(None, [self.system, self.dataset.name]))


@dataclass
class Subject:
    """A dataset, or a system on one, with the working tables that its checks read.

    The dicts go by working table: why it is missing, what it rests on, what a reader should know
    of it, and why it covers only a part.
    """

    batch: Batch
    dataset: Dataset
    system: str | None = None
    run_id: int | None = None
    lacks: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, list[Input]] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    gaps: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.inputs["audit_pairs"] = [Input("labels", self.dataset.name)]

    def require(self, table: str, least: int, reason: str, **values: object) -> bool:
        """Make a working table, which is of no use with fewer rows than `least`."""
        self.batch.make(f"audit/{table}", **values)
        if self.batch.db.value(f"select count(*) from temp.{table}") < least:
            self.lacks.setdefault(table, reason)
        return table not in self.lacks

    def checks(self, **values: object) -> Iterator[Check]:
        """One for each kind. `values` are for the parameters that their steps declare."""
        (repetition,) = self.batch.select("audit/repetition")
        for kind in kinds.every().values():
            if kind.is_of_system != (self.system is not None):
                continue
            lacks, notes, gaps = (
                [words for table, words in each.items() if table in kind.tables]
                for each in (self.lacks, self.notes, self.gaps)
            )
            own = {name: values[name] for name in kind.step.parameters & values.keys()}
            rows = None if lacks else self.batch.select(kind.step.name, **own).to_arrow()
            yield Check(
                *(self.dataset, self.system, self.run_id, kind),
                inputs={each for table in kind.tables for each in self.inputs.get(table, ())},
                candidates=rows,
                notes=lacks[:1] or [*gaps, *notes],
                copies=repetition["copies"],
                is_partial=bool(gaps),
            )
