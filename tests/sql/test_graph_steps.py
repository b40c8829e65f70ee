"""The exact rows of the steps behind `graph/nodes`. Tokens are numbered from 1."""

import pytest

from tests.sql import working

TEXTS = {
    "bounds": "Ann paid over $5 for more than 3 pears and 2 figs.",
    "no": "No guest has arrived.",
    "not": "Bob did not sing without asking.",
    "double": "Nobody did not sing.",
    "claim": "Ann claims that Bob knows that Carol left.",
    "superlatives": "The tallest man bought the most expensive car.",
    "spans": "Mary Smith turned the radio off.",
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    with working.of_texts(tmp_path_factory.mktemp("graphs"), TEXTS) as tables:
        yield lambda step, columns, name: tables.rows(f"graph/{step}", columns, name, "parse_id")


def test_bounded_tokens(rows):
    assert rows("bounded_tokens", "token bound", "bounds") == [(5, "over"), (9, "over")]


def test_node_spans(rows):
    assert rows("node_spans", "node lemma first_token phrase", "spans") == [
        (2, "mary_smith", 1, "Mary Smith"),
        (3, "turn_off", 3, "turned off"),
        (5, "radio", 5, "radio"),
    ]


def test_node_links_keep_what_lies_within_a_node(rows):
    assert rows("node_links", "label head dependent lemma", "spans") == [
        ("mod", 2, 2, "mary"),
        ("obj", 3, 5, "radio"),
        ("subj", 3, 2, "smith"),
    ]


def test_negated_nodes(rows):
    assert rows("negated_nodes", "node negator", "no") == [(2, "no"), (4, "no")]
    assert rows("negated_nodes", "node negator", "not") == [(4, "not"), (6, "without")]
    assert rows("negated_nodes", "node negator", "double") == []


def test_non_factive_nodes(rows):
    assert rows("non_factive_nodes", "node non_factive", "claim") == [(5, "claim"), (8, "claim")]


def test_superlative_nodes(rows):
    assert rows("superlative_nodes", "node superlative", "superlatives") == [(3, 2), (8, 7)]


def test_nodes(rows):
    assert rows("nodes", "phrase class is_predicate non_factive", "claim") == [
        ("Ann", "person", False, None),
        ("Bob", "person", False, None),
        ("Carol", "person", False, None),
        ("claims", "verb", True, None),
        ("knows", "verb", True, "claim"),
        ("left", "verb", True, "claim"),
    ]
