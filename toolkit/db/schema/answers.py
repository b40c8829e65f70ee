"""What an answer has beyond a pair, and the evidence for a decision on it."""

from typing import Any

from sqlalchemy import ARRAY, Column, Double, Integer, String

from toolkit.db.schema.declaring import column, dataset_id, run_and_pair, table


def _span() -> list[Column[Any]]:
    return [
        column("start_offset", Integer, "The characters before it in the answer."),
        column("end_offset", Integer, "The characters up to its end."),
    ]


table(
    "answers",
    "a pair whose hypothesis is a generated answer, and whose text is its documents",
    dataset_id(),
    column("pair_id", String, "The pair's id."),
    column("question", String, "The question that it answers."),
    column("document_names", ARRAY(String), "The documents' names."),
    column("document_titles", ARRAY(String), "Their titles, or nulls."),
    column("document_starts", ARRAY(Integer), "The characters before each in the text."),
    column("document_ends", ARRAY(Integer), "The characters up to each one's end."),
    column("spans", String, "The spans that its file marks as unsupported, as JSON."),
    column("digest", String, "A fingerprint of its question and documents."),
)
table(
    "verifications",
    "an answer that a run has checked",
    *run_and_pair(),
    column("digest", String, "The answer's digest at that time."),
    column("passed_over", String, "The sentences that assert nothing, as JSON."),
)
table(
    "claims",
    "a sentence of a checked answer that asserts something",
    *run_and_pair(),
    *_span(),
    column("hypothesis", String, "The sentence as it was judged."),
    column("label", String, "The verdict; null if the system gave none."),
    column("score", Double, "Higher for better supported."),
    column("reason", String, "Why it is not supported."),
    column("quotes", String, "The lines of the documents that bear on it most, as JSON."),
    column("measures", String, "What the score weighs, as a JSON object."),
)
table(
    "claim_verdicts",
    "a system's verdict on a claim with one of its passages",
    *run_and_pair(),
    column("start_offset", Integer, "Where the claim starts."),
    column("text_id", Integer, "The passage."),
    column("hypothesis_id", Integer, "The claim as it was judged."),
    column("label", String, "The verdict; null if the system gave none."),
    column("score", Double, "Higher for more entailed."),
    column("rationale", String, "The system's own words."),
)
table(
    "unsupported_spans",
    "words of a claim that lack support",
    *run_and_pair(),
    *_span(),
    column("kind", String, "What is wrong with them."),
    column("reason", String, "That in plain words."),
)
