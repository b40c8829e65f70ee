"""`verify` with its default model, and with a cross-encoder of two classes."""

import logging

import pytest

from tests.neural.kitchen import MODEL
from toolkit import Workspace
from toolkit.resources import cache

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

LEAFLET = """# Zorvane

Adults take 250 mg with breakfast. The pharmacy stays open until 19:00.
Do not drive after a dose.

| Pack | Price |
| --- | --- |
| Small | $8 |
| Large | $21 |
"""
MEETING = "Priya: I will draft the budget.\nTomas: I will book the hall.\nPriya: Thanks."
VAN = {"model": "Courier", "seats": 3, "electric": False, "towbar": None}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("verify") / "absent.duckdb")


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (LEAFLET, "The adult dose is 0.25 g.", "The adult dose is 250 mcg."),
        (LEAFLET, "The pharmacy closes at 7 pm.", "The pharmacy closes at 7 am."),
        (LEAFLET, "You should avoid driving after taking it.", "You may drive after a dose."),
        (LEAFLET, "A large pack costs $21.", "A large pack costs $8."),
        (MEETING, "Tomas is going to book the hall.", "Tomas is going to draft the budget."),
        (VAN, "The Courier is not electric.", "The Courier is electric."),
        (VAN, "The Courier has three seats.", "The Courier has a towbar."),
    ],
)
def test_a_paraphrase_passes_and_its_false_twin_does_not(workspace, source, true, false):
    assert [workspace.verify(each, source).faithful for each in (true, false)] == [True, False]


def test_a_short_answer_is_judged_with_its_question(workspace):
    asked = "Can I drive after a dose?"
    found = [workspace.verify(each, LEAFLET, question=asked).faithful for each in ("No.", "Yes.")]
    assert found == [True, False]


def test_a_claim_is_held_to_the_passage_that_it_cites(workspace):
    chunks = ["The museum opens at nine.", "The garden is closed in winter."]
    right, wrong = (workspace.verify(f"The garden shuts in winter [{n}].", chunks) for n in (2, 1))
    assert right.faithful
    assert [(x["kind"], x["words"]) for claim in wrong for x in claim["spans"]] == [
        ("citation", "[1]")
    ]


def test_the_model_is_the_default_and_is_named(workspace, caplog):
    with caplog.at_level(logging.INFO, "toolkit"):
        (claim,) = workspace.verify("Tomas will book the hall.", MEETING)
    assert claim["system"] == "neural"
    assert "Judged by neural, with the model" in caplog.text


def test_a_model_of_two_classes_is_taken_at_its_word(workspace, tmp_path):
    how = {"local_files_only": cache.is_offline()}
    transformers.AutoTokenizer.from_pretrained(MODEL, **how).save_pretrained(tmp_path)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(MODEL, **how)
    old, new = model.classifier.out_proj, torch.nn.Linear(model.config.hidden_size, 2)
    kept = [model.config.label2id[name] for name in ("neutral", "entailment")]
    new.weight.data, new.bias.data = old.weight.data[kept], old.bias.data[kept]
    model.classifier.out_proj = new
    model.config.id2label = {0: "unsupported", 1: "supported"}
    model.config.label2id = {"unsupported": 0, "supported": 1}
    model.save_pretrained(tmp_path)
    source = "A man is slicing onions in the kitchen."
    for answer, is_true in (("A man is cutting vegetables.", True), ("He is a tall chef.", False)):
        found = workspace.verify(answer, source, model=str(tmp_path))
        judged = workspace.judge(source, answer, system="neural", model=str(tmp_path))
        assert found.faithful == judged.entailed == is_true
        assert found.score == pytest.approx(judged.score, abs=1e-3)
