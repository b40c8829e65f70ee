"""`train` on sets of answers: fits the scale by which a judge's verdicts become labels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from toolkit.building import keeping, training
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.questioning.verify.verifying import Verifying
from toolkit.result import Row
from toolkit.systems import registry
from toolkit.systems.definitions import VERIFICATION, Definition
from toolkit.systems.training import labelled_pairs
from toolkit.systems.verification import fitting
from toolkit.systems.verification.system import Verification


def train(db: Database, how: Verifying, sets: Sequence[Dataset], name: str, overwrite: bool) -> Row:
    """Check the sets with the judge, fit, and keep the result as `name`."""
    keeping.check(db, Definition(name, VERIFICATION, model_text=""), replace=overwrite)
    pairs = labelled_pairs(db, sets)
    runs = how.stored(db, lambda: sets)
    used = registry.of_run(db, runs[0])
    if name in (each["name"] for each in used.settings["judges"]):
        raise UsageError(f"{name!r} is the judge itself. Give --as another name.")
    # Each machine takes its own precision, which changes few verdicts.
    judges = [
        each | {"settings": {k: v for k, v in each["settings"].items() if k != "precision"}}
        for each in used.settings["judges"]
    ]
    definition = Definition(name, VERIFICATION, {"judges": judges})
    answers = db.select("verification/measured_answers", run_ids=[run.id for run in runs])
    start = replace(cast(Verification, used.system), model=None).scale()
    return training.fit(db, definition, fitting.fitter(list(answers), start), pairs, sets)
