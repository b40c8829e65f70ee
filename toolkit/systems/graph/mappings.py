"""The best mappings of many pairs, as rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa

from toolkit.db.working import Batch
from toolkit.systems.graph.costs import Costs, Kind, edge_kind
from toolkit.systems.graph.problems import Problem
from toolkit.systems.graph.search import Search

_INT, _TEXT, _COSTS = pa.int32(), pa.string(), {"cost": pa.float64(), "weight": pa.float64()}
_NODES = pa.schema({"pair_key": _INT, "node": _INT, "text_node": _INT, "relation": _TEXT, **_COSTS})
_EDGES = pa.schema(
    {"pair_key": _INT, "head": _INT, "dependent": _INT, "label": _TEXT, "condition": _TEXT}
    | {"text_label": _TEXT, "distance": _INT, **_COSTS}
)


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

    def put(self, batch: Batch) -> None:
        """Make the working tables `mapped_nodes` and `mapped_edges`."""
        for table, rows, schema in (
            ("mapped_nodes", self.nodes, _NODES),
            ("mapped_edges", self.edges, _EDGES),
        ):
            columns = list(map(list, zip(*rows, strict=True))) or [[]] * len(schema)
            batch.put(table, pa.table(columns, schema=schema))


def keep(batch: Batch) -> None:
    """Store the batch's mappings as a run's evidence."""
    batch.keep("alignments", "mapped_nodes")
    batch.keep("edge_matches", "mapped_edges")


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
