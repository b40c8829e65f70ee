"""Chat logs: each turn of the assistant, against what it had been given."""

import csv
import json
from pathlib import Path

import pytest

from toolkit import ToolkitError
from toolkit.readers import answers


def says(role, content, **fields):
    return {"role": role, "content": content, **fields}


def block(text, kind="text"):
    return {"type": kind, "text": text}


def read(content, **options):
    Path("log.dat").write_text(content if isinstance(content, str) else json.dumps(content))
    return answers.asked(None, None, Path("log.dat"), {}, options)[1]


def turns(content, **options):
    return [(a.question, a.text, [d.text for d in a.documents]) for a in read(content, **options)]


RULES, ASKING, REPLY = says("system", "Rules."), says("user", "Q?"), says("assistant", "A b.")
CALL, RESULT = (
    says("assistant", None, tool_calls=[{"id": "t"}]),
    says("tool", "Found.", tool_call_id="t"),
)
CHAT = [RULES, ASKING, CALL, RESULT, REPLY]
ANTHROPIC = [
    says("user", [block("Q?")]),
    says("assistant", [{"type": "tool_use", "id": "t", "input": {"q": "Guess."}}]),
    says("user", [{"type": "tool_result", "tool_use_id": "t", "content": [block("Found.")]}]),
    says("assistant", [{"type": "thinking", "thinking": "Guess."}, block("A "), block("b.")]),
]
ITEMS = [ASKING, {"type": "function_call", "arguments": "{}"}, {"type": "function_call_output", "output": "Found."}]  # fmt: skip
SPEAKERS = {"system": "Rules.", "human": "Q?", "observation": "Found.", "gpt": "A b."}


@pytest.mark.parametrize(
    "log",
    [
        CHAT,
        [CHAT],
        {"messages": CHAT},
        {"request": {"messages": CHAT}},
        {"conversations": [{"messages": CHAT}]},
        {"system": [block("Rules.")], "messages": ANTHROPIC},
        {"messages": CHAT, "text": "Rules. Q? Found. A b.", "answer": "The reference."},
        {"messages": CHAT[:-1], "response": {"choices": [{"message": REPLY}]}},
        {"messages": [*CHAT, says("tool", "Later.")], "response": "A b."},
        {"instructions": "Rules.", "input": ITEMS, "output": [says("assistant", [block("A b.", "output_text")])]},
        {"conversations": [{"from": who, "value": text} for who, text in SPEAKERS.items()]},
    ],
)  # fmt: skip
def test_the_usual_logs_read_alike(log):
    assert turns(log) == [("Q?", "A b.", ["Found.", "Rules."])]


def test_a_turn_sees_nothing_later_and_no_earlier_answer():
    later = [
        says("user", "R?"),
        says("assistant", "C d.", context=["", "New."]),
        says("tool", "Late."),
    ]
    first, second = read({"id": "c", "model": "m", "messages": CHAT + later})
    assert [(d.name, d.text) for d in first.documents] == [("t", "Found."), ("system", "Rules.")]
    assert [d.name for d in second.documents] == ["source 2", "t", "system"]
    assert (second.id, second.question, json.loads(second.meta)) == (
        "c:2",
        "R?",
        {"model": "m", "turn": 2},
    )


def test_documents_and_records_in_a_chat():
    attached = {"type": "document", "title": "T", "source": {"type": "text", "data": "Given."}}
    found = says("tool", '[{"id": "k", "text": "Found."}, {"sold": 4}]')
    (answer,) = read([says("user", [attached, block("Q?")]), found, REPLY])
    assert [(d.name, d.text, d.title) for d in answer.documents] == [
        ("source 1", "Given.", "T"),
        ("k", "Found.", None),
        ("source 3", '{"sold": 4}', None),
    ]


@pytest.mark.parametrize(
    ("answer", "source", "expected"),
    [
        ("messages.4.content", "messages", ["Found.", "Rules."]),
        ("messages.-2", None, ["Found.", "Rules."]),
        ("messages.4.content", "messages.1.content", ["Q?"]),
        (None, "messages.1.content", ["Q?", "Found.", "Rules."]),
        (None, "messages.4.content", ["Found.", "Rules."]),
    ],
)
def test_paths_into_a_chat(answer, source, expected):
    log = {"messages": [*CHAT, says("tool", "Late.")]}
    assert turns(log, answer_column=answer, source_column=source) == [("Q?", "A b.", expected)]


@pytest.mark.parametrize("source", ["messages.4", "messages.-2.content", "messages.5.content"])
def test_its_own_turn_or_a_later_one_is_no_source(source):
    log = {"messages": [*CHAT, says("tool", "Late.")]}
    with pytest.raises(ToolkitError, match="not its own source"):
        read(log, answer_column="messages.4.content", source_column=source)


def test_a_conversation_is_the_source_of_its_summary():
    log = {"source": [ASKING, REPLY], "summary": "C d."}
    assert turns(log) == [(None, "C d.", ["user: Q?\n\nassistant: A b."])]


def test_a_history_beside_an_answer_and_its_source_is_neither():
    assert turns({"history": CHAT, "answer": "C d.", "source": "E f."}) == [
        ("Q?", "C d.", ["E f."])
    ]


def test_rows_of_messages_are_parted_by_conversation():
    content = "session_id,role,content\na,system,Rules.\nb,user,R?\na,user,Q?\nb,assistant,C d.\na,assistant,A b.\n"
    assert turns(content) == [("Q?", "A b.", ["Rules."]), ("R?", "C d.", [])]


def test_a_chat_in_a_cell():
    with Path("log.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["messages"], [json.dumps(CHAT)]])
    assert turns(Path("log.csv").read_text()) == [("Q?", "A b.", ["Found.", "Rules."])]


def test_each_turn_has_its_own_label_and_named_context():
    log = [[ASKING, REPLY | {"supported": True, "seen": "E."}, ASKING, REPLY | {"unsupported_spans": [[0, 1]]}]]  # fmt: skip
    found = [
        (a.gold, a.spans, a.documents[0].text, a.meta) for a in read(log, source_column="seen")
    ]
    assert found == [
        ("entailment", None, "E.", '{"turn": 1}'),
        ("not_entailment", ((0, 1),), "E.", '{"turn": 2}'),
    ]


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ({"messages": CHAT * 2, "supported": False}, "stands for several turns"),
        ({"messages": [ASKING, says("critic", "No."), REPLY]}, "the role 'critic'"),
        ({"messages": [ASKING, {"content": "C d."}, REPLY]}, "the role None"),
        ({"messages": [ASKING]}, "the assistant says nothing"),
        ([{"chosen": CHAT, "rejected": CHAT}], "several chats in a row.*--answer-column"),
        ([says("user", [{"type": "document", "source": {"type": "base64"}}]), REPLY], "not text"),
    ],
)
def test_a_log_that_cannot_be_read_says_why(log, message):
    with pytest.raises(ToolkitError, match=message):
        read(log)
