"""Fits the shipped models again: `python -m benchmarks.weights FOLDER [SYSTEM...]`."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from toolkit import Workspace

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
            model = Path(scratch) / f"{system}.json"  # its record must not ship in the package
            workspace.export_model(f"new {system}", model)
            shutil.copy(model, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
