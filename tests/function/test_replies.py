from types import SimpleNamespace

import pytest

from toolkit import Decision, read_reply


def response(text, ending="stop"):
    return {"choices": [{"message": {"content": text}, "finish_reason": ending}]}


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("It says so.\nAnswer: **Entailment**.", "entailment"),
        ("I cannot tell.", None),
        ("Answer: neutral or contradiction", None),
        ("1", None),
    ],
)
def test_a_reply_is_read_and_kept(text, label):
    client_object = SimpleNamespace(model_dump=lambda: response(text))
    for reply in (text, response(text), client_object):
        assert read_reply(reply) == Decision(label, rationale=text)


def test_a_reply_that_was_cut_off_is_no_verdict():
    text = "Answer: entailment, one might think, but"
    assert read_reply(response(text, "length")) == Decision(None, rationale=text)
