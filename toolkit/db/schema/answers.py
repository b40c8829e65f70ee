"""Generated answers, and what `verify` made of them."""

from typing import Any

from sqlalchemy import ARRAY, Column, Double, Integer, String

from toolkit.db.schema.declaring import column, table


def _answer() -> list[Column[Any]]:
    return [
        column("dataset", String, "The name of the set of answers."),
        column("answer_id", String, "The answer's id."),
    ]


def _checked() -> list[Column[Any]]:
    return [column("system", String, "The system's name."), *_answer()]


def _span() -> list[Column[Any]]:
    return [
        column("start_offset", Integer, "The characters before it in the answer."),
        column("end_offset", Integer, "The characters up to its end."),
    ]


table(
    "given_answers",
    "a summary or an answer to check",
    *_answer(),
    column("position", Integer, "Its place in its file, from 1."),
    column("answer", String, "Its text, exactly as given."),
    column("source", String, "A fingerprint of its documents."),
    column("meta", String, "Its other fields, as a JSON object."),
)
table(
    "given_sources",
    "the documents that some answers rest on",
    column("dataset", String, "The name of the set of answers."),
    column("source", String, "Their fingerprint."),
    column("documents", ARRAY(String), "Their texts."),
)
table(
    "verifications",
    "an answer that a system has checked",
    *_checked(),
    column("base", String, "The system that a hybrid started from."),
    column("signature", String, "What the result depends on."),
)
table(
    "claims",
    "a sentence of a checked answer that asserts something",
    *_checked(),
    *_span(),
    column("hypothesis", String, "The sentence as it was judged."),
    column("label", String, "The verdict; null if the system gave no answer."),
    column("score", Double, "Higher for better supported."),
    column("passage", String, "The passage that bears on it most."),
    column("documents", ARRAY(String), "The documents that its sentences are from."),
    column("match_starts", ARRAY(Integer), "Where the passage's matching words start."),
    column("match_ends", ARRAY(Integer), "Where they end."),
    column("measures", String, "What the score weighs, as a JSON object."),
)
table(
    "claim_verdicts",
    "a system's verdict on a claim with one of its passages",
    *_checked(),
    column("start_offset", Integer, "Where the claim starts."),
    column("text_id", Integer, "The passage."),
    column("hypothesis_id", Integer, "The claim as it was judged."),
    column("label", String, "The verdict; null if the system gave no answer."),
    column("score", Double, "Higher for more entailed."),
    column("rationale", String, "The system's own words."),
)
table(
    "unsupported_spans",
    "words of a claim that lack support",
    *_checked(),
    *_span(),
    column("kind", String, "What is wrong with them."),
    column("reason", String, "That in plain words."),
)
