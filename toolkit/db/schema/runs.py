"""Decisions and their evidence."""

from typing import Any

from sqlalchemy import Boolean, Column, Double, Integer, Numeric, String

from toolkit.db.schema.declaring import (
    column,
    cost_and_weight,
    dataset_id,
    run_and_pair,
    table,
    token,
)


def _class_probabilities() -> list[Column[Any]]:
    return [
        *(
            column(f"p_{label}", Double, f"The probability of {label}, where the system gives one.")
            for label in ("entailment", "neutral", "contradiction")
        ),
        column("truncated", Boolean, "Whether the pair was cut to fit a neural model."),
    ]


table(
    "runs",
    "a system applied to a dataset",
    column("run_id", Integer, "The run's number."),
    column("system", String, "The system's name."),
    dataset_id(),
    column("kind", String, "The built-in system that does the scoring, function or imported."),
    column("settings", String, "Its settings, as a JSON object."),
    column("signature", String, "What produced it; null while it waits to be scored again."),
    column("inputs", String, "A fingerprint of what the user gave that it depends on."),
    column("fingerprint", String, "A fingerprint of all that it depends on but the pairs."),
    column("outdated_by", String, "inputs or rules, if those have changed since; else null."),
    column("traits", String, "What its system says of itself, as a JSON object."),
)
table(
    "predictions",
    "a run's decision on a pair",
    *run_and_pair(),
    column("label", String, "The decision; null if the system gave no verdict."),
    column("score", Double, "Higher for more entailed."),
    column("confidence", Double, "How sure the system is of its decision."),
    column("basis", String, "What the score rests on."),
    *_class_probabilities(),
    column("rationale", String, "The system's own words."),
)
table(
    "matches",
    "a hypothesis triplet with its best match in the text",
    *run_and_pair(),
    column("position", Integer, "The triplet's place in the hypothesis."),
    column("text_position", Integer, "Its match's place in the text, if it has one."),
    column("match_score", Numeric(3, 2), "What the match counts for."),
    column("is_exact", Boolean, "Whether both words are the text's own."),
)
table(
    "lemma_matches",
    "a content word of a hypothesis that has no triplet, with its match in the text",
    *run_and_pair(),
    column("position", Integer, "The word's place among those of the hypothesis."),
    column("lemma", String, "Its lemma."),
    column("text_lemma", String, "The text's lemma that is the same or a synonym, if any."),
)
table(
    "word_matches",
    "a content word of a hypothesis with its match in the text",
    *run_and_pair(),
    token("position", "The word"),
    column("word", String, "Its lemma."),
    column("text_word", String, "The text's word with the same stem."),
    column("weight", Double, "What it adds to the score if it is found."),
)
table(
    "alignments",
    "a hypothesis node with the text node that it is mapped to",
    *run_and_pair(),
    token("node", "The hypothesis node"),
    token("text_node", "The text node, if any"),
    column("relation", String, "The vertex condition that holds."),
    *cost_and_weight(),
)
table(
    "edge_matches",
    "a hypothesis edge with the path that stands for it in the text",
    *run_and_pair(),
    token("head", "The head node"),
    token("dependent", "The dependent node"),
    column("label", String, "The relation."),
    column("condition", String, "The path condition that holds."),
    column("text_label", String, "The text edge's relation, where the path is one edge."),
    column("distance", Integer, "The path's length."),
    *cost_and_weight(),
)
table(
    "checks",
    "a check that rejected a pair",
    *run_and_pair(),
    column("name", String, "The check."),
    column("hypothesis_words", String, "The words in the hypothesis that fired it."),
    column("text_words", String, "The words in the text."),
)
table("seen", "a pair that the run's system was trained on", *run_and_pair())
table(
    "contributions",
    "what a feature adds to a pair's log odds",
    *run_and_pair(),
    column("outcome", String, "What they are the log odds of: entailment or contradiction."),
    column("feature", String, "The feature's name."),
    column("reason", String, "The feature in plain words."),
    column("words", String, "The words that gave rise to it."),
    column("value", Double, "Its value."),
    column("weight", Double, "Its weight; null for a veto."),
    column("contribution", Double, "What it adds."),
    column("is_veto", Boolean, "Whether it is a veto."),
)
table(
    "edits",
    "a step on the way from a text to its hypothesis",
    *run_and_pair(),
    column("position", Integer, "Its place among the pair's edits, from 1."),
    column("edit", String, "What is done."),
    column("text_words", String, "The words that go."),
    column("hypothesis_words", String, "The words that come."),
    column("relation", String, "What the result is to the original."),
    column("polarity", String, "The polarity at its place."),
    column("is_safe", Boolean, "Whether it keeps the truth; null if that is not known."),
    column("reason", String, "The edit in plain words."),
)
table(
    "overrulings",
    "a verdict of a model that structure has overruled",
    *run_and_pair(),
    column("model_label", String, "The model's verdict."),
    column("kind", String, "The kind of finding that overruled it."),
    column("reason", String, "That finding in plain words."),
)
table(
    "verdicts",
    "what a costly system, such as a model or a function, made of a text and a hypothesis",
    column("author", String, "The model with its version, or the name that a function is kept as."),
    column("text_id", Integer, "The text."),
    column("hypothesis_id", Integer, "The hypothesis."),
    *_class_probabilities(),
    column("p_not_entailment", Double, "The probability of not_entailment, if that is a class."),
    column("label", String, "The spelling of the label, where one was given."),
    column("rationale", String, "The system's own words."),
    column("hub_commit", String, "The commit of a model from the hub, where it is known."),
    column("is_widened", Boolean, "Whether it was computed in float32, since bfloat16 failed."),
)
table(
    "sealed_verdicts",
    "a verdict of a costly system whose sentences were removed, kept for their return",
    column("author", String, "As in verdicts."),
    column("hub_commit", String, "As in verdicts."),
    column("pair_hash", String, "A hash of the text and the hypothesis."),
    column("content", String, "The verdict, masked so that only those sentences can read it."),
)
