"""Aligns the pairs of a batch, and gathers what the feature queries find in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from toolkit.db.gateway import Database, steps_in
from toolkit.systems.graph import matcher
from toolkit.systems.graph.costs import PRIOR
from toolkit.systems.graph.matcher import Resources

KINDS = {step.rsplit("/", 1)[1]: step for step in steps_in("score/evidence/features")}
# Tables that the features read, in the order in which they are filled.
_WORKINGS = ("supports", "word_supports", "mentions", "role_matches")


class Finding(NamedTuple):
    """A feature's value in one pair, with the words that gave rise to it and its query's name."""

    value: float
    words: str | None
    kind: str | None = None


@dataclass
class Findings:
    """A pair's features by name, and whether its structure is plain enough for a veto."""

    features: dict[str, Finding] = field(default_factory=dict)
    is_plain: bool = False


def find(db: Database, run_id: int, without: Sequence[str] = ()) -> dict[int, Findings]:
    """Each pair's findings, by key. The alignment behind them is stored under `run_id`."""
    from toolkit.systems.graph.mappings import match

    # The matcher's untrained costs, so that no label reaches the features.
    match(Resources().problems(db), PRIOR).store(db, run_id)
    matcher.run_checks(db, run_id)
    keys = db.execute("select pair_key from _store.batch_pairs order by pair_key")
    found = {key: Findings() for (key,) in keys}
    with db.variables(run_id=run_id):
        for table in _WORKINGS:
            db.insert(table, f"score/evidence/{table}", run_id=run_id)
        for kind, step in KINDS.items():
            for row in db.select(step) if kind not in without else ():
                # Rounding hides the order in which threads happened to add.
                if value := round(float(row["value"]), 6):
                    found[row["pair_key"]].features[row["feature"]] = Finding(
                        value, row.get("words"), kind
                    )
        for row in db.select("score/evidence/plain_pairs"):
            found[row["pair_key"]].is_plain = True
    # From here on the findings are the evidence; the graph checks reject nothing in this system.
    for table in ("checks", *_WORKINGS):
        db.execute(f"delete from _store.{table} where run_id = ?", run_id)
    return found
