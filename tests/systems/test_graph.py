"""The graph matcher on real parses. One database holds every pair."""

import logging
from collections import defaultdict

import pytest

COWS = "The farmer owns {} cows."
# condition: text, hypothesis, and the hypothesis node that meets it
VERTICES = {
    "exact": ("The dog barked.", "A dog barked.", "dog"),
    "part": ("Jeff Bezos founded a firm.", "Bezos founded a firm.", "Bezos"),
    "entity-type": ("Microsoft hired a chemist.", "A company hired a chemist.", "company"),
    "overlap": ("Anna Smith resigned.", "Maria Smith resigned.", "Maria Smith"),
    "stem": ("The team has a connection.", "The team is connected.", "connected"),
    "derivation": (
        "The army destroyed the town.",
        "The destruction of the town was sad.",
        "destruction",
    ),
    "synonym": ("The farmer bought a car.", "The farmer purchased a car.", "purchased"),
    "hypernym": ("The dog barked.", "The animal barked.", "animal"),
    "hyponym": ("The animal barked.", "The dog barked.", "dog"),
    "resnik": ("She played the violin.", "She played the cello.", "cello"),
    "antonym": ("The team lost.", "The team won.", "won"),
    "number": (COWS.format("twelve"), COWS.format(13), "13"),
    "pos": ("The piano fell.", "The cloud fell.", "cloud"),
    "none": ("The dog barked.", "The dog barked loudly.", "loudly"),
}
# condition: text, hypothesis, and the dependent of the edge that meets it
PATHS = {
    "exact": ("The dog chased the cat.", "The cat was chased.", "cat"),
    "role": ("The crew sank the ship.", "The ship sank.", "ship"),
    "partial": ("The boy sat on the bench.", "The boy sat near the bench.", "bench"),
    "ancestor": ("The boy ate a slice of cake.", "The boy ate cake.", "cake"),
    "kinked": ("The boy saw a girl.", "The boy is with a girl.", "girl"),
    "loose": ("The piano fell.", "The cloud fell.", "cloud"),
    "none": ("The boy slept. The girl sang.", "The boy sang.", "boy"),
}
# text, hypothesis, check, and the text's words that fire it
REJECTED = [
    ("The pilot did not land the plane.", "The pilot landed the plane.", "negation", "not land"),
    ("No pilot landed the plane.", "A pilot landed the plane.", "negation", "no landed"),
    ("The pilot landed the plane.", "The pilot never landed the plane.", "negation", "landed"),
    (
        "The pilot claims that the engine failed.",
        "The engine failed.",
        "factive",
        "claim ... failed",
    ),
    (
        "It is the tallest tower in western Japan.",
        "It is the tallest tower in Japan.",
        "superlative",
        "western",
    ),
    ("It is the tallest wooden tower.", "It is the tallest tower.", "superlative", "wooden"),
    ("The union plans to raise bus fares.", "Bus fares soar.", "factive", "plan ... raise"),
    ("The town hopes to build a bridge.", "A bridge collapsed.", "factive", "hope ... build"),
    ("The cook did not taste the soup.", "The cook spilled the soup.", "negation", "not taste"),
    ("The union raised bus fares.", "Bus fares dropped.", "antonym", "raised"),
    ("The team lost.", "The team won.", "antonym", "lost"),
    ("The soup is hot.", "The soup is cold.", "antonym", "hot"),
    (COWS.format("twelve"), COWS.format(13), "numeric", "twelve"),
    (COWS.format(80), COWS.format("more than 100"), "numeric", "80"),
    (COWS.format("more than 100"), COWS.format("fewer than 100"), "numeric", "over 100"),
    (COWS.format("fewer than 120"), COWS.format("more than 100"), "numeric", "under 120"),
]
NEAR_MISSES = [
    ("The pilot never landed the plane.", "The pilot did not land the plane."),
    ("The pilot not only landed the plane but also fixed it.", "The pilot landed the plane."),
    ("Ann did not sing. Ann sang.", "Ann sang."),
    ("The team did not lose.", "The team won."),
    ("The union raised bus fares.", "Bus fares climbed."),
    ("The union did not raise bus fares.", "Bus fares dropped."),
    ("The pilot knows that the engine failed.", "The engine failed."),
    ("Sam claims that it rains. It rains.", "It rains."),
    ("It is a tall wooden tower.", "It is a tall tower."),
    ("It is the tallest tower in Japan.", "This is the tallest tower in Japan."),
    (COWS.format("twelve"), COWS.format(12)),
    (COWS.format("twenty-one"), COWS.format(21)),
    (COWS.format("two hundred and five"), COWS.format(205)),
    (COWS.format(120), COWS.format("more than 100")),
    (COWS.format(100), COWS.format("at least 100")),
    (COWS.format(98), COWS.format("about 100")),
    ("The firm earned 92 million dollars.", "The firm earned 92,000,000 dollars."),
    ("The firm earned $5m.", "The firm earned $5 million."),
]
THEMSELVES = [
    "It is.",
    "Yes",
    "To be or not to be.",
    "The cat slept.",
    "The pilot gave up the real estate in Paris on Monday.",
    "Jeff Bezos gave a book to the nurse in Paris.",
    "The dog saw the dog that saw the dog that did not see the dog.",
    "The man ran. The man did not run. The man ran.",
    "Ann, the tallest girl in town, claims that she won fewer than 3 of 5 games in 2004.",
    "The farmer owns between two hundred and three hundred cows.",
]
SYSTEMS = ["graph", "graph-by-task", "bow", "tfidf"]
CASES = [*VERTICES.values(), *PATHS.values(), *REJECTED, *NEAR_MISSES, ("A dog barked.", "!!!")]
PAIRS = dict.fromkeys([case[:2] for case in CASES] + [(each, each) for each in THEMSELVES])
IDS = {pair: str(number) for number, pair in enumerate(PAIRS)}


