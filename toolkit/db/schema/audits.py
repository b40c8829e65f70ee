"""What audits found. A check is known by its dataset, system and kind."""

from typing import Any

from sqlalchemy import BigInteger, Column, Double, Integer, String

from toolkit.db.schema.declaring import column, dataset_id, table


def _check() -> list[Column[Any]]:
    return [
        dataset_id(),
        column("run_id", Integer, "The run that was checked, where there is exactly one."),
        column("system", String, "The system or group; null for a check of the data."),
        column("kind", String, "The kind of check."),
    ]


table(
    "audit_checks",
    "a kind of check, as an audit made it",
    *_check(),
    column("place", Integer, "Its place among the kinds."),
    column("question", String, "What it looks for."),
    column("outcome", String, "found, in order or not checked."),
    column("note", String, "Why it was not checked, or what else there is to know."),
)
table(
    "audit_inputs",
    "something that a check's outcome rests on",
    *_check(),
    column("part", String, "pairs, labels, notes, system or group."),
    column("input_dataset", String, "The name of the dataset that has that part."),
    column("input_system", String, "The name of the system or group; else empty."),
    column("stamp", String, "A fingerprint of that part when it was checked."),
)
table(
    "findings",
    "a fault that a check found",
    *_check(),
    column("finding_id", String, "A fingerprint of the check and of what the fault is about."),
    column("finding", String, "What is wrong."),
    column("advice", String, "What to do about it."),
    column("n", BigInteger, "Its pairs."),
    column("effect", Double, "The share of the pairs that it accounts for."),
    column("p_adjusted", Double, "Its p-value, corrected over the whole audit."),
)
table(
    "finding_pairs",
    "a pair of a finding",
    *_check(),
    column("finding_id", String, "The finding."),
    column("place", Integer, "Its place among the finding's pairs, from 1."),
    column("pair_id", String, "The pair's id."),
    column("label", String, "The verdict that the finding is about."),
    column("other_dataset", String, "The dataset of its counterpart."),
    column("other_pair_id", String, "The counterpart's id."),
    column("other_gold", String, "The label of a counterpart that is in no dataset."),
    column("other_text", String, "Its text."),
    column("other_hypothesis", String, "Its hypothesis."),
)
