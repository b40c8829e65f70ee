"""A pair's votes: counts or shares in a list or by label, or the label of each annotator."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from toolkit.readers.labels import Labels
from toolkit.readers.records import Unreadable, cell_text, counted

# Each spelling of a label with its count or share.
Tally = tuple[tuple[str, float], ...]
Ballots = Sequence[object] | Mapping[object, object]

_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,:]+)""")
_NOTHING = ("", "none", "null", "nan")
_ROUNDING = 0.02


def ballots(cell: object) -> Ballots | None:
    """A list or mapping, or one that JSON, Python or NumPy wrote into a cell; otherwise None."""
    if isinstance(cell, Mapping):
        return cell
    if isinstance(cell, list | tuple):
        is_map = cell and all(isinstance(each, tuple) and len(each) == 2 for each in cell)
        return dict(cell) if is_map else cell  # Arrow gives a map as its items
    text = cell_text(cell)
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return None
    items = ["".join(groups) for groups in _ITEM.findall(text[1:-1])]
    if text[0] == "[":
        return items
    return None if len(items) % 2 else dict(zip(items[::2], items[1::2], strict=True))


class Counting:
    """Tallies the votes in one column.

    [0, 1, 0] may count the votes for three labels, or be the labels of three annotators. Only the
    whole column tells, so `require_one_reading` comes last.
    """

    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self._totals: set[float] = set()  # of the lists that have both readings
        self._has_counts = self._has_voters = False

    def tally(self, votes: Ballots) -> Tally:
        """One pair's votes. Raises ValueError if they are none of the known forms."""
        if isinstance(votes, Mapping):
            return self._weighed(votes.keys(), [_number(each) for each in votes.values()])
        names = self.labels.names
        is_one_hot = len(votes) == len(names) and all(isinstance(each, bool) for each in votes)
        given = [each for each in votes if not _is_nothing(each)]
        if not given or not (is_one_hot or all(map(_is_number, given))):
            return self.of_voters(given)
        if not names and self.labels.maps_numbers:
            return self.of_voters(given)
        if not names:
            raise Unreadable(
                "has a list of numbers for a label, whose order differs from source to source. "
                "Name the labels in that order with --labels, as in --labels "
                "entailment,neutral,contradiction."
            )
        numbers = [_number(each) for each in votes]
        could_be_voters = all(number in range(-1, len(names)) for number in numbers)
        if could_be_voters and len(numbers) > len(names):
            self._has_voters = True
            return self.of_voters(given)
        if len(numbers) != len(names):
            raise ValueError(f"it has {counted(len(numbers), 'number')} for {len(names)} labels")
        tally = self._weighed(range(len(names)), numbers)
        self._has_counts |= not could_be_voters
        if could_be_voters:
            self._totals.add(sum(numbers))
        return tally

    def of_voters(self, voters: Iterable[object]) -> Tally:
        """The votes of annotators who each gave a label, or none."""
        spellings = (self.labels.spelling(each) for each in voters if not _is_nothing(each))
        return tuple(Counter(filter(None, spellings)).items())

    def require_one_reading(self) -> None:
        """Refuse lists of small whole numbers, unless they count the same number of votes."""
        is_mixed = self._has_voters and (self._has_counts or self._totals)
        if is_mixed or (len(self._totals - {0}) > 1 and not self._has_counts):
            numbered = ",".join(f"{n}={name}" for n, name in enumerate(self.labels.names))
            raise Unreadable(
                "has lists of numbers that may be the votes for each label, or the label of each "
                'annotator. Write counts by label, as in {"entailment": 2, "neutral": 1}, or for '
                f"annotators give --label-map {numbered} in place of --labels."
            )

    def _weighed(self, keys: Iterable[object], numbers: Sequence[float]) -> Tally:
        total = sum(numbers)
        is_whole = any(abs(total / whole - 1) <= _ROUNDING for whole in (1, 100))
        are_counts = math.isfinite(total) and all(map(float.is_integer, numbers))
        if min(numbers, default=0) < 0 or not (is_whole or are_counts):
            raise ValueError("its votes are neither counts nor shares that add up to 1 or 100")
        weighed = zip(map(self.labels.spelling, keys), numbers, strict=True)
        tally = tuple((spelling, number) for spelling, number in weighed if spelling)
        return tally if any(number for _, number in tally) else ()


def shares(tally: Tally, meanings: Mapping[str, str]) -> dict[str, float]:
    """Each label's share. Shares that add up to 1 stay as they were written."""
    total = sum(number for _, number in tally)
    found: dict[str, float] = {}
    for spelling, number in tally:
        found[meanings[spelling]] = found.get(meanings[spelling], 0) + number
    return {label: n / (1 if math.isclose(total, 1) else total) for label, n in found.items()}


def winner(by_label: Mapping[str, float]) -> str | None:
    """The label with the largest share; None in a tie."""
    top = max(by_label.values(), default=0)
    leaders = [label for label, share in by_label.items() if math.isclose(share, top)]
    return leaders[0] if len(leaders) == 1 else None


def _is_nothing(value: object) -> bool:
    return cell_text(value).lower() in _NOTHING


def _is_number(value: object) -> bool:
    return re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", cell_text(value)) is not None


def _number(value: object) -> float:
    if isinstance(value, bool) or _is_nothing(value):
        return float(value is True)
    if not _is_number(value):
        raise ValueError(f"{cell_text(value)[:40]!r} is no count or share of votes")
    return float(cell_text(value))
