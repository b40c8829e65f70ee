"""Fits the shipped scales of `verify` again: `python -m benchmarks.claim_weights DATABASE`.

The database keeps the model's verdicts, which take an hour on two cores, for the next time.
"""

import json
import sys
from collections.abc import Sequence

from benchmarks import faithfulness
from toolkit import Workspace
from toolkit.result import Row
from toolkit.systems.odds import logit, sigmoid
from toolkit.systems.verification import weighing

JUDGES = {weighing.STRUCTURE: "evidence", weighing.MODEL: "neural"}
# Without a model, wording flags only a claim of which the source has less than this one.
_ALIEN = {"lacking": 0.9, "scattered": 0.9, "shown": 0.0, "barred": 0.0}


def load(workspace: Workspace, judge: str) -> None:
    """Store and check every set."""
    for name in faithfulness.SETS:
        workspace.verify(file=faithfulness.answers(name), name=name, system=judge)


def trained(workspace: Workspace, judge: str, sets: Sequence[str], name: str) -> Row:
    """The scale that `train` fits."""
    workspace.train(judge, sets, as_name=name, replace=True)
    (row,) = workspace.sql("select model from _store.systems where name = $name", {"name": name})
    return dict(json.loads(row["model"])["parameters"])


def as_shipped(scale: Row, *, needs_structure: bool) -> Row:
    """With its threshold moved to one half. Without a model, structure alone passes a claim."""
    weights, shift = dict(scale["weights"]), logit(scale["threshold"])
    weights["intercept"] = round(weights["intercept"] - shift, 3)
    low = sigmoid(logit(scale["flagged_below"]) - shift)
    if needs_structure:
        del weights["shown"]
        low = weighing.Scale(weights, needs_structure=True).score(_ALIEN)
        return {"weights": weights, "flagged_below": round(low, 3), "needs_structure": True}
    return {"weights": {k: w for k, w in weights.items() if w}, "flagged_below": round(low, 3)}


def main(database: str) -> None:
    workspace, fitted = Workspace(database), {}
    for kind, judge in JUDGES.items():
        load(workspace, judge)
        scale = trained(workspace, judge, list(faithfulness.SETS), f"{judge}-on-all")
        fitted[kind] = as_shipped(scale, needs_structure=kind == weighing.STRUCTURE)
    weighing.WEIGHTS.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
