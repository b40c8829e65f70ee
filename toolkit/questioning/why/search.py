"""Chooses which edits of a pair to try next, from the verdicts on those tried so far.

The choice depends on nothing else, so a search that was stopped goes on as it would have.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from toolkit.questioning.why.edits import DELETION, Edit, Editable

_ROUND = 4  # edits of one pair at a time: more would waste calls, and fewer batches
_MOST_COVERING = 12
# After how many edits deletions are joined, and whether those may break the grammar.
_COMBINING = ((20, False), (28, True))
_MOST_COMBINED = 8  # of either sort


@dataclass(frozen=True)
class Outcome:
    """Whether an edit changed the verdict, and by how much it weakened the system's support."""

    is_flip: bool
    drop: float
    is_slight: bool = False

    @property
    def is_clear(self) -> bool:
        return self.is_flip and not self.is_slight


@dataclass
class Search:
    """One pair's search. It deletes large phrases first, then looks inside those that matter."""

    editable: Editable
    tried: dict[Edit, Outcome] = field(default_factory=dict)

    def next_edits(self) -> list[Edit]:
        """A few edits to try at once; none when nothing is left to learn."""
        flips = sorted((e for e, outcome in self.tried.items() if outcome.is_flip), key=_place)
        smallest = flips[0].size if flips else None
        left = [e for e in self.editable.edits if e not in self.tried]
        for flip in flips if smallest != 1 else []:
            if found := self._halving(flip, left):
                return found
        if found := self._covering(left):
            return found
        single = self._grammatical(left)
        for after, may_break in _COMBINING if not flips else ():
            is_due = len(self.tried) >= after or not (left if may_break else single)
            if is_due and (found := [*dict.fromkeys(self._combined(may_break))][:_ROUND]):
                return found
        if single:
            return single
        useful = [e for e in left if smallest is None or e.size < smallest or e.size == 1]
        # Once one word is known to do it, the other words' effects matter more than swaps.
        useful.sort(key=lambda e: (smallest == 1 and not e.is_deletion, e.is_minor, -self._hope(e)))
        return useful[:_ROUND]

    def _grammatical(self, left: list[Edit]) -> list[Edit]:
        """The likeliest grammatical edits, of those smaller than any that has clearly worked."""
        clear = [e for e, outcome in self.tried.items() if outcome.is_clear]
        best = min((e.size for e in clear if e.is_grammatical), default=inf)
        found = [
            e
            for e in left
            if e.is_grammatical
            and e.size < best
            and not any(flip.is_within(e) and flip.size < e.size for flip in clear)
        ]
        return sorted(found, key=lambda e: (e.is_minor, -self._hope(e), e.size))[:_ROUND]

    def _halving(self, flip: Edit, left: list[Edit]) -> list[Edit]:
        """Two parts of a flip, each with about half of its words that are not yet cleared."""
        parts = [e for e in self.tried if e.is_deletion and e.is_within(flip) and e != flip]
        if any(self.tried[part].is_flip for part in parts):
            return []
        suspects = flip.tokens.difference(*(part.tokens for part in parts))
        half, found = len(suspects) / 2, list[Edit]()
        inside = [e for e in left if e.is_deletion and e.is_within(flip)]
        while len(found) < 2 and (open_ := [e for e in inside if e.tokens & suspects]):
            found.append(
                min(open_, key=lambda e: (abs(len(e.tokens & suspects) - half), _place(e)))
            )
            suspects -= found[-1].tokens
        return found

    def _covering(self, left: list[Edit]) -> list[Edit]:
        """The fewest deletions that take in each word which none has touched."""
        touched = {(e.side, token) for e in self.tried if e.is_deletion for token in e.tokens}
        found = []
        for edit in sorted(left, key=lambda e: -e.size):
            own = {(edit.side, token) for token in edit.tokens}
            if edit.is_deletion and not own & touched:
                found.append(edit)
                touched |= own
        return found[:_MOST_COVERING]

    def _combined(self, may_break: bool) -> Iterator[Edit]:
        """Several deletions at once, those that each weakened the verdict most."""
        single = {e: e for e in self.editable.edits if e.is_deletion and e in self.tried}
        joined = [e for e in self.tried if e.is_deletion and e not in single]
        if sum(e.is_grammatical != may_break for e in joined) >= _MOST_COMBINED:
            return
        single = {e: e for e in single if may_break or e.is_grammatical}
        for side in ("hypothesis", "text"):
            own = sorted((e for e in single if e.side == side), key=lambda e: -self.tried[e].drop)
            whole = own[0] if own else None
            for edit in own[1:]:
                if whole and (tokens := whole.tokens | edit.tokens) < self.editable.words(side):
                    kind, marks = edit.edit if whole.is_grammatical else DELETION, whole.marks
                    whole = Edit(side, tokens, None, kind, whole.head, marks | edit.marks)
                    if whole not in self.tried:
                        yield whole

    def _hope(self, edit: Edit) -> float:
        """What the smallest deletion around it did."""
        around = [e for e in self.tried if e.is_deletion and edit.is_within(e)]
        outcome = self.tried[min(around, key=_place)] if around else Outcome(False, 0)
        return outcome.drop + outcome.is_flip


def _place(edit: Edit) -> tuple[int, str, list[int], str]:
    return edit.size, edit.side, sorted(edit.tokens), edit.replacement or ""
