"""The ways in which `neural` is made faster leave its answers as they were."""

import pytest

from tests.neural.kitchen import HYPOTHESES, MODEL, PAIRS, decisions
from toolkit import ToolkitError, Workspace
from toolkit.systems.neural import encoder, speed

pytest.importorskip("torch")
pytest.importorskip("transformers")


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
