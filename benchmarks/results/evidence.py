"""`evidence` on the RTE test sets."""

from collections.abc import Iterator

from benchmarks.results.tables import against, paragraph, table
from toolkit import Workspace
from toolkit.analysis import published

TITLE = "`evidence` on the RTE test sets"
TARGETS = {"rte1_test": 0.63, "rte2_test": 0.66, "rte3_test": 0.70}
_LONG_TARGET = 0.66


def section(workspace: Workspace) -> Iterator[str]:
    workspace.build_db(*TARGETS, systems="evidence")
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
                **against(row, target),
                "CWS": row["cws"],
                "mean probability": workspace.sql(f"{sureness} and dataset = '{name}'")[0]["p"],
                "published": published.TRANSPARENT_ACCURACY[name],
            }
            for name, target in TARGETS.items()
            for row in workspace.eval("evidence", name)
        ]
    )
    yield paragraph(
        "`toolkit eval --system evidence --dataset rte3_test --by length`. The target for longer "
        f"texts, {_LONG_TARGET}, is for sets that have not been run; the pairs that RTE-3 marks as "
        "long are the nearest at hand."
    )
    yield table(
        [
            {"length": row["length"], **against(row, _LONG_TARGET)}
            for row in workspace.eval("evidence", "rte3_test", by="length")
            if row["length"] == "long"
        ]
    )
