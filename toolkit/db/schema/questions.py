"""Pairs that were made from others, in order to question a system."""

from sqlalchemy import ARRAY, BigInteger, Double, Integer, String

from toolkit.db.schema.declaring import column, table, token

table(
    "rewrites",
    "a pair that `probe` wrote, with the pair that it was made from",
    column("pair_key", Integer, "The rewrite."),
    column("parent_dataset", String, "The name of its parent's dataset."),
    column("parent_pair_id", String, "Its parent's id."),
    column("parent_sentences", String, "A fingerprint of its parent's sentences."),
    column("parent_gold", String, "Its parent's label, from which its own was derived."),
    column("kind", String, "The kind of rewrite."),
    column("family", String, "What that kind does to a label."),
    column("seed", BigInteger, "The seed that picked it."),
)
table(
    "what_ifs",
    "a system's verdict on a pair as `why` edited it, or on the pair as it is",
    column("system", String, "The system's name."),
    column("fingerprint", String, "The fingerprint that a run of that system would have."),
    column("parser_id", Integer, "The parser whose tokens are meant."),
    column("pair_key", Integer, "The pair."),
    column("side", String, "The side that was edited; null for the pair as it is."),
    column("edit", String, "deletion, or the kind of swap."),
    column("tokens", ARRAY(Integer), "The words that were deleted or swapped, by number."),
    token("head", "The topmost of them"),
    column("words", String, "Those words as written."),
    column("replacement", String, "What took their place, in a swap."),
    column("text_id", Integer, "The text, as edited."),
    column("hypothesis_id", Integer, "The hypothesis, as edited."),
    column("label", String, "The verdict; null if the system gave no answer."),
    column("score", Double, "Higher for more entailed."),
    column("support", Double, "Higher the more the system leans to its verdict on the pair."),
)
