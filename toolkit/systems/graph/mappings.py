"""The best mappings of many pairs, as rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa

from toolkit.db.gateway import Database
from toolkit.systems.graph.costs import Costs, Kind, edge_kind
from toolkit.systems.graph.problems import Problem
from toolkit.systems.graph.search import Search


class Substitution(NamedTuple):
    """A node or edge of a hypothesis with what stands for it, as learning sees it."""

    pair_key: int
    kind: Kind
    condition: str
    gap: float


@dataclass(frozen=True)
class Mappings:
    """Rows for `alignments` and `edge_matches`, and the same substitutions for learning."""

    nodes: list[tuple[object, ...]]
    edges: list[tuple[object, ...]]
    substitutions: list[Substitution]

    def store(self, db: Database, run_id: int) -> None:
        """Add the rows to a run."""
        for table, rows, names in (
            ("alignments", self.nodes, "node text_node relation"),
            ("edge_matches", self.edges, "head dependent label condition text_label distance"),
        ):
            if rows:
                columns = list(map(list, zip(*rows, strict=True)))
                db.append(
                    table, pa.table(columns, f"pair_key {names} cost weight".split()), run_id=run_id
                )


def match(problems: Iterable[Problem], costs: Costs) -> Mappings:
    """Search each problem."""
    found = Mappings([], [], [])
    for problem in problems:
        key, search = problem.pair_key, Search(problem, costs)
        mapping = search.best()
        for node, text_node in mapping.items():
            condition, gap, _ = search.candidate(node, text_node)
            relation, share = condition.removeprefix("vertex."), search.node_shares[node]
            found.nodes.append((key, node, text_node, relation, costs.of(condition, gap), share))
            found.substitutions.append(Substitution(key, problem.kinds[node], condition, gap))
        for edge, share in zip(problem.edges, search.edge_shares, strict=True):
            condition, gap, distance, label = problem.path(
                edge, mapping[edge.head], mapping[edge.dependent]
            )
            path = condition.removeprefix("path."), label, distance
            found.edges.append((key, *edge[:3], *path, costs.of(condition, gap), share))
            found.substitutions.append(Substitution(key, edge_kind(edge.label), condition, gap))
    return found
