"""Plain documents, and what `search` reads."""

from sqlalchemy import BigInteger, Integer, String

from toolkit.db.schema.declaring import column, parse_id, table

table(
    "corpora",
    "a named set of documents",
    column("corpus", String, "Its name."),
    column("source", String, "The file or folder that it was read from."),
    column("data_hash", String, "A fingerprint of its documents."),
    column("parser_id", Integer, "The parser whose parses it is searched by."),
)
table(
    "sentences",
    "a sentence of a document",
    column("corpus", String, "The corpus's name."),
    column("document", String, "The document's id, or its path in the folder."),
    column("position", Integer, "The sentence's place in the document, from 1."),
    column("start_offset", Integer, "The characters before it in the document."),
    column("end_offset", Integer, "The characters up to its end."),
    column("text_id", Integer, "Its text."),
)
table(
    "passages",
    "a distinct text that search can find",
    column("collection", String, "The corpus or dataset that has it."),
    parse_id(),
    column("length", Integer, "Its content words."),
)
table(
    "postings",
    "a distinct lemma of a passage, or a triplet under its head",
    column("lemma", String, "The lemma, by which rows are sorted."),
    column("link", BigInteger, "A hash of the triplet's label and dependent; null for a lemma."),
    parse_id(),
    column("length", Integer, "The passage's content words."),
)
