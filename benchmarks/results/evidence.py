"""`evidence` on the RTE test sets."""

from collections.abc import Iterator

from benchmarks.results.tables import counted, paragraph, table
from toolkit import Workspace
from toolkit.analysis import published

TITLE = "`evidence` on the RTE test sets"
DATASETS = ("rte1_test", "rte2_test", "rte3_test")


def section(workspace: Workspace) -> Iterator[str]:
    workspace.build_db(*DATASETS, systems="evidence")
    yield paragraph(
        "`toolkit eval --system evidence`. One set of weights, trained on the three development "
        "sets, serves every row. The published figures are those commonly quoted for systems with "
        "no neural model, and were not measured here. `mean probability` is that of the chosen "
        "label: where probabilities are calibrated, it equals the accuracy."
    )
    sureness = "select avg(confidence) as p from predictions where system = 'evidence'"
    yield table(
        [
            {
                "set": f"`{name}`",
                **counted(row),
                "CWS": row["cws"],
                "mean probability": workspace.sql(f"{sureness} and dataset = '{name}'")[0]["p"],
                "published": published.TRANSPARENT_ACCURACY[name],
            }
            for name in DATASETS
            for row in workspace.eval("evidence", name)
        ]
    )
    yield paragraph(
        "`toolkit eval --system evidence --dataset rte3_test --by length`, for the pairs that "
        "RTE-3 marks as long."
    )
    yield table(
        [
            {"length": row["length"], **counted(row)}
            for row in workspace.eval("evidence", "rte3_test", by="length")
            if row["length"] == "long"
        ]
    )
