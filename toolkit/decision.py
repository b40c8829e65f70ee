"""What a function may return for a pair, when a label alone says too little."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Decision:
    """A label, probabilities by label or both, with the system's own words.

    Without a label the probabilities decide. With neither there is no verdict, and the rationale
    is still kept.
    """

    label: str | int | None
    probabilities: Mapping[str, float] | None = None
    rationale: str | None = None
