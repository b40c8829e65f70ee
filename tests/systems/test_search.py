"""The search and the learner, on graphs made without a parser."""

import itertools
import math
import random

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from toolkit.systems.graph import learning
from toolkit.systems.graph.costs import PRIOR, Costs, Kind
from toolkit.systems.graph.mappings import match
from toolkit.systems.graph.problems import Candidate, Edge, Problem, indirect
from toolkit.systems.graph.search import Search

CONDITIONS = ("exact", "part", "synonym", "hypernym", "resnik", "lsa", "pos")


def random_problem(seed):
    rng, problem = random.Random(seed), Problem(seed)

    def tree(size):
        labels, roles = ("subj", "obj", "mod", "in"), (None, "ARG0", "ARG1")
        return [
            Edge(rng.randrange(n), n, rng.choice(labels), rng.choice(roles)) for n in range(1, size)
        ]

    problem.edges = tree(rng.randint(1, 4))
    problem.text_edges = {edge[:2]: [edge] for edge in tree(5)}
    for ends in itertools.permutations(range(5), 2):
        if rng.random() < 0.5:
            problem.text_paths[ends] = indirect(rng.random() < 0.5, rng.randint(2, 4))
    for node in range(len(problem.edges) + 1):
        problem.kinds[node] = Kind(rng.choice(("node.noun", "node.person")), rng.uniform(-1, 1))
        for target in rng.sample(range(5), rng.randint(0, 4)):
            problem.candidates[node][target] = Candidate(
                f"vertex.{rng.choice(CONDITIONS)}", rng.random()
            )
    return problem


def is_allowed(search, mapping):
    taken = [target for node, target in mapping.items() if search.is_exclusive(node, target)]
    return len(taken) == len(set(taken))


def all_mappings(search):
    nodes = search.problem.kinds
    choices = itertools.product(*([*search.problem.candidates[node], None] for node in nodes))
    mappings = (dict(zip(nodes, choice, strict=True)) for choice in choices)
    return [mapping for mapping in mappings if is_allowed(search, mapping)]


@pytest.fixture(scope="module")
def searches():
    return [Search(random_problem(seed), PRIOR) for seed in range(300)]


def test_the_papers_worked_example():
    weights = {
        **PRIOR.weights,
        "vertex.synonym": math.log(0.2 / 0.8),
        "vertex.hypernym": math.log(0.4 / 0.6),
    }
    costs = Costs(0.55, weights, dict.fromkeys(PRIOR.importance, 0.0))
    problem = Problem(1, edges=[Edge(1, 0, "subj", "ARG0"), Edge(1, 2, "obj", "ARG1")])
    problem.text_edges = {edge[:2]: [edge] for edge in problem.edges}
    for node, condition in enumerate(("exact", "synonym", "hypernym")):
        problem.kinds[node] = Kind("node.noun")
        problem.candidates[node][node] = Candidate(f"vertex.{condition}", 0.0)
    search = Search(problem, costs)
    assert search.best() == {0: 0, 1: 1, 2: 2}
    assert search.cost(search.best()) == pytest.approx(0.11)


def test_climbing_never_raises_the_cost(searches):
    rng = random.Random(0)
    for search in searches:
        for start in (search.assignment(), *rng.choices(all_mappings(search), k=5)):
            end = search.climb(start)
            assert is_allowed(search, end)
            assert 0 <= search.cost(end) <= search.cost(start) <= 1 + 1e-12


def test_the_search_comes_close_to_brute_force(searches, record_property):
    gaps = np.array([s.cost(s.best()) - min(map(s.cost, all_mappings(s))) for s in searches])
    optimal = np.mean(gaps < 1e-9)
    record_property("gap", f"optimal {optimal:.1%}, mean {gaps.mean():.4f}, worst {gaps.max():.4f}")
    assert gaps.min() > -1e-9
    assert optimal > 0.9
    assert gaps.mean() < 0.005
    assert gaps.max() < 0.2


@pytest.mark.parametrize("condition", ["path.ancestor", "path.kinked"])
def test_the_odds_of_a_paths_cost_grow_exponentially(condition):
    odds = [cost / (1 - cost) for cost in (PRIOR.of(condition, gap) for gap in range(3))]
    assert 1 < odds[1] / odds[0] == pytest.approx(odds[2] / odds[1])


def test_the_analytic_gradient_is_the_numeric_one(searches):
    rows = match([search.problem for search in searches[:60]], PRIOR).substitutions
    objective = learning._Objective(rows, {key: key % 2 == 0 for key in range(60)})
    point = np.array([*learning._vector(PRIOR), 3.0, 1.0])
    point += np.random.default_rng(0).normal(0, 0.3, len(point))
    numeric = approx_fprime(point, lambda at: objective._loss(at, 0.6)[0], 1e-7)
    assert objective._loss(point, 0.6)[1] == pytest.approx(numeric, abs=1e-4)


def test_learning_cheapens_what_entailed_pairs_use():
    problems = [Problem(key, {0: Kind("node.noun")}) for key in range(40)]
    for key, problem in enumerate(problems):
        problem.candidates[0][0] = Candidate("vertex.lsa" if key % 2 else "vertex.synonym", 0.0)
    learned = learning.learn(problems, {key: key % 2 == 1 for key in range(40)})
    assert learned.of("vertex.lsa") < PRIOR.of("vertex.lsa")
    assert learned.of("vertex.synonym") > PRIOR.of("vertex.synonym")


def test_nothing_to_match_leaves_the_prior():
    assert learning.learn([], {1: True, 2: False}) == PRIOR
