"""From candidates to findings: tests them, corrects over the whole audit, and merges them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy.special import bdtrc
from scipy.stats import hypergeom

from toolkit.analysis.significance import LEVEL
from toolkit.questioning.audit.checks import Check
from toolkit.readers.records import counted
from toolkit.result import Row

_MOST_FINDINGS = 5  # of one check
_MOST_ASIDES = 3
# A finding takes another in if it has this share of its pairs, and that one's rate is not sharper.
_SHARED, _SHARPER = 0.75, 0.1


@dataclass
class Finding:
    """A candidate that holds, with the `asides` of those that were merged into it."""

    check: Check
    row: Row
    listed: pa.ListScalar
    p_adjusted: float | None
    asides: list[str] = field(default_factory=list)

    @property
    def sentence(self) -> str:
        return f"{self.row['finding']}{'; likewise ' * bool(self.asides)}{_listed(self.asides)}."

    @cached_property
    def pairs(self) -> pa.Table:
        """The best example first."""
        table = pa.Table.from_struct_array(self.listed.values)
        return table.sort_by([(name, "ascending") for name in table.column_names])

    @cached_property
    def ids(self) -> set[str]:
        return set(self.pairs["pair_id"].to_pylist())

    def covers(self, other: "Finding") -> bool:
        """Whether that one names pairs of this one, and says nothing sharper of them."""
        if "hits" not in other.row or other.rate > self.rate + _SHARPER:
            return False
        return len(self.ids & other.ids) >= _SHARED * len(other.ids)

    @property
    def rate(self) -> float:
        return float(self.row.get("hits", 1) / self.row.get("trials", 1))


def sift(checks: Sequence[Check]) -> list[Finding]:
    """The findings of a whole audit. Each check learns its outcome.

    The checks that test anything share the level equally, and each divides its share among its
    own tests (a weighted Bonferroni correction). So thousands of words cannot drown the others.
    """
    tested = sum(
        bool(x.candidates) and "hits" in x.candidates.column_names  # type: ignore[union-attr]
        for x in checks
    )
    found: list[Finding] = []
    for check in sorted(checks, key=lambda check: len(check.kind.causes)):  # causes first
        held = sorted(_held(check, tested), key=_rank)
        check.is_found = bool(held)
        own = (each for each in found if each.check.title == check.title)
        found += _merged(check, held, [x for x in own if x.check.kind.name in check.kind.causes])
    return found


def _rank(finding: Finding) -> tuple[float, float, str]:
    """Between two labels both sides of a cut have one effect, and the purer side says more."""
    return -round(finding.row["effect"], 12), -finding.rate, finding.row["finding"]


def _held(check: Check, tested: int) -> Iterator[Finding]:
    if not (every := check.candidates):
        return
    large = every.filter(every["is_large"])
    p_values = [None] * len(large)
    if large and "hits" in large.column_names:
        p_values = np.minimum(1, _p_values(large, check.copies) * len(every) * tested).tolist()
    rows = zip(large.drop_columns("pairs").to_pylist(), large["pairs"], p_values, strict=True)
    held = [Finding(check, *each) for each in rows if each[2] is None or each[2] < LEVEL]
    if not held and "note" in every.column_names:
        check.notes.append(every["note"][0].as_py())
    yield from held


def _p_values(rows: pa.Table, copies: float) -> np.ndarray:
    """One-sided and exact: binomial against a chance, and Fisher's against the other pairs."""

    def column(name: str) -> np.ndarray:
        values = rows[name].to_pylist() if name in rows.column_names else [None] * len(rows)
        return np.array(values, float)

    names = ("hits", "trials", "rest_hits", "rest_trials")
    hits, trials, rest_hits, rest_trials = (np.rint(column(name) / copies) for name in names)
    chance = np.clip(column("chance"), 0, 1)
    by_chance = bdtrc(hits - 1, trials.astype(int), chance)
    by_rest = hypergeom.sf(hits - 1, trials + rest_trials, hits + rest_hits, trials)
    return np.asarray(np.where(hits > 0, np.where(np.isnan(chance), by_rest, by_chance), 1))


def _merged(check: Check, held: Sequence[Finding], causes: Sequence[Finding]) -> list[Finding]:
    kept: list[Finding] = []
    explained: dict[str, str] = {}
    left_out: list[str] = []
    for each in held:
        topic, aside = each.row["topic"], each.row.get("aside")
        same = [x for x in kept if x.row["topic"] == topic]
        # A rewrite is no fault of its parent, so two that share their parents are still two.
        if not same and "other_text" not in each.pairs.column_names:
            same = [x for x in kept if x.covers(each)]
        if topic in explained:
            continue
        if same:
            same[0].asides += [aside] if aside else []
        elif cause := next((x for x in causes if x.covers(each)), None):
            explained[topic] = cause.check.kind.name
        elif len(kept) < _MOST_FINDINGS:
            kept.append(each)
        else:
            left_out.append(aside or topic)
    if explained:
        check.notes.append(
            f"Merged into {' and '.join(sorted({*explained.values()}))}, for naming the same "
            f"pairs: {_listed([*explained])}."
        )
    if left_out:
        check.notes.append(
            f"Left out, as smaller: {counted(len(left_out), 'finding')}, on {_listed(left_out)}."
        )
    return kept


def _listed(words: Sequence[str]) -> str:
    rest = len(words) - _MOST_ASIDES
    shown = [*words[:_MOST_ASIDES], *[f"{rest:,} more"] * (rest > 0)]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