@pytest.fixture(scope="module")
def stored(build):
    workspace = build({key: pair for pair, key in IDS.items()}, SYSTEMS)
    workspace.score("graph", as_name="lax", skip_checks=["negation", "antonym"])
    workspace.score("graph", as_name="laxer", skip_checks=["factive", "superlative", "numeric"])
    workspace.score("graph", as_name="poor", without=["synonym", "part", "roles"])
    return workspace


@pytest.fixture(scope="module")
def rows(stored):
    """Some columns of a view's rows on one pair, for one system or one side."""
    found = defaultdict(list)
    for view in (
        "graph_nodes",
        "graph_edges",
        "alignments",
        "edge_matches",
        "checks",
        "predictions",
    ):
        for row in stored.sql(f"from {view}"):
            found[view, row["pair_id"], row.get("system") or row["side"]].append(row)
    return lambda view, columns, pair, of="graph": [
        tuple(row[name] for name in columns.split()) for row in found[view, IDS[pair[:2]], of]
    ]


@pytest.mark.parametrize(
    ("sentence", "lemmas"),
    [
        (THEMSELVES[3], {"cat", "sleep"}),
        (THEMSELVES[4], {"pilot", "give_up", "real_estate", "paris", "monday"}),
        (THEMSELVES[5], {"jeff_bezos", "give", "book", "nurse", "paris"}),
    ],
)
def test_names_collocations_and_phrasal_verbs_collapse(rows, sentence, lemmas):
    assert {lemma for (lemma,) in rows("graph_nodes", "lemma", (sentence,) * 2, "text")} == lemmas


def test_a_range_is_two_numbers(rows):
    assert {(200,), (300,)} <= set(rows("graph_nodes", "value", (THEMSELVES[-1],) * 2, "text"))


def test_edges_fold_prepositions_and_bear_roles(rows):
    assert set(rows("graph_edges", "label role dependent", (THEMSELVES[4],) * 2, "text")) == {
        ("subj", "ARG0", "pilot"),
        ("obj", "ARG1", "real_estate"),
        ("in", "locative", "paris"),
        ("on", "temporal", "monday"),
    }
    assert ("ARG2", "nurse") in rows("graph_edges", "role dependent", (THEMSELVES[5],) * 2, "text")


@pytest.mark.parametrize("condition", VERTICES)
def test_vertex_condition(rows, condition):
    case = VERTICES[condition]
    assert (case[2], condition) in rows("alignments", "hypothesis_node relation", case)


@pytest.mark.parametrize("condition", PATHS)
def test_path_condition(rows, condition):
    case = PATHS[condition]
    assert (case[2], condition) in rows("edge_matches", "dependent condition", case)


def test_resources_can_be_switched_off(rows):
    for condition in ("synonym", "part"):
        relations = rows("alignments", "relation", VERTICES[condition], "poor")
        assert relations
        assert (condition,) not in relations
    assert rows("edge_matches", "condition", PATHS["role"], "poor") == [("partial",)]


@pytest.mark.parametrize("case", REJECTED, ids=lambda case: f"{case[2]}: {case[3]}")
def test_a_check_rejects_its_kind_unless_it_is_skipped(rows, case):
    off, on = ("lax", "laxer") if case[2] in ("negation", "antonym") else ("laxer", "lax")
    for system in ("graph", on):
        assert rows("checks", "name text_words", case, system) == [case[2:]]
        assert rows("predictions", "label basis", case, system) == [("not_entailment", "checks")]
    assert rows("predictions", "basis", case, off) == [("alignment",)]


@pytest.mark.parametrize("pair", NEAR_MISSES, ids=" ".join)
def test_a_near_miss_passes(rows, pair):
    assert rows("checks", "name", pair) == []
    assert rows("predictions", "label", pair) == [("entailment",)]


@pytest.mark.parametrize("sentence", THEMSELVES)
def test_a_sentence_entails_itself(rows, sentence):
    for system in SYSTEMS:
        assert rows("predictions", "label score", (sentence,) * 2, system) == [("entailment", 1)]


def test_a_hypothesis_without_a_word_is_not_entailed(rows):
    for system in SYSTEMS:
        assert rows("predictions", "label score", CASES[-1], system) == [("not_entailment", 0)]


def test_the_score_is_one_less_the_weighted_costs(rows):
    for pair in PAIRS.keys() - {CASES[-1]}:
        parts = rows("alignments", "cost weight", pair) + rows("edge_matches", "cost weight", pair)
        assert all(0 <= cost <= 1 for cost, _ in parts)
        assert sum(weight for _, weight in parts) == pytest.approx(1)
        expected = 0 if rows("checks", "name", pair) else 1 - sum(c * w for c, w in parts)
        assert rows("predictions", "score", pair) == [(pytest.approx(expected),)]


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_pair_judged_alone_is_decided_as_among_others(stored, judge, system, caplog):
    pair = VERTICES["derivation"][:2]
    with caplog.at_level(logging.INFO, "toolkit"):
        alone = judge(*pair, system)
    among = stored.explain("d", IDS[pair], system)
    assert (alone.label, alone.score, alone.evidence) == (among.label, among.score, among.evidence)
    # A judged pair has no application, so it gets the overall cut.
    overall = stored.explain("d", IDS[pair], system.removesuffix("-by-task"))
    assert alone.confidence == overall.confidence
    assert "Parsed" not in caplog.text
