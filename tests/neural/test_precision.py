"""The ways in which `neural` is made faster leave its answers as they were."""

import copy

import pytest

from tests.neural.kitchen import HYPOTHESES, MODEL, PAIRS, decisions
from toolkit import ToolkitError, Workspace
from toolkit.systems.neural import encoder, speed

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@pytest.fixture
def exact(tmp_path):
    workspace = Workspace(tmp_path / "kitchen.duckdb")
    workspace.build_db(PAIRS, name="kitchen", systems="neural", model=MODEL, precision="float32")
    return workspace


def test_bfloat16_is_close_to_float32_and_stored_apart(exact):
    exact.score("neural", as_name="quick", model=MODEL, precision="bfloat16")
    rows = decisions(exact, "quick")
    scores = [row["score"] for row in decisions(exact)]
    assert [row["label"] for row in rows] == list(HYPOTHESES)
    assert scores != [row["score"] for row in rows] == pytest.approx(scores, abs=0.01)
    signatures = {row["system"]: row["signature"] for row in exact.sql("from runs")}
    assert [name for name, each in signatures.items() if "bfloat16" in each] == ["quick"]


def test_auto_takes_the_machines_precision(tmp_path, monkeypatch):
    monkeypatch.setattr(speed, "native_precision", lambda: speed.BFLOAT16)
    workspace = Workspace(tmp_path / "new.duckdb")
    workspace.build_db(PAIRS, name="kitchen", systems="neural", model=MODEL)
    assert "+bfloat16" in workspace.sql("from runs")[0]["signature"]


def test_auto_keeps_to_the_stored_answers_on_any_machine(exact, monkeypatch):
    monkeypatch.setattr(speed, "native_precision", lambda: speed.BFLOAT16)
    monkeypatch.setattr(encoder, "load", lambda *_: pytest.fail("The model was asked again."))
    exact.score("neural", as_name="again", model=MODEL, precision="auto")
    assert [r["score"] for r in decisions(exact, "again")] == [r["score"] for r in decisions(exact)]


def test_an_unknown_precision_is_refused(exact):
    with pytest.raises(ToolkitError, match="auto, float32, bfloat16"):
        exact.score("neural", model=MODEL, precision="int8")


def test_hybrid_starts_from_neural_unless_told(exact, monkeypatch):
    monkeypatch.setattr(encoder, "load", lambda *_: pytest.fail("The model was asked again."))
    exact.score("hybrid")
    assert [row["label"] for row in decisions(exact, "hybrid")] == list(HYPOTHESES)


@pytest.mark.parametrize("length", [3, 8, 9, 16, 17, 40])
def test_narrowing_debertas_positions_changes_no_logit(length):
    torch.manual_seed(0)
    config = transformers.DebertaV2Config(
        **{"vocab_size": 50, "hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2},
        **{"num_attention_heads": 2, "pooler_hidden_size": 16, "initializer_range": 0.5},
        **{"relative_attention": True, "position_buckets": 16, "pos_att_type": ["p2c", "c2p"]},
        max_position_embeddings=64,
    )
    plain = transformers.DebertaV2ForSequenceClassification(config).eval()
    narrowed = speed.prepared(copy.deepcopy(plain), speed.FLOAT32).cpu()
    tokens = torch.randint(50, (2, length))
    assert torch.allclose(narrowed(tokens).logits, plain(tokens).logits, atol=1e-5)
    assert narrowed.deberta.encoder.layer[0].attention.self.pos_ebd_size == min(16, length)
