"""Finds a cheap mapping: the best assignment on vertex cost, then hill-climbing on total cost."""

from collections.abc import Iterator, Mapping

import numpy as np

from toolkit.systems.graph.costs import Costs, edge_kind
from toolkit.systems.graph.problems import UNMAPPED, Candidate, Problem

# Each hypothesis node's text node, or None.
NodeMap = dict[int, int | None]
_GAIN = 1e-12  # less than this is rounding, and taking it could go round in circles
_TIE = 1e-7  # too little to outweigh a difference of cost


class Search:
    """One pair's mappings under one cost model."""

    def __init__(self, problem: Problem, costs: Costs) -> None:
        self.problem, self.costs = problem, costs
        node_shares, self.edge_shares = costs.shares(
            list(problem.kinds.values()), [edge_kind(edge.label) for edge in problem.edges]
        )
        self.node_shares = dict(zip(problem.kinds, node_shares, strict=True))
        self._vertex_costs: dict[int, dict[int | None, float]] = {
            node: {
                **{
                    t: share * costs.of(each.condition, each.gap)
                    for t, each in problem.candidates[node].items()
                },
                None: share,
            }
            for node, share in self.node_shares.items()
        }
        self._touching: dict[int, list[int]] = {node: [] for node in problem.kinds}
        for index, edge in enumerate(problem.edges):
            self._touching[edge.head].append(index)
            self._touching[edge.dependent].append(index)
        self._edge_costs: dict[tuple[int, int | None, int | None], float] = {}

    def best(self) -> NodeMap:
        """The mapping that the search settles on. It is the same every time."""
        return self.climb(self.assignment())

    def cost(self, mapping: NodeMap) -> float:
        """alpha * VertexCost + (1 - alpha) * RelationCost."""
        return self._cost_around(mapping, mapping)

    def candidate(self, node: int, text_node: int | None) -> Candidate:
        """The vertex condition of one substitution."""
        return UNMAPPED if text_node is None else self.problem.candidates[node][text_node]

    def is_exclusive(self, node: int, text_node: int | None) -> bool:
        """Whether a node takes its text node for itself. The parts of a name share theirs."""
        return self.candidate(node, text_node).condition not in ("vertex.part", "vertex.none")

    def assignment(self) -> NodeMap:
        """The mapping of least vertex cost."""
        # Every scoring command imports this module, and SciPy is slow to load.
        from scipy.optimize import linear_sum_assignment

        nodes = list(self.node_shares)
        targets = sorted({t for node in nodes for t in self.problem.candidates[node]})
        columns = {target: column for column, target in enumerate(targets)}
        matrix = np.full((len(nodes), len(targets) + len(nodes)), np.inf)
        fallbacks: list[int | None] = []
        for row, node in enumerate(nodes):
            options = self._vertex_costs[node]
            shared = []
            for target, cost in options.items():
                if target is not None and self.is_exclusive(node, target):
                    matrix[row, columns[target]] = cost + self._tie_break(node, target)
                else:
                    shared.append(target)
            # A column of the node's own holds its best option that no other node competes for.
            fallbacks.append(min(shared, key=options.__getitem__))
            matrix[row, len(targets) + row] = options[fallbacks[row]]
        choices = [*targets, *fallbacks]
        return {nodes[r]: choices[c] for r, c in zip(*linear_sum_assignment(matrix), strict=True)}

    def climb(self, start: NodeMap) -> NodeMap:
        """Take each node's best move in turn, until no move lowers the cost."""
        mapping, improved = dict(start), True
        while improved:
            improved = False
            for node in mapping:
                best_gain, best_move = _GAIN, None
                alone = self._cost_around(mapping, {node: None})
                for move in self._moves(mapping, node, alone):
                    before = alone if len(move) == 1 else self._cost_around(mapping, move)
                    # No edge costs less than nothing, so most moves lose on their vertices alone.
                    least = sum([self._vertex_costs[mover][to] for mover, to in move.items()])
                    if before - least <= best_gain:
                        continue
                    if (gain := before - self._cost_around(mapping | move, move)) > best_gain:
                        best_gain, best_move = gain, move
                if best_move:
                    mapping.update(best_move)
                    improved = True
        return mapping

    def _tie_break(self, node: int, target: int) -> float:
        """Of a repeated word, prefer the occurrence whose polarity and neighbours agree.

        Hill-climbing moves one word at a time, so it cannot carry a clause over to its twin.
        """
        candidates, text_edges = self.problem.candidates, self.problem.text_edges
        if candidates[node][target].condition == "vertex.pos":
            return 0.0
        misfits = int(candidates[node][target].clashes)
        for index in self._touching[node]:
            edge = self.problem.edges[index]
            is_head = edge.head == node
            misfits += not any(
                ((target, other) if is_head else (other, target)) in text_edges
                for other, each in candidates[edge.dependent if is_head else edge.head].items()
                if each.condition != "vertex.pos" and not each.clashes
            )
        # Last, the same place: a sentence is laid on itself word for word.
        return _TIE * (misfits + (node != target) / 100)

    def _moves(self, mapping: NodeMap, node: int, ceiling: float) -> Iterator[NodeMap]:
        """Reassign the node to a vertex that costs less than `ceiling`, or swap it with another."""
        here, options = mapping[node], self._vertex_costs[node]
        holders = {t: other for other, t in mapping.items() if self.is_exclusive(other, t)}

        def is_free(mover: int, target: int | None, leaver: int | None = None) -> bool:
            return holders.get(target, leaver) == leaver or not self.is_exclusive(mover, target)

        for target, cost in options.items():
            if cost < ceiling and target != here and is_free(node, target):
                yield {node: target}
        for other, there in list(mapping.items()):
            if (
                there is not None
                and there != here
                and there in options
                and is_free(node, there, other)
            ):
                # The other node is left unmapped if it cannot take this one's place.
                fits = here in self._vertex_costs[other] and is_free(other, here, node)
                yield {node: there, other: here if fits else None}

    def _cost_around(self, mapping: NodeMap, nodes: Mapping[int, object]) -> float:
        """The cost of some nodes and of the edges that touch them."""
        total = 0.0
        for node in nodes:
            total += self._vertex_costs[node][mapping[node]]
            for index in self._touching[node]:
                edge = self.problem.edges[index]
                if node == edge.head or edge.head not in nodes:
                    key = index, mapping[edge.head], mapping[edge.dependent]
                    if key not in self._edge_costs:
                        path = self.problem.path(edge, key[1], key[2])
                        cost = self.costs.of(path.condition, path.gap)
                        self._edge_costs[key] = self.edge_shares[index] * cost
                    total += self._edge_costs[key]
        return total
