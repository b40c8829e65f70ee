"""How often `evidence` is right where `neural` is wrong."""

from collections.abc import Iterator

from benchmarks import constructions
from benchmarks.results import needs
from benchmarks.results.tables import paragraph, share, table
from toolkit import Workspace
from toolkit.result import Row

TITLE = "`evidence` as a second opinion on `neural`"
_PER_TEMPLATE = 5
_BOTH = """
    select e.correct as evidence, n.correct as neural
    from predictions as e join predictions as n using (dataset, pair_id)
    where e.system = 'evidence' and n.system = 'neural' and dataset = $dataset
"""


def section(workspace: Workspace) -> Iterator[str]:
    needs.packages("torch", "transformers")
    sets = {
        "rte3_test": "rte3_test",
        "constructions": constructions.generate(_PER_TEMPLATE, constructions.HELD_OUT),
    }
    yield paragraph(
        "The default neural model, on `rte3_test` and on the generated "
        "constructions. The rules of `evidence` were developed on the latter's templates, so that "
        "row favours it. Needs the extra `neural`."
    )
    own = Workspace(workspace.path.with_name("neural.duckdb"))
    yield table([_row(own, name, pairs) for name, pairs in sets.items()])


def _row(workspace: Workspace, name: str, pairs: str | list[dict[str, str]]) -> Row:
    workspace.build_db(pairs, name=name, systems=["evidence", "neural"])
    rows = workspace.sql(_BOTH, {"dataset": name})
    rescued = [row["evidence"] for row in rows if not row["neural"]]
    return {
        "set": name,
        "pairs": len(rows),
        "`neural`": share([row["neural"] for row in rows]),
        "`evidence`": share([row["evidence"] for row in rows]),
        "`evidence` where `neural` is wrong": f"{sum(rescued)} of {len(rescued)}: {share(rescued)}",
        "`neural` where they agree": share(
            [row["neural"] for row in rows if row["neural"] == row["evidence"]]
        ),
        "`neural` where they differ": share(
            [row["neural"] for row in rows if row["neural"] != row["evidence"]]
        ),
    }
