"""Fits the shipped models again: `python -m benchmarks.weights FOLDER [SYSTEM...]`."""

import sys
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from toolkit import Workspace
from toolkit.db import catalog, connection
from toolkit.systems import models, training
from toolkit.systems.evidence import additive
from toolkit.systems.evidence.system import Evidence

TRAINING_SETS = {
    "bow": ["rte1_dev"],
    "tfidf": ["rte1_dev"],
    "graph": ["rte1_dev"],
    "evidence": ["rte1_dev", "rte2_dev", "rte3_dev"],
}


def main(folder: Path, systems: list[str]) -> None:
    with TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch) / "training.duckdb")
        for system in systems or TRAINING_SETS:
            datasets = TRAINING_SETS[system]
            workspace.build_db(*datasets, systems="always-true")
            print(workspace.train(system, datasets, as_name=f"new {system}"))
            file = Path(scratch) / f"{system}.json"  # its record must not ship in the package
            workspace.export_model(f"new {system}", file)
            model = models.from_json(file.read_text(encoding="utf-8"))
            if system == "evidence":
                model = replace(model, parameters=_blind_to_length(workspace, datasets))
            (folder / file.name).write_text(model.to_json(), encoding="utf-8")


def _blind_to_length(workspace: Workspace, names: list[str]) -> dict[str, Any]:
    """The weights of `evidence`, with `long_text` kept at its expected weight.

    The training sets have too few long texts to tell it. `benchmarks.length_drift` measures it.
    """
    with connection.writing(workspace.path) as db:
        datasets = catalog.datasets(db, names)
        pairs, found = training.labelled_pairs(db, datasets), Evidence().gather(db, datasets)
    for each in found.values():
        each.features.pop("long_text", None)
    golds = {pair["pair_key"]: pair["gold"] for pair in pairs}
    return asdict(additive.fit(found, golds, two_way=True))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
