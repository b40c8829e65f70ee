import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rows import add, add_dataset
from toolkit import Workspace
from toolkit.db import working
from toolkit.systems.containment import Containment

words = st.tuples(st.sampled_from("abcd"), st.sampled_from("nv"))
triplet = st.tuples(st.sampled_from(["subj", "obj"]), words, words)
side = st.lists(triplet, min_size=1, max_size=5, unique_by=lambda t: (t[0], t[1][0], t[2][0]))
synonym = st.tuples(st.sampled_from("ab"), st.sampled_from("cd"), st.sampled_from("nv"))


def equation(text, hypothesis, synonyms, partial):
    def alike(a, b):
        return a[0] == b[0] or (a[1] == b[1] and (a[0], b[0], a[1]) in synonyms)

    def match(h, t):
        return (h[0] == t[0]) * [0, partial, 1][alike(h[1], t[1]) + alike(h[2], t[2])]

    return sum(max(match(h, t) for t in text) for h in hypothesis) / len(hypothesis)


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(side, side), min_size=1, max_size=6),
    st.sets(synonym),
    st.sampled_from([0, 0.66]),
    st.booleans(),
)
def test_the_score_is_the_papers_equation(empty, pairs, synonyms, partial, use_synonyms):
    synonyms |= {(b, a, pos) for a, b, pos in synonyms}
    with empty.transaction(keep=False):
        add_dataset(empty, [None] * len(pairs))
        add(empty, "synonyms", "lemma synonym pos", list(synonyms))
        rows = [
            (2 * n + is_hypothesis, place, label, *head, *dependent)
            for n, pair in enumerate(pairs, 1)
            for is_hypothesis, triplets in enumerate(pair)
            for place, (label, head, dependent) in enumerate(triplets, 1)
        ]
        ids = {term: n for n, term in enumerate(["subj", "obj", *"abcd"])}
        add(empty, "terms", "term term_id", list(ids.items()))
        add(
            empty,
            "triplets",
            "parse_id position label head head_pos dependent dependent_pos label_id head_id dependent_id",
            [(*row, ids[row[2]], ids[row[3]], ids[row[5]]) for row in rows],
        )
        scope = {"first_pair": 1, "last_pair": len(pairs), "language": "en"}
        with working.batch(empty, Containment.recipe, scope, run_id=1) as batch:
            Containment(partial_credit=partial, synonyms=use_synonyms).score(batch)
        found = empty.execute("select score, label, confidence from predictions order by position")
        assert empty.value("select count(*) from matches") == sum(len(h) for _, h in pairs)
    for pair, (score, label, confidence) in zip(pairs, found, strict=True):
        expected = round(equation(*pair, synonyms if use_synonyms else (), partial), 12)
        assert score == pytest.approx(expected)
        assert (label == "entailment") == (expected > 0.5)
        distance = round(abs(expected - 0.5), 12)
        assert confidence == (1 if distance >= 0.4 else 0.75 if distance >= 0.25 else 0.5)


@pytest.mark.slow
def test_roles_matter_and_voice_does_not(judge):
    assert judge("Yahoo bought Overture", "Overture was purchased by Yahoo", "dep").score == 1
    assert judge("Yahoo bought Overture", "Overture bought Yahoo", "dep").score == 0
    assert not judge(
        "Yahoo bought Overture", "Yahoo purchased Overture", "dep", synonyms=False
    ).entailed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann purchased a car. Ann bought a car.", ("exact", "buy", "car")),
        ("Ann bought a boat. Ann purchased an automobile.", ("synonym", "purchase", "automobile")),
        ("Ann purchased a boat. Ann bought a van. Ann bought a bike.", ("partial", "buy", "van")),
    ],
)
def test_the_best_match_has_most_words_alike_then_the_same_and_then_comes_first(
    judge, text, expected
):
    matches = judge(text, "Ann bought a car.", "dep-partial").evidence["matches"]
    (match,) = (row for row in matches if row["label"] == "obj")
    assert (match["match_type"], match["text_head"], match["text_dependent"]) == expected


@pytest.mark.slow
def test_threshold_and_tie(judge):
    pair = "The baker sold the shop.", "The baker sold the van."
    assert (judge(*pair, "dep").score, judge(*pair, "dep").entailed) == (0.5, False)
    assert judge(*pair, "dep", tie="entailment").entailed
    assert judge(*pair, "dep", threshold=0.4).entailed
    assert judge(*pair, "dep-partial").score == pytest.approx(0.83)


@pytest.mark.parametrize(("hypothesis", "score"), [("Cars", 1), ("Bicycles", 0), ("...", 0)])
def test_a_hypothesis_without_triplets_falls_back_to_lemmas(judge, hypothesis, score):
    decision = judge("The farmer bought an automobile.", hypothesis, "dep")
    assert (decision.score, decision.basis) == (score, "lemmas")


@pytest.mark.slow
def test_rte1_is_as_in_the_paper(tmp_path):
    workspace = Workspace(tmp_path / "rte.duckdb")
    (overall,) = workspace.build_db("rte1_test", systems="dep")
    assert overall["n"] == 800
    assert overall["accuracy_low"] < 0.527 < overall["accuracy_high"]
    assert 0.51 < overall["accuracy"] < 0.58  # far more would mean a leak
    assert max(workspace.eval(by="task"), key=lambda row: row["accuracy"])["task"] == "CD"
