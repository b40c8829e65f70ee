"""Fits the weights of `verify` again: `python -m benchmarks.claim_weights DATABASE [SYSTEM...]`.

The database keeps the model's answers, which take some twenty minutes, for the next time.
"""

import json
import sys
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from sklearn.model_selection import GroupKFold

from benchmarks import faithfulness
from toolkit import Workspace
from toolkit.questioning.verify import weighing
from toolkit.result import Row

SCALES = {"evidence": weighing.LOG_ODDS, "hybrid": weighing.PROBABILITIES}
# How many true claims each set counts for, and how many false ones. RAGTruth's answers to questions
# are left out, as a check on another kind of text.
SETS = {"cnndm": 200, "xsum": 100, "summaries": 200}
_WORDING = {"relevance": 1, "copied": 1, "lacking_nouns": -1, "lacking_name": -1}
_SIGNS = {
    weighing.LOG_ODDS: _WORDING | {"lacking_number": -1, "entailed": 1},
    weighing.PROBABILITIES: _WORDING | {"lacking_number": -1, "mean_verdict": 1, "best_verdict": 1},
}
# The share of true claims in RAGTruth's summaries that may be flagged.
_FALSE_ALARMS = {weighing.LOG_ODDS: 0.06, weighing.PROBABILITIES: 0.075}
_FOLDS = 5


def fit(scale: str, rows: Sequence[Row]) -> dict[str, float]:
    """Logistic regression with fixed signs. The intercept then sets the rate of false alarms."""
    signs, sizes = _SIGNS[scale], Counter((row["dataset"], row["is_true"]) for row in rows)
    matrix = np.array([[1, *(row["measures"][name] for name in signs)] for row in rows])
    sides = np.array([1 if row["is_true"] else -1 for row in rows])
    counts = np.array([SETS[r["dataset"]] / sizes[r["dataset"], r["is_true"]] for r in rows])

    def loss(weights: np.ndarray) -> float:
        misfit = counts @ np.logaddexp(0, -sides * (matrix @ weights))
        return float(misfit + weights[1:] @ weights[1:] / 2)

    bounds = [(None, None), *((0, None) if sign > 0 else (None, 0) for sign in signs.values())]
    found = minimize(loss, np.zeros(len(bounds)), bounds=bounds).x
    weights = dict(zip(signs, found[1:], strict=True))
    true = [row for row in rows if row["is_true"] and row["dataset"] == "summaries"]
    vetoed = [any(row["measures"][name] for name in weighing.VETOES[scale]) for row in true]
    odds = [weighing.log_odds(weights, (), row["measures"]) for row in true]
    bar = np.quantile(np.where(vetoed, min(odds), odds), _FALSE_ALARMS[scale])
    return {name: round(float(w), 3) for name, w in {"intercept": -bar, **weights}.items()}


def cross_validated(scale: str, rows: Sequence[Row]) -> dict[str, float]:
    """Each set's mean AUC over folds, by weights that were fitted without the fold's sources."""
    found: dict[str, list[float]] = {name: [] for name in SETS}
    stories = [f"{row['dataset']} {row['story']}" for row in rows]
    for fitted, held_out in GroupKFold(_FOLDS).split(stories, groups=stories):
        weights = fit(scale, [rows[place] for place in fitted])
        for name, aucs in found.items():
            own = [rows[place] for place in held_out if rows[place]["dataset"] == name]
            odds = [weighing.log_odds(weights, weighing.VETOES[scale], r["measures"]) for r in own]
            aucs.append(faithfulness.auc(own, odds))
    return {name: float(np.mean(aucs)) for name, aucs in found.items()}


def main(database: str, systems: Sequence[str]) -> None:
    workspace = Workspace(database)
    fitted: dict[str, Mapping[str, float]] = dict(weighing.shipped())
    for system in systems or SCALES:
        rows = [row for name in SETS for row in faithfulness.claims(workspace, system, name)]
        fitted[SCALES[system]] = fit(SCALES[system], rows)
    weighing.WEIGHTS.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
