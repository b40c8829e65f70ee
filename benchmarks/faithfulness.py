"""QAGS and RAGTruth as answers to verify, and the figures of a system on them."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sklearn.metrics import roc_auc_score

from benchmarks.results import needs
from toolkit import Workspace
from toolkit.result import Row

FILES = {
    "cnndm": "faithfulness/qags_cnndm_dev.jsonl",
    "xsum": "faithfulness/qags_xsum_dev.jsonl",
    "summaries": "faithfulness/ragtruth_summary_dev.jsonl",
    "answers": "faithfulness/ragtruth_qa_dev.jsonl",
}
_CLAIMS = """
    select c.*, a.sources[1] as source, a.meta -> 'marked' as marked, a.meta ->> 'story' as story
    from claims as c inner join checked_answers as a using (system, dataset, answer_id)
    where system = $system and dataset = $dataset order by a.position, c.start_offset
"""
_MARKED = """
    select answer_id, meta -> 'marked' as marked from checked_answers
    where system = $system and dataset = $dataset
"""


def answers(name: str) -> Iterator[Row]:
    """Rows for `verify`. `marked` has the spans that people found unsupported."""
    with needs.public_file(FILES[name]).open(encoding="utf-8") as lines:
        for story, row in enumerate(map(json.loads, lines)):
            source = row.get("source") or row["article"]
            for text, marked in _ragtruth(row) if "responses" in row else [_qags(row)]:
                yield {"source": source, "answer": text, "marked": marked, "story": story}


def claims(workspace: Workspace, system: str, name: str) -> list[Row]:
    """Verify a set. A claim `is_true` unless a marked span overlaps it."""
    workspace.verify(file=list(answers(name)), name=name, system=system)
    rows = workspace.sql(_CLAIMS, {"system": system, "dataset": name})
    return [
        row
        | {"measures": json.loads(row["measures"])}
        | {"is_true": not _characters(json.loads(row["marked"] or "[]")) & _characters([_at(row)])}
        for row in rows
    ]


def auc(rows: Sequence[Row], scores: Sequence[float]) -> float:
    return float(roc_auc_score([row["is_true"] for row in rows], scores))


def shared_bigrams(row: Row) -> float:
    """The baseline: the share of a claim's word bigrams that its source has."""
    own, theirs = (
        list(pairwise(re.findall(r"\w+", row[side].lower()))) for side in ("claim", "source")
    )
    held = set(theirs)
    return sum(each in held for each in own) / max(len(own), 1)


def span_f1(workspace: Workspace, system: str, name: str, rows: Sequence[Row]) -> float:
    """Over the characters of all answers together."""
    gold = {
        (row["answer_id"], place)
        for row in workspace.sql(_MARKED, {"system": system, "dataset": name})
        for place in _characters(json.loads(row["marked"] or "[]"))
    }
    found = {
        (row["answer_id"], place)
        for row in rows
        for place in _characters([_at(span) for span in row["spans"]])
    }
    return 2 * len(gold & found) / (len(gold) + len(found))


def _qags(row: Row) -> tuple[str, list[tuple[int, int]]]:
    text, marked = "", []
    for each in row["summary_sentences"]:
        votes = [vote["response"] == "yes" for vote in each["responses"]]
        if sum(votes) < len(votes) / 2:
            marked.append((len(text), len(text) + len(each["sentence"])))
        text += each["sentence"] + "\n\n"
    return text, marked


def _ragtruth(row: Row) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    for each in row["responses"]:
        yield each["response"], [(span["start"], span["end"]) for span in each["labels"]]


def _at(row: Row) -> tuple[int, int]:
    return row["start_offset"], row["end_offset"]


def _characters(spans: Sequence[Sequence[int]]) -> set[int]:
    return {place for start, end in spans for place in range(start, end)}
