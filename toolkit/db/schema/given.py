"""What the user gave. No command drops these rows unless asked to by name."""

from sqlalchemy import Double, Integer, String

from toolkit.db.schema.declaring import column, dataset_id, table

table(
    "datasets",
    "a named set of pairs",
    dataset_id(),
    column("name", String, "Its name."),
    column("source", String, "The file or built-in name that it was read from."),
    column("data_hash", String, "A fingerprint of its pairs."),
    column("parser_id", Integer, "The parser whose parses it is scored on."),
    column("features", String, "A fingerprint of the inputs of its pairs' features."),
)
table(
    "pairs",
    "a pair",
    column("pair_key", Integer, "The pair's number in the file; a dataset's are consecutive."),
    dataset_id(),
    column("position", Integer, "Its place in the source, from 1."),
    column("pair_id", String, "Its id in the source."),
    column("task", String, "Its application or other grouping."),
    column("text_id", Integer, "The text."),
    column("hypothesis_id", Integer, "The hypothesis."),
    column("gold", String, "Its label in the source."),
    column("meta", String, "The source's other fields, as a JSON object."),
)
table(
    "votes",
    "a label's share of the votes that a pair has in its source",
    dataset_id(),
    column("pair_id", String, "The pair's id."),
    column("label", String, "The label."),
    column("share", Double, "Its share, from 0 to 1."),
)
table(
    "annotations",
    "the user's correction of a pair's gold label, or note on it",
    dataset_id(),
    column("pair_key", Integer, "The pair; null while the dataset lacks these sentences."),
    column("text", String, "Its text."),
    column("hypothesis", String, "Its hypothesis."),
    column("gold", String, "The corrected label."),
    column("note", String, "The note."),
    column("spans", String, "In an answer, the spans that are marked as unsupported, as JSON."),
)
table(
    "withdrawals",
    "a label, note or list of spans that the user deleted or overwrote in an annotation",
    column("pair_key", Integer, "The pair."),
    column("digest", String, "A fingerprint of it."),
)
table(
    "rejected",
    "a bad row of a source, which was set aside",
    dataset_id(),
    column("line", Integer, "Its line or row in the source."),
    column("reason", String, "What is wrong with it."),
    column("content", String, "The row as it stood."),
)
table(
    "texts",
    "a distinct text or hypothesis",
    column("text_id", Integer, "The text's number."),
    column("text", String, "Its characters."),
)
table(
    "systems",
    "a system that the user named",
    column("name", String, "Its name."),
    column("kind", String, "The built-in system that it is a variant of, or function."),
    column("settings", String, "Its settings, as a JSON object."),
    column("model", String, "What training fitted, as the text of a model file."),
)
table(
    "slices",
    "a slice that the user saved",
    column("name", String, "Its name."),
    column("condition", String, "Its SQL condition; null if it is a list of ids."),
)
table(
    "slice_ids",
    "an id in a slice that was given as a list",
    column("slice", String, "The slice's name."),
    column("dataset", String, "The dataset's name."),
    column("pair_id", String, "The pair's id."),
    column("sentences", String, "While the dataset is removed, a fingerprint of the pair's."),
)
table(
    "user_words",
    "a word that you add to one of `word_lists`; the next build or score takes it up",
    column("list", String, "The list's name."),
    column("lemma", String, "The word's lemma."),
    schema=None,
)
table(
    "user_synonyms",
    "a synonym that you add, as --synonyms does; the next build or score takes it up",
    column("lemma", String, "A lemma; underscores join the words of a phrase."),
    column("synonym", String, "Another that means the same."),
    column("pos", String, "Their part of speech: n, v, a or r; null for any."),
    column("language", String, "Their language's code; null for English."),
    schema=None,
)
