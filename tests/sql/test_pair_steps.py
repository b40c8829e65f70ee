"""The exact rows of the steps behind matching and `evidence`. Tokens are numbered from 1."""

import pytest

from tests.sql import working

PAIRS = {
    "kind": ("She owns a poodle.", "She owns a dog."),
    "person": ("Tom Baker sang.", "Tom Baker sang."),
    "or": ("Ann ate.", "Ann ate or danced."),
    "converse": ("Bob sold a car to Ann.", "Ann bought a car."),
    "units": ("Ann ran 2 kilometres.", "Ann ran 2000 metres."),
    "implied": ("Ann snored.", "Ann slept."),
    "acronym": ("The World Health Organization objected.", "The WHO objected."),
    "bound": ("Ann owns 7 cats.", "Ann owns over 5 cats."),
    "widened": ("Ann did not buy a red car.", "Ann did not buy a car."),
    "denied": ("Ann did not sing.", "Ann sang."),
    "qualified": ("The dogs are asleep.", "All dogs are asleep."),
    "he": ("He sang.", "She sang."),
    "hoped": ("Ann hopes that Bob tried to leave.", "Bob left."),
    "conjuncts": ("Ann may sing and dance.", "Ann sings."),
    "far": ("Ann sold a car. It rained. It snowed. Bob had a boat.", "Ann sold a boat."),
    "derived": ("Ann is a singer.", "Ann sings."),
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    with working.of_pairs(tmp_path_factory.mktemp("pairs"), PAIRS) as tables:
        yield tables


@pytest.mark.parametrize(
    ("step", "name", "columns", "expected"),
    [
        ("node_entries", "person", "lemma entry", [("sing", "sing")] * 2 + [("tom_baker", None)] * 2),
        ("taxonomy", "kind", "node text_node steps_up steps_down", [(2, 2, None, None), (4, 4, 1, None)]),
        ("cosines", "person", "node text_node lsa embedding", [(3, 3, 1, None)]),
        ("candidates", "person", "node text_node relation", [(2, 2, "exact"), (3, 3, "exact")]),
    ],
)  # fmt: skip
def test_matching(tables, step, name, columns, expected):
    assert tables.rows(f"score/graph/{step}", columns, name) == expected


@pytest.mark.parametrize(
    ("step", "name", "columns", "expected"),
    [
        ("aligned_supports", "kind", "relation text_node support", [("exact", 1, 1), ("exact", 2, 1), ("hypernym", 4, 0.7)]),
        ("weak_couples", "kind", "lemma text_lemma", [("dog", "own"), ("dog", "poodle"), ("dog", "she")]),
        ("alternatives", "or", "node text_node", [(4, 2)]),
        ("converses", "converse", "node text_node", [(2, 2)]),
        ("conversions", "units", "node text_node", [(3, 3), (4, 4)]),
        ("rescues", "implied", "node text_node how support", [(2, 2, "implied", 0.7)]),
        ("rescues", "acronym", "node text_node how support", [(2, 4, "acronym", 1)]),
        ("rescues", "bound", "node text_node how support", [(4, 3, "bound", 1)]),
        ("supports", "or", "node how support", [(1, "exact", 1), (2, "exact", 1), (4, "alternative", 1)]),
        ("supported_nodes", "converse", "how support", [("converse", 0.7), ("exact", 1), ("exact", 1)]),
    ],
)  # fmt: skip
def test_support_of_nodes(tables, step, name, columns, expected):
    assert tables.rows(f"score/evidence/nodes/{step}", columns, name) == expected


def test_implications(tables):
    rows = tables.all("score/evidence/nodes/implications")
    assert [row["implication"] for row in rows if row["lemma"] == "snore"] == ["sleep"]


@pytest.mark.parametrize(
    ("step", "name", "columns", "expected"),
    [
        ("content_words", "he", "side stem kind", [("hypothesis", "sing", "verb"), ("text", "sing", "verb")]),
        ("wanted_words", "far", "lemma is_shared distance", [("ann", True, 0), ("boat", True, 3), ("sell", True, 0)]),
        ("word_couples", "derived", "lemma text_lemma", [("sing", "ann"), ("sing", "singer")]),
        ("word_supports", "far", "lemma support", [("ann", 1), ("boat", 0.3), ("sell", 1)]),
    ],
)  # fmt: skip
def test_support_of_words(tables, step, name, columns, expected):
    assert tables.rows(f"score/evidence/words/{step}", columns, name) == expected


def test_word_meanings(tables):
    rows = {row["lemma"]: row for row in tables.all("score/evidence/words/word_meanings")}
    (dog,) = tables.batch.db.execute(
        "select synset_id from _store.senses where lemma = 'dog' and pos = 'n' and rank = 1"
    )[0]
    assert (dog in rows["dog"]["near"], dog in rows["poodle"]["near"]) == (True, False)
    assert (dog in rows["dog"]["above"], dog in rows["poodle"]["above"]) == (False, True)
    assert rows["poodle"]["gloss"].startswith(" an intelligent dog")


@pytest.mark.parametrize(
    ("step", "name", "columns", "expected"),
    [
        ("logic/changed_qualifiers", "qualified", "list words", [("sweeping", "all dogs")]),
        ("logic/conflicts", "he", "name words", [("antonym", "She against He")]),
        ("logic/conflicts", "denied", "name words", [("negation", "sang against not sing")]),
        ("logic/conflicts", "converse", "name words", []),
        ("logic/conjuncts", "or", "side token head joiner", [("hypothesis", 4, 2, "or")]),
        ("proof/judged_edits", "widened", "edit text_words is_safe", [("delete", "red", False)]),
        ("logic/lone_negations", "denied", "side word denied_share", [("text", "not", 1)]),
        ("logic/lone_negations", "widened", "side word denied_share", []),
        ("logic/marked_clauses", "hoped", "token kind cue", [(5, "belief", "hopes"), (7, "belief", "tried")]),
        ("logic/unasserted_clauses", "hoped", "token cue", [(5, "hopes"), (7, "hopes"), (7, "tried")]),
        ("logic/unasserted_clauses", "conjuncts", "token kind", [(3, "modal")]),
        ("features/commitment", "hoped", "feature value words", [("under_belief", 1, "hopes ... leave")]),
        ("features/proof", "widened", "feature value", [("edit_down", 1)]),
    ],
)  # fmt: skip
def test_logic(tables, step, name, columns, expected):
    assert tables.rows(f"score/evidence/{step}", columns, name) == expected
