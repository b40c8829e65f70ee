"""`neural` with a real cross-encoder."""

import json
import re
import shutil

import pytest

from tests.neural.kitchen import HYPOTHESES, MODEL, PAIRS, TEXT, decisions
from toolkit import Workspace
from toolkit.errors import ToolkitError
from toolkit.resources import cache
from toolkit.systems.neural import encoder

pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


def labels_of(workspace):
    return [row["label"] for row in decisions(workspace)]


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("neural") / "kitchen.duckdb")
    workspace.build_db(PAIRS, name="kitchen", systems="neural", model=MODEL)
    return workspace


@pytest.fixture
def kitchen(scored, tmp_path):
    return Workspace(shutil.copyfile(scored.path, tmp_path / "kitchen.duckdb"))


@pytest.fixture(scope="module")
def folder_with(tmp_path_factory):
    """Gives the model as a folder whose config names the classes as asked."""
    folder = tmp_path_factory.mktemp("model")
    for loader in (transformers.AutoTokenizer, transformers.AutoModelForSequenceClassification):
        loader.from_pretrained(MODEL, local_files_only=cache.is_offline()).save_pretrained(folder)

    def renamed(*names):
        config = json.loads((folder / "config.json").read_text())
        config["id2label"] = dict(enumerate(names))
        config["label2id"] = {name: index for index, name in enumerate(names)}
        (folder / "config.json").write_text(json.dumps(config))
        return folder

    return renamed


def test_decisions_are_stored_with_class_probabilities(scored):
    assert labels_of(scored) == list(HYPOTHESES)
    for row in decisions(scored):
        chances = {label: row[f"p_{label}"] for label in HYPOTHESES}
        assert sum(chances.values()) == pytest.approx(1, abs=1e-5)
        assert max(chances, key=chances.get) == row["label"]
        assert (row["score"], row["truncated"]) == (row["p_entailment"], False)


def test_the_signature_names_the_commit(scored):
    (run,) = scored.sql("select signature from runs")
    assert re.search(r"\|commit:[0-9a-f]{40}\|", run["signature"])


def test_judge_agrees_with_the_stored_run(scored, judge):
    fresh = judge(TEXT, HYPOTHESES["contradiction"], "neural", model=MODEL)
    assert fresh.label == scored.explain("kitchen", 3, "neural").label == "contradiction"
    assert fresh.score == pytest.approx(decisions(scored)[2]["score"], abs=1e-4)


def test_a_pair_that_is_cut_is_flagged(kitchen, caplog):
    pairs = [PAIRS[0], PAIRS[0] | {"text": f"{TEXT} " * 70}]
    kitchen.build_db(pairs, name="long", systems="neural", model=MODEL)
    flags = [row["truncated"] for row in decisions(kitchen) if row["dataset"] == "long"]
    assert flags == [False, True]
    assert "had to be cut" in caplog.text


def test_an_interrupted_run_resumes_with_the_longest_pairs_done(workspace, monkeypatch):
    classify, batches = encoder.Encoder.classify, []

    def interrupted_once(self, texts, hypotheses):
        batches.append([sum(map(self.length, p)) for p in zip(texts, hypotheses, strict=True)])
        if len(batches) == 2:
            raise KeyboardInterrupt
        return classify(self, texts, hypotheses)

    monkeypatch.setattr(encoder.Encoder, "classify", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        workspace.score("neural", model=MODEL, batch_size=4)
    assert len(decisions(workspace)) == 0

    workspace.score("neural", model=MODEL, batch_size=4)
    first, _, *resumed = batches
    lengths = [length for batch in (first, *resumed) for length in batch]
    assert len(lengths) == len(decisions(workspace)) == 9
    assert lengths == sorted(lengths, reverse=True)


def test_another_threshold_needs_no_model(kitchen, monkeypatch):
    monkeypatch.delattr(encoder, "load")
    kitchen.score("neural", model=MODEL, threshold=0.0, as_name="lenient")
    assert {row["label"] for row in decisions(kitchen, "lenient")} == {"entailment"}


@pytest.mark.parametrize("threshold", [None, 0.9999])
def test_it_decides_as_an_import_of_its_probabilities(kitchen, threshold):
    kitchen.score("neural", model=MODEL, threshold=threshold, as_name="own")
    chances = kitchen.sql(
        "select pair_id, p_entailment, p_neutral, p_contradiction from predictions where system = 'own'"
    )
    (dataset,) = kitchen.sql("select dataset from runs where system = 'own'")
    kitchen.import_run(list(chances), dataset["dataset"], as_name="theirs", threshold=threshold)
    query = "select label, score, confidence from predictions where system = $s order by position"
    assert kitchen.sql(query, {"s": "own"}) == kitchen.sql(query, {"s": "theirs"})


def test_a_folder_is_read_in_the_label_order_of_its_config(kitchen, folder_with):
    kitchen.score("neural", model=folder_with("contradiction", "entailment", "neutral"))
    assert labels_of(kitchen) == ["entailment", "neutral", "contradiction"]
    kitchen.score("neural", model=folder_with("ENTAILMENT", "CONTRADICTION", "NEUTRAL"))
    assert labels_of(kitchen) == ["contradiction", "neutral", "entailment"]


def test_unnamed_classes_need_labels(kitchen, folder_with):
    folder = folder_with("LABEL_0", "LABEL_1", "LABEL_2")
    with pytest.raises(ToolkitError, match="name all 3 in order with --labels"):
        kitchen.score("neural", model=folder)
    kitchen.score("neural", model=folder, labels="contradiction,entailment,neutral")
    assert labels_of(kitchen) == list(HYPOTHESES)


def test_a_folder_without_a_model_is_refused_and_the_run_is_kept(kitchen, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(ToolkitError, match="Cannot load the model"):
        kitchen.score("neural", model=tmp_path / "empty")
    assert labels_of(kitchen) == list(HYPOTHESES)


def test_accuracy_on_rte1_test(tmp_path):
    (row,) = Workspace(tmp_path / "rte.duckdb").build_db("rte1_test", systems="neural", model=MODEL)
    assert row["accuracy"] == pytest.approx(0.725, abs=0.005)
