"""What is found out about pairs, whichever systems are scored."""

from sqlalchemy import Double, Integer, String

from toolkit.db.schema.declaring import column, table

table(
    "measures",
    "a pair's lengths and word overlap",
    column("pair_key", Integer, "The pair."),
    column("text_length", Integer, "The text's words."),
    column("hypothesis_length", Integer, "The hypothesis's words."),
    column("overlap", Double, "The share of the hypothesis's words that the text has."),
)
table(
    "phenomena",
    "a linguistic phenomenon in a pair",
    column("pair_key", Integer, "The pair."),
    column("name", String, "The phenomenon."),
)
table(
    "slice_members",
    "a pair that a saved slice now holds",
    column("slice", String, "The slice's name."),
    column("pair_key", Integer, "The pair."),
)
