"""What a user without torch is told."""

import pytest

from toolkit.errors import ToolkitError
from toolkit.systems.neural import encoder


@pytest.fixture(autouse=True)
def _without_torch(monkeypatch):
    monkeypatch.setattr(encoder, "find_spec", lambda name: None)


def test_scoring_gives_the_install_command_and_leaves_no_run(workspace):
    with pytest.raises(ToolkitError, match=r"pip install '\.\[neural\]'"):
        workspace.score("neural")
    assert "neural" not in {row["system"] for row in workspace.eval()}


def test_judging_gives_the_install_command(judge):
    with pytest.raises(ToolkitError, match=r"pip install '\.\[neural\]'"):
        judge("A dog barks.", "An animal barks.", "neural")
