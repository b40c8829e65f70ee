"""Three-way `evidence`, trained on SICK."""

from collections.abc import Iterator

from benchmarks.results import needs
from benchmarks.results.tables import counted, paragraph, table
from toolkit import Workspace
from toolkit.analysis import published

TITLE = "`evidence` three-way on SICK"


def section(workspace: Workspace) -> Iterator[str]:
    files = [needs.public_file(f"sick/SICK_{part}.txt") for part in ("train", "trial")]
    workspace.build_db(*files, systems="always-true")
    (trained,) = workspace.train("evidence", "sick_train", as_name="sick", replace=True)
    (trial,) = workspace.score("sick", "sick_trial")
    yield paragraph(
        "`toolkit train evidence --dataset sick_train --as sick`. Needs `sick/SICK_train.txt` and "
        "`sick/SICK_trial.txt` under `TOOLKIT_TEST_DATA`. Both rows are development figures. The "
        f"published figures ({published.TRANSPARENT_ACCURACY['sick_test']}) are for the test set, "
        "which is not measured here."
    )
    folded = {**trained, "accuracy": trained["cv_accuracy"]}
    yield table(
        [
            {"set": "`SICK_trial`", **counted(trial)},
            {"set": "`SICK_train`, cross-validated", **counted(folded)},
        ]
    )
