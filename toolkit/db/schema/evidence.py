"""The workings of the system `evidence`."""

from sqlalchemy import Boolean, Double, String

from toolkit.db.schema.declaring import column, run_and_pair, table, token

table(
    "supports",
    "a hypothesis node with its support in the text, while its batch is being scored",
    *run_and_pair(),
    token("node", "The hypothesis node"),
    token("text_node", "The text node that supports it best"),
    column("how", String, "The vertex condition, or the further rule, that relates them."),
    column("support", Double, "How well it is supported, from 0 to 1."),
    column("mass", Double, "How much it counts."),
)
table(
    "word_supports",
    "a hypothesis word with its support in the text, while its batch is being scored",
    *run_and_pair(),
    token("token", "The word"),
    column("lemma", String, "Its lemma."),
    column("kind", String, "name, number, noun, verb or modifier."),
    column("support", Double, "How well it is supported, from 0 to 1."),
    column("mass", Double, "How much it counts."),
)
table(
    "mentions",
    "a text node with one that refers to the same, while its batch is being scored",
    *run_and_pair(),
    token("node", "The node"),
    token("mention", "The other"),
)
table(
    "role_matches",
    "a hypothesis edge with what the text makes of it, while its batch is being scored",
    *run_and_pair(),
    token("head", "The head node"),
    token("dependent", "The dependent node"),
    column("label", String, "The relation."),
    column("status", String, "Such as kept, swapped or absent."),
    column("text_filler", String, "The words that have that role in the text."),
)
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
