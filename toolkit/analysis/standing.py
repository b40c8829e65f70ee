"""How far a run's figures can be taken as they stand: whether it is current, whole and uncut.

Every gate, table, page and export takes its verdict and its words from here.
"""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from toolkit.result import Row

log = logging.getLogger(__name__)

# The columns that tell of a run, each with the value that calls for no remark.
USUAL: Row = {"coverage": 1.0, "outdated": False, "n_truncated": 0}


@dataclass(frozen=True)
class Standing:
    """A run's. `coverage` is of its whole dataset, whichever pairs a figure counts."""

    system: str
    dataset: str
    coverage: float
    outdated: bool
    n_truncated: int
    remedy: str = ""

    @classmethod
    def of(cls, row: Row, side: str = "") -> "Standing":
        """As a row of figures gives it. In a comparison, `side` is `_a` or `_b`."""
        return cls(row[f"system{side}"], row["dataset"], *(row[name + side] for name in USUAL))

    @property
    def is_partial(self) -> bool:
        return self.coverage < 1

    @property
    def columns(self) -> Row:
        return {name: getattr(self, name) for name in USUAL}

    @property
    def remarks(self) -> dict[str, str]:
        """What a reader must know, each under the sign that marks a figure on a page."""
        share = f"{shown_coverage(self.coverage):.2%}"
        every = (
            ("‡", self.outdated, "is outdated: its inputs or the toolkit's rules have changed"),
            ("†", self.is_partial, f"is partial: it decides only {share} of the dataset"),
            ("§", self.n_truncated, f"had {self.n_truncated:,} of its pairs truncated for a model"),
        )
        return {sign: self._about(words) for sign, applies, words in every if applies}

    def fault(self, *, may_be_partial: bool = False) -> str | None:
        """Why it passes no gate, if it does not. Truncated pairs are no such reason."""
        signs = ["‡"] if may_be_partial else ["‡", "†"]
        found = [remark for sign, remark in self.remarks.items() if sign in signs]
        return " ".join([*found, "Such a run passes no gate.", self.remedy]) if found else None

    def _about(self, words: str) -> str:
        return f"{self.system} on {self.dataset} {words}."


def shown_coverage(coverage: float) -> float:
    """A share that rounding to four places turns into neither all nor nothing."""
    return min(max(coverage, 0.0001), 0.9999) if 0 < coverage < 1 else coverage


def warn(standings: Iterable[Standing]) -> None:
    """Log the remarks, where the result itself has no place for them."""
    for each in standings:
        for remark in each.remarks.values():
            log.warning("%s", remark)
