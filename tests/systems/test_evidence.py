"""`evidence` on one database: the cases of each kind, and generated constructions."""

import json
import math
import shutil

import pytest

from benchmarks import constructions
from tests.systems.evidence_cases import CASES, PAIRS
from toolkit import ToolkitError, Workspace
from toolkit.db import catalog, connection
from toolkit.systems.evidence.features import listed
from toolkit.systems.evidence.system import Evidence

GENERATED = [{"id": f"g{i}", **pair} for i, pair in enumerate(constructions.generate(4))]
THREE_WAY = [
    {"text": f"The {who} won the {what}.", "hypothesis": hypothesis, "label": label}
    for who in ("pilot", "nurse", "farmer", "sailor")
    for what in ("race", "game", "match")
    for label, hypothesis in {
        "entailment": f"The {what} was won by the {who}.",
        "neutral": f"The {who} won the {what} in Spain on Monday.",
        "contradiction": f"The {who} did not win the {what}.",
    }.items()
]


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("evidence") / "d.duckdb")
    workspace.build_db([*PAIRS, *GENERATED], name="d", systems="evidence")
    return workspace


@pytest.fixture(scope="module")
def decisions(scored):
    return {row["pair_id"]: row for row in scored.sql("from predictions")}


@pytest.fixture(scope="module")
def trained(scored):
    workspace = Workspace(shutil.copyfile(scored.path, scored.path.with_name("trained.duckdb")))
    workspace.build_db(THREE_WAY, name="three", systems="always-true")
    workspace.train("evidence", "three", as_name="mine")
    workspace.score("mine", "three")
    return workspace


def outcomes(workspace, system, dataset):
    query = """select label, score, p_contradiction from predictions
        where system = $system and dataset = $dataset order by position"""
    return list(workspace.sql(query, {"system": system, "dataset": dataset}))


@pytest.mark.parametrize("kind", CASES)
def test_a_kind_and_its_near_miss(decisions, kind):
    labels = [decisions[f"{kind} {gold}"]["label"] for gold in ("yes", "no")]
    assert labels == ["entailment", "not_entailment"]


def test_the_generated_constructions(decisions):
    assert sum(decisions[pair["id"]]["correct"] for pair in GENERATED) > 0.95 * len(GENERATED)


def test_contributions_sum_exactly_to_the_log_odds(scored, decisions):
    sums = scored.sql("select pair_id, sum(contribution) as total from contributions group by all")
    assert {r["pair_id"]: r["total"] for r in sums} == {k: d["score"] for k, d in decisions.items()}
    for each in decisions.values():
        assert each["p_entailment"] == pytest.approx(1 / (1 + math.exp(-each["score"])))


def test_a_veto_is_shown_as_such(scored, decisions):
    vetoes = {row["pair_id"]: row for row in scored.sql("from contributions where is_veto")}
    assert set(vetoes) == {
        key
        for key, each in decisions.items()
        if each["basis"] == "veto" or (each["basis"] == "edits" and each["score"] < 0)
    }
    assert all(each["score"] > 0 for each in decisions.values() if each["basis"] == "proof")
    assert {decisions[key]["label"] for key in vetoes} == {"not_entailment"}
    assert {row["weight"] for row in vetoes.values()} == {None}
    expected = {
        "active no": "argument_swapped",
        "nominalisation no": "argument_swapped",
        "implicative no": "under_denial",
        "without no": "edit_negation",
        "unit no": "edit_sister",
    }
    assert {key: vetoes[key]["feature"] for key in expected} == expected
    assert "subject and object are swapped" in str(scored.explain("d", "active no"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("employer", "feature"), [("Siemens", "anchors_close"), ("Reuters", "anchors_far")]
)
def test_names_count_by_how_closely_the_text_links_them(scored, employer, feature):
    text = "Nadia Karim, a spokeswoman of Siemens, would not discuss a story that ran on Reuters."
    found = scored.judge(text, f"Nadia Karim works for {employer}.").evidence["contributions"]
    (row,) = [each for each in found if each["feature"].startswith("anchors_")]
    assert (row["feature"], row["words"]) == (feature, f"Nadia Karim and {employer}")
    assert (row["contribution"] > 0) == (feature == "anchors_close")


@pytest.mark.slow
def test_a_word_counts_for_less_the_further_away_its_sentence_is(scored):
    texts = [f"Peter sold a red house. {'It rained all day. ' * n}A boat sank." for n in (0, 2)]
    found = [scored.judge(text, "Peter sold a red boat.").evidence for text in texts]
    near, far = (
        next(row["contribution"] for row in each["contributions"] if row["words"] == "boat")
        for each in found
    )
    assert far < near < 0


@pytest.mark.slow
def test_a_long_text_counts_against_a_claim(scored):
    text = "Peter sold a red house to a farmer. " + "Heavy rain flooded the narrow valley. " * 7
    found = scored.judge(text, "Peter owned land.").evidence["contributions"]
    (row,) = [each for each in found if each["feature"] == "long_text"]
    assert row["contribution"] == pytest.approx(listed()["long_text"].expected_weight, abs=1e-5)


@pytest.mark.slow
def test_every_feature_found_is_listed(scored):
    with connection.writing(scored.path) as db:
        found = Evidence().gather(db, catalog.datasets(db)[:1])
    names = {name for each in found.values() for name in each.features}
    assert len(names) > 45
    assert names - set(listed()) == set()


@pytest.mark.slow
def test_a_decision_depends_on_neither_gold_nor_other_pairs(trained):
    flipped = [{**pair, "label": "no" if pair["label"] == "yes" else "yes"} for pair in PAIRS[::3]]
    trained.build_db(flipped, name="flipped", systems="evidence")
    expected = outcomes(trained, "evidence", "d")[: len(PAIRS) : 3]
    assert outcomes(trained, "evidence", "flipped") == expected


def test_three_way_training(trained):
    labels = [row["label"] for row in outcomes(trained, "mine", "three")]
    assert labels == [pair["label"] for pair in THREE_WAY]
    query = "select p_entailment + p_neutral + p_contradiction as p from predictions"
    totals = [row["p"] for row in trained.sql(f"{query} where system = 'mine'")]
    assert totals == pytest.approx([1] * len(THREE_WAY))


@pytest.mark.slow
def test_two_way_training_on_three_way_labels(trained):
    (report,) = trained.train("evidence", "three", as_name="two", two_way=True)
    trained.score("two", "three")
    assert report["cv_accuracy"] > 0.9
    labels = {row["label"] for row in outcomes(trained, "two", "three")}
    assert labels == {"entailment", "not_entailment"}


@pytest.mark.slow
def test_an_exported_model_decides_the_same(trained, tmp_path):
    trained.export_model("mine", tmp_path / "mine.json")
    trained.import_model(tmp_path / "mine.json", as_name="theirs")
    trained.score("theirs", "three")
    assert outcomes(trained, "theirs", "three") == outcomes(trained, "mine", "three")


@pytest.mark.parametrize(
    "damage",
    [
        {"entailment": {}},
        {"entailment": {"narrowed": -1}},
        {"entailment": {"prior": "high"}},
        {"veto_precision": {"narrowed": 1}},
    ],
)
def test_a_damaged_model_is_refused(scored, tmp_path, damage):
    file = tmp_path / "model.json"
    scored.export_model("evidence", file)
    model = json.loads(file.read_text())
    model["parameters"] |= damage
    file.write_text(json.dumps(model))
    with pytest.raises(ToolkitError, match="is damaged"):
        scored.import_model(file, as_name="broken")
