"""Whether two columns of labels say the same."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from toolkit.readers.labels import LABELS

_Values = Sequence[str | None]


def agree(one: str, other: str) -> bool:
    """Whether two labels agree, as two-way if either is."""
    if "not_entailment" in (one, other):
        return (one == "entailment") == (other == "entailment")
    return one == other


def differing(stated: _Values, labels: _Values) -> list[int]:
    """The rows where both have a value, and disagree.

    What an integer or an unknown word means is not guessed. It need only stand for the same label
    throughout, so it is held against the one that it most often stands beside.
    """
    both = [(row, a, b) for row, (a, b) in enumerate(zip(stated, labels, strict=True)) if a and b]
    beside: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for _, value, label in both:
        if value not in LABELS and label in LABELS:
            beside[value][label] += 1
    meant = {code: counts.most_common(1)[0][0] for code, counts in beside.items()}
    readings = [meant]
    if len(meant) == 2:  # they may be the two-way form of three labels
        readings += [{code: LABELS[0 if code == yes else 3] for code in meant} for yes in meant]
    return min(
        ([row for row, a, b in both if not agree(each.get(a, a), b)] for each in readings), key=len
    )
