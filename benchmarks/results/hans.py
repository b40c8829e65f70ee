"""The public sample of HANS."""

from collections.abc import Iterator

from benchmarks.results import needs
from benchmarks.results.tables import accuracy, paragraph, table
from toolkit import Workspace

TITLE = "A sample of HANS"
_FILE = "hans/small_heuristics_evaluation_set.txt"


def section(workspace: Workspace) -> Iterator[str]:
    rows = workspace.build_db(needs.public_file(_FILE), name="hans", systems=["evidence", "dep"])
    yield paragraph(
        f"One pair from each subcase, with the shipped weights. Needs `{_FILE}` under "
        "`TOOLKIT_TEST_DATA`. The whole of HANS is not measured here. This sample is small, and "
        "the rules were written with it in view, so it is no estimate for the whole."
    )
    yield table(
        [
            {
                "system": f"`{row['system']}`",
                "pairs": row["n"],
                "accuracy": accuracy(row),
            }
            for row in rows
        ]
    )
