"""What a system says of itself. Each run stores it, so that no reader needs to know the system."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field


@dataclass(frozen=True)
class Traits:
    """How to read a system's decisions.

    `evidence` names steps in `sql/explain/`, of which the first adds up to the score. Where that
    has no rows, a page shows `note`. `thresholds` goes by task, and its key "" stands for any
    other. `classes` and `has_scores` are None in a system that leaves them to its verdicts.
    `is_own` marks a system that is the user's own work, as an imported run always is.
    """

    classes: int | None = 2
    has_scores: bool | None = True
    is_log_odds: bool = False
    thresholds: Mapping[str, float] = field(default_factory=dict)
    evidence: tuple[str, ...] = ()
    note: str = (
        "No evidence is stored: the hypothesis has no word to match, or the run is outdated."
    )
    is_baseline: bool = False
    is_imported: bool = False
    is_own: bool = False
    skipped_checks: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, text: str) -> "Traits":
        fields = json.loads(text)
        return cls(**fields | {k: tuple(v) for k, v in fields.items() if isinstance(v, list)})

    def to_json(self) -> str:
        return json.dumps(asdict(self))
