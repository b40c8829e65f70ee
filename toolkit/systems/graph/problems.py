"""What the search needs to know of each pair, gathered from SQL."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from toolkit.db.working import Batch
from toolkit.systems.graph.costs import Kind

_CORE = ("subj", "obj")


class Candidate(NamedTuple):
    """A vertex condition that holds between a hypothesis node and a text node."""

    condition: str
    gap: float
    clashes: bool = False  # their polarity or factivity differs


class Edge(NamedTuple):
    """An edge between two nodes, which go by their numbers."""

    head: int
    dependent: int
    label: str
    role: str | None


class Path(NamedTuple):
    """What stands in the text for a hypothesis edge."""

    condition: str
    gap: float = 0.0
    distance: int | None = None
    text_label: str | None = None


UNMAPPED = Candidate("vertex.none", 0.0)
_NO_PATH = Path("path.none")


@dataclass
class Problem:
    """A hypothesis graph, and the ways in which it can be laid on a text graph."""

    pair_key: int
    kinds: dict[int, Kind] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    candidates: dict[int, dict[int, Candidate]] = field(default_factory=lambda: defaultdict(dict))
    text_edges: dict[tuple[int, int], list[Edge]] = field(default_factory=dict)
    text_paths: dict[tuple[int, int], Path] = field(default_factory=dict)

    def path(self, edge: Edge, head: int | None, dependent: int | None) -> Path:
        """The path condition for `edge` when its ends are mapped to these text nodes."""
        if head is None or dependent is None:
            return _NO_PATH
        path = self._text_path(edge, head, dependent)
        ends = self.candidates[edge.head][head], self.candidates[edge.dependent][dependent]
        # An edge to a word that merely has the same part of speech preserves next to nothing.
        if path is not _NO_PATH and "vertex.pos" in (ends[0].condition, ends[1].condition):
            return Path("path.loose", float(path.condition != "path.exact"), *path[2:])
        return path

    def _text_path(self, edge: Edge, head: int, dependent: int) -> Path:
        if head == dependent:  # two words of one collapsed name
            return Path("path.exact", distance=0)
        if direct := self.text_edges.get((head, dependent)):
            if any(each.label == edge.label for each in direct):
                return Path("path.exact", 0.0, 1, edge.label)
            for each in direct:
                if each.role is not None and each.role == edge.role:
                    return Path("path.role", 0.0, 1, each.label)
            # A subject where an object should be is further off than another preposition.
            is_swapped = edge.label in _CORE and direct[0].label in _CORE
            return Path("path.partial", float(is_swapped), 1, direct[0].label)
        return self.text_paths.get((head, dependent), _NO_PATH)


def load(batch: Batch, without: list[str], lsa_space: str, verbocean: str | None) -> list[Problem]:
    """The problems of the pairs in the batch whose hypothesis has a node."""
    problems: dict[int, Problem] = {}
    for key, node, node_class, rarity in _tuples(batch, "hypothesis_nodes"):
        if key not in problems:
            problems[key] = Problem(key)
        problems[key].kinds[node] = Kind(f"node.{node_class}", rarity)
    batch.make("score/graph/cosines", lsa_space=lsa_space)
    found = _tuples(batch, "candidates", without=without, verbocean=verbocean)
    for key, node, text_node, relation, strength, clashes in found:
        problems[key].candidates[node][text_node] = _candidate(relation, strength, clashes)
    for key, in_hypothesis, *fields in _tuples(batch, "pair_edges", without=without):
        edge = Edge(*fields)
        if in_hypothesis:
            problems[key].edges.append(edge)
        elif key in problems:
            problems[key].text_edges.setdefault((edge.head, edge.dependent), []).append(edge)
    for key, source, target, is_kinked, distance in _tuples(batch, "paths"):
        if key in problems:
            problems[key].text_paths[source, target] = indirect(is_kinked, distance)
    return list(problems.values())


# A batch has a few hundred distinct candidates and paths, in hundreds of thousands of places.
@lru_cache(maxsize=4096)
def _candidate(relation: str, strength: float, clashes: bool) -> Candidate:
    return Candidate(f"vertex.{relation}", 1 - strength, clashes)


@cache
def indirect(is_kinked: bool, distance: int) -> Path:
    """The path between two text nodes that no edge joins."""
    if is_kinked:
        return Path("path.kinked", distance - 1, distance)
    return Path("path.ancestor", distance - 2, distance)


def _tuples(batch: Batch, step: str, **values: object) -> Iterator[tuple[Any, ...]]:
    columns = batch.select(f"score/graph/{step}", **values).to_arrow().columns
    # By way of NumPy is several times quicker, and the same while no number is null.
    return zip(*(column.to_numpy().tolist() for column in columns), strict=True)
