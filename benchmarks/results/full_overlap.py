"""Rus's second experiment: the pairs that word overlap cannot tell apart."""

from collections.abc import Iterator

from benchmarks.results.containment import DATASET, SYSTEMS
from benchmarks.results.tables import accuracy, evaluate, paragraph, table
from toolkit import Workspace
from toolkit.analysis import published

TITLE = "The full-overlap slice"


def section(workspace: Workspace) -> Iterator[str]:
    workspace.build_db(DATASET, systems=SYSTEMS)
    rows = evaluate(workspace, SYSTEMS, DATASET, slice="full-overlap")
    first, paper = rows[0], published.FULL_OVERLAP_FIGURE
    yield f"`toolkit eval --dataset {DATASET} --slice full-overlap`"
    yield paragraph(
        f"The slice has {first['n']} pairs, {first['tp'] + first['fn']} of them entailed; the "
        f"paper's has {published.FULL_OVERLAP_PAIRS} and {published.FULL_OVERLAP_ENTAILED}. Its "
        f"Table 2 (accuracy {paper.accuracy:.3f}, CWS {paper.cws:.3f}) is on "
        f"{published.FULL_OVERLAP_SELECTED} of those, and is not comparable with the rows below: "
        "see [the method](papers.md#the-full-overlap-slice)."
    )
    yield table(
        [
            {
                "system": f"`{row['system']}`",
                "accuracy": accuracy(row),
                "CWS": row["cws"],
                "CWS, file order": row["cws_file"],
                "precision": row["precision"],
            }
            for row in rows
        ]
    )
