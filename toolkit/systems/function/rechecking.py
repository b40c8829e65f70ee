"""Puts a few stored verdicts to a function again. No reading of its code could see its weights."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass

from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.result import Row
from toolkit.systems import verdicts
from toolkit.systems.function.system import Function

MOST = 16
# Another batch moves a probability by rounding: hardly in float32, and up to this in bfloat16.
_NOISE, _MEAN_NOISE = 0.03, 0.01
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = 80


@dataclass(frozen=True)
class Recheck:
    """The verdicts that it gives now, and how they differ from the stored ones, the worst first.

    `filled` counts the pairs that had no verdict and now have one, which are no `differences`.
    """

    verdicts: list[Row]
    differences: list[str]
    filled: int


def recheck(
    db: Database, function: Function, among: Sequence[Row] = (), most: int = MOST
) -> Recheck:
    """Ask again about the most telling of its stored verdicts, or of those `among` them."""
    sides = ("text", "hypothesis")
    ids = {f"{side}_ids": [row[f"{side}_id"] for row in among] or None for side in sides}
    stored = db.select("score/telling_verdicts", author=function.author, most=most, **ids)
    old = [row | {"pair": f"the hypothesis {_BRIEF.repr(row['hypothesis'])}"} for row in stored]
    function.require_ready()
    try:
        new = [row for some in function.decide(old) for row in some]
    except ToolkitError as error:
        raise ToolkitError(
            f"{error}\nThat call was to check its stored verdicts. --keep-answers skips the check."
        ) from error.__cause__
    labels = [row["label"] for row in verdicts.decided([*old, *new])]
    couples = [
        _Couple(was["pair"], labels[n], labels[len(old) + n], *map(verdicts.chances, (was, now)))
        for n, (was, now) in enumerate(zip(old, new, strict=True))
    ]
    held = sorted((each for each in couples if each.old_label), key=lambda each: -each.shift)
    differing = [each for each in held if each.has_flipped or each.shift > _NOISE]
    if not differing and sum(each.shift for each in held) > _MEAN_NOISE * MOST:
        differing = [each for each in held if each.shift > _MEAN_NOISE]
    filled = sum(bool(each.new_label) for each in couples if not each.old_label)
    return Recheck(new, [*map(str, differing)], filled)


@dataclass(frozen=True)
class _Couple:
    """A pair's stored verdict and its new one."""

    pair: str
    old_label: str | None
    new_label: str | None
    old: dict[str, float]
    new: dict[str, float]

    @property
    def shift(self) -> float:
        """The most that a probability has moved."""
        labels = self.old.keys() | self.new.keys()
        return max((abs(self.old.get(x, 0) - self.new.get(x, 0)) for x in labels), default=0)

    @property
    def has_flipped(self) -> bool:
        """Whether the label is another, and not because rounding broke a tie."""
        best, second, *_ = sorted([*self.old.values(), 0, 0], reverse=True)
        is_tie = self.new_label and self.shift and best - second <= 2 * self.shift
        return self.old_label != self.new_label and not is_tie

    def __str__(self) -> str:
        def shown(label: str | None, chances: dict[str, float]) -> str:
            numbers = ", ".join(f"{chance:.3f}" for chance in chances.values())
            return f"{label or 'no verdict'} ({numbers})".removesuffix(" ()")

        was, now = shown(self.old_label, self.old), shown(self.new_label, self.new)
        return f"{self.pair} had {was}, and now has {now}"
