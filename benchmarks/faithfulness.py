"""The labelled sets of answers on which `verify` is developed, as rows for `verify --file`."""

import json
import random
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.results import needs
from toolkit.result import Row


class AnswerSet(NamedTuple):
    """`most` bounds the answers, since a model is slow on a CPU."""

    title: str
    file: str
    most: int = 1000


SETS = {
    "summedits": AnswerSet("SummEdits", "answers/summedits.jsonl", 500),
    "begin": AnswerSet("BEGIN", "answers/begin.jsonl"),
    "wice": AnswerSet("WiCE", "answers/wice.jsonl"),
    "factcheck": AnswerSet("Factcheck-Bench", "answers/factcheck.jsonl", 400),
    "cnndm": AnswerSet("QAGS CNN/DM", "faithfulness/qags_cnndm_dev.jsonl"),
    "xsum": AnswerSet("QAGS XSum", "faithfulness/qags_xsum_dev.jsonl"),
    "assistant": AnswerSet("Everyday minimal pairs", "answers/assistant.jsonl"),
    "ragtruth_summaries": AnswerSet(
        "RAGTruth summaries", "faithfulness/ragtruth_summary_dev.jsonl", 240
    ),
    "ragtruth_qa": AnswerSet("RAGTruth QA", "faithfulness/ragtruth_qa_dev.jsonl", 200),
    "quintd": AnswerSet("Quintd", "answers/quintd.jsonl", 120),
}


def answers(name: str) -> list[Row]:
    """A seeded sample of a set."""
    with needs.public_file(SETS[name].file).open(encoding="utf-8") as lines:
        rows = [each for row in map(json.loads, lines) for each in _answers(row)]
    rows = [row | {"id": f"{name}-{number}"} for number, row in enumerate(rows)]
    random.Random(0).shuffle(rows)
    return rows[: SETS[name].most]


def _answers(row: Row) -> Iterator[Row]:
    if "responses" in row:
        yield from _ragtruth(row)
    else:
        yield _qags(row) if "summary_sentences" in row else row


def _qags(row: Row) -> Row:
    """A sentence is marked whole if most of its judges found it unsupported."""
    text, marked = "", []
    for each in row["summary_sentences"]:
        votes = [vote["response"] == "yes" for vote in each["responses"]]
        if sum(votes) < len(votes) / 2:
            marked.append((len(text), len(text) + len(each["sentence"])))
        text += each["sentence"] + "\n\n"
    return {"source": row["article"], "answer": text, "unsupported_spans": marked}


def _ragtruth(row: Row) -> Iterator[Row]:
    given = row["source"]
    if isinstance(given, dict):
        given = {"source": given["passages"], "question": given["question"]}
    for each in row["responses"]:
        marked = [(span["start"], span["end"]) for span in each["labels"]]
        own = given if isinstance(given, dict) else {"source": given}
        yield own | {"answer": each["response"], "unsupported_spans": marked}
