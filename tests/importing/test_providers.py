"""Each provider's way of saying that a reply was cut off, came in parts, or never came."""

import pytest

from tests.importing.given import IDS, NOT, SAID, C, E, N, json_lines, source
from toolkit.cli import main
from toolkit.errors import ToolkitError


def chat(*texts, ending="stop", **more):
    messages = ({"role": "assistant", "content": each} | more for each in texts)
    return {"choices": [{"message": each, "finish_reason": ending} for each in messages]}


def responses(*items, status="completed"):
    settings = {"temperature": 1.0, "top_p": 0.9, "text": {"format": {"label": E}}}
    return {"object": "response", "status": status, "output": list(items)} | settings


def said(*texts):
    return {"type": "message", "content": [{"type": "output_text", "text": x} for x in texts]}


def claude(*texts, ending="end_turn"):
    blocks = [{"type": "text", "text": each} for each in texts]
    return {"type": "message", "role": "assistant", "content": blocks, "stop_reason": ending}


def gemini(*texts, ending="STOP"):
    parts = [{"text": "Answer: entailment", "thought": True}, *({"text": x} for x in texts)]
    return {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": ending}]}


def bedrock(*texts, ending="end_turn"):
    message = {"role": "assistant", "content": [{"text": each} for each in texts]}
    return {"output": {"message": message}, "stopReason": ending}


CUT_OFF = [
    lambda x: {"response": chat(x, ending="length")},
    lambda x: {"response": chat(x, ending="content_filter")},
    lambda x: {"response": {"choices": [{"text": x, "finish_reason": "length"}]}},
    lambda x: {"response": responses(said(x), status="incomplete")},
    lambda x: {"response": claude(x, ending="max_tokens")},
    lambda x: {"response": gemini(x, ending="MAX_TOKENS")},
    lambda x: {"response": bedrock(x, ending="max_tokens")},
    lambda x: {"response": {"content": x, "response_metadata": {"finish_reason": "length"}}},
    lambda x: {"response": x, "done_reason": "length"},
    lambda x: {"output": x, "finish_reason": "length"},
    lambda x: {"generated_text": x, "details": {"finish_reason": "length"}},
    lambda x: chat(x, ending="model_length"),
    lambda x: responses(said(x), status="incomplete"),
    lambda x: claude(x, ending="model_context_window_exceeded"),
    lambda x: gemini(x, ending="MAX_TOKENS"),
]


@pytest.mark.parametrize("row", CUT_OFF)
def test_a_reply_that_was_cut_off_is_a_bad_row_unless_it_is_a_bare_label(read, row):
    rows = [row("Answer: entailment\nBut wait, the"), row(" Neutral.")]
    with pytest.raises(ToolkitError, match="row 1: the reply was cut off"):
        read(rows)
    cut, bare = read(rows, skip_bad=True)
    assert (cut.label, cut.rationale, bare.label) == (None, "Answer: entailment\nBut wait, the", N)


def test_the_status_of_a_test_case_is_no_cut(read):
    assert read([{"output": "Answer: neutral", "status": "failed"}])[0].label == N


def test_a_dotted_path_does_not_hide_the_cut(read):
    with pytest.raises(ToolkitError, match="finish_reason is length"):
        read([{"r": chat("Answer: yes", ending="length")}], label_column="r.choices.0.message.content")  # fmt: skip


@pytest.mark.parametrize("shape", [claude, gemini, bedrock, lambda *x: responses(said(*x))])
def test_text_blocks_are_joined_as_they_stand(read, shape):
    replies = [shape("This is not ", "entailment", "."), shape("Answer: contra", "diction")]
    assert [each.label for each in read([{"response": x} for x in replies])] == [NOT, C]


def test_several_choices_must_agree(read):
    replies = [
        chat("Answer: neutral", N),
        chat("Final answer: entailment", N, N),
        chat(N, "Hm, so."),
    ]
    assert [each.label for each in read(replies, skip_bad=True)] == [N, None, None]
    with pytest.raises(ToolkitError, match="choices disagree: entailment, neutral"):
        read([{"output": [E, N]}])


CALL = {"type": "function_call", "name": "judge", "arguments": '{"label": "contradiction"}'}


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        (responses({"type": "web_search_call", "action": {"query": E}}, said(N)), N),
        (responses(CALL, said(N)), N),
        (responses(said("Let me look."), {"type": "code_call", "text": E}, said(N)), N),
        (responses(CALL), C),
        (chat(None, tool_calls=[{"type": "function", "function": CALL}]), C),
        (chat("I will call the tool.", tool_calls=[{"function": CALL}]), C),
        (responses({"type": "reasoning", "content": [{"text": E}]}), None),
        (chat(None, refusal="No, I will not."), None),
        (chat("", reasoning_content=E), None),
        ({"object": "error", "message": "Answer: no"}, None),
    ],
)
def test_the_reply_is_the_text_or_else_a_tool_call(read, reply, label):
    rows = [{"response": reply}, {"response": chat(E)}]
    assert read(rows, skip_bad=True)[0].label == label


@pytest.mark.parametrize(("key", "reply"), [("key", "response"), ("recordId", "modelOutput")])
def test_other_providers_batches(matched, key, reply):
    rows = [{key: i, reply: gemini(label)} for i, label in zip(IDS, SAID, strict=True)]
    assert matched(rows[::-1], "named") == SAID


@pytest.mark.slow
def test_requests_that_failed_into_another_file(six, capsys):
    rows = [{"custom_id": i, "response": chat(x)} for i, x in zip(IDS, SAID, strict=True)][:4]
    path = source(json_lines(rows))
    with pytest.raises(ToolkitError, match=r"2 missing.*--count-missing counts them as unanswered"):
        six.import_run(path, "named", as_name="mine")
    with pytest.raises(ToolkitError, match="one of them"):
        six.import_run(path, "named", as_name="mine", partial=True, count_missing=True)
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["import-run", str(path), "--dataset", "named", "--as", "mine", "--count-missing"])
    assert "2 missing pairs as unanswered" in capsys.readouterr().err
    (row,) = six.eval("mine")
    assert (row["accuracy"], row["answered"], row["coverage"]) == (3 / 6, 4 / 6, 1)
