"""Parses, and what rules derive from them."""

from typing import Any

from sqlalchemy import ARRAY, Boolean, Column, Double, Integer, String

from toolkit.db.schema.declaring import column, parse_id, table, token


def _token_columns() -> list[Column[Any]]:
    return [
        parse_id(),
        column("token", Integer, "Its number in the text, from 1."),
        column("sentence", Integer, "Its sentence's number in the text, from 1."),
        column("form", String, "The word as written."),
        column("lemma", String, "Its lemma."),
        column("pos", String, "Its universal part of speech."),
        column("tag", String, "Its fine-grained part of speech."),
        column("dep", String, "The label of the link from its head."),
        token("head", "Its head; null for a sentence's root"),
        column("entity", String, "The type of the named entity that it is part of."),
        token("entity_start", "Where that entity starts"),
    ]


table(
    "parsers",
    "one exact version of a parser",
    column("parser_id", Integer, "The parser's number."),
    column("signature", String, "Its name, version and fingerprint."),
    column("source", String, "The name or folder to load it from."),
    column("scheme", String, "Its dependency label scheme: clear, tiger or ud."),
    column("has_vectors", Boolean, "Whether it comes with word vectors."),
    column("language", String, "Its language's code."),
)
table(
    "parses",
    "a text that a parser has parsed",
    parse_id(),
    column("parser_id", Integer, "The parser."),
    column("text_id", Integer, "The text."),
)
table(
    "tokens",
    "a token, as the parser gave it",
    *_token_columns(),
    column(
        "morph", String, "Its morphological features; null in the scheme clear, and only there."
    ),
    column("start_offset", Integer, "The characters before it in the stored text."),
    column("end_offset", Integer, "The characters up to its end."),
)
table(
    "trees",
    "a token of another label scheme, converted to ClearNLP's",
    *_token_columns(),
    column("is_copula", Boolean, "Whether it can link a subject to a predicate."),
)
table(
    "derived",
    "a layer of rules that has been applied to a parse",
    parse_id(),
    column("layer", String, "The layer's name."),
    column("fingerprint", String, "A fingerprint of the rules and word lists that were applied."),
)
table(
    "words",
    "a token, in a tree whose copulas are bypassed",
    parse_id(),
    token("token", "The word"),
    column("lemma", String, "Its lemma in lower case; a verb's includes its particle."),
    column("pos", String, "Its WordNet part of speech: n, v, a, r or null."),
    column("tag", String, "Its fine-grained part of speech."),
    column("dep", String, "The label of the link from its head."),
    token("head", "Its head"),
    column("is_content", Boolean, "Whether it may stand in a triplet."),
    column("is_passive", Boolean, "Whether it is a verb in the passive voice."),
    token("antecedent", "The noun that it stands for, if it is a relative pronoun"),
)
table(
    "links",
    "a deep grammatical relation between two words",
    parse_id(),
    column("label", String, "The relation."),
    token("head", "The head"),
    token("dependent", "The dependent"),
    column("rule", String, "The rule that found it."),
)
table(
    "terms",
    "a lemma or label with its number, which containment compares faster than a string",
    column("term_id", Integer, "Its number."),
    column("term", String, "The lemma or label."),
)
table(
    "triplets",
    "a distinct (label, head, dependent) of a parsed text",
    parse_id(),
    column("label", String, "The relation."),
    column("head", String, "The head's lemma."),
    column("dependent", String, "The dependent's lemma."),
    column("head_pos", String, "The head's WordNet part of speech."),
    column("dependent_pos", String, "The dependent's WordNet part of speech."),
    column("rule", String, "The rule that found it."),
    column("position", Integer, "Its place among the text's triplets, from 1."),
    column("label_id", Integer, "The relation's number among the terms."),
    column("head_id", Integer, "The head's."),
    column("dependent_id", Integer, "The dependent's."),
)
table(
    "members",
    "a content word in a node of a graph",
    parse_id(),
    token("token", "The word"),
    token("node", "The node's head"),
    column("collocation", String, "The WordNet collocation that the word is part of."),
)
table(
    "nodes",
    "a node of a graph: a word, name, number or collocation",
    parse_id(),
    token("node", "Its head"),
    column("sentence", Integer, "Its sentence's number."),
    column("phrase", String, "Its words as written."),
    column("lemma", String, "Its lemma; underscores join its words."),
    column("stem", String, "That lemma's stem."),
    column("head_lemma", String, "Its head's lemma."),
    column("parts", ARRAY(String), "The lemmas of its content words."),
    column("pos", String, "Its WordNet part of speech."),
    column("entity", String, "Its named-entity type."),
    column("class", String, "The part of speech or entity type by which it is weighted."),
    column("value", Double, "What it amounts to, if it is a number."),
    column("bound", String, "over, under or about, if it is a number given so."),
    column("is_predicate", Boolean, "Whether it is a verb, or stands in for a copula."),
    column("negator", String, "The word that negates it."),
    column("non_factive", String, "The word under which it is not asserted."),
    token("superlative", "Its superlative modifier"),
)
table(
    "edges",
    "an edge of a graph",
    parse_id(),
    token("head", "The head node"),
    token("dependent", "The dependent node"),
    column("label", String, "The relation."),
    column("role", String, "The semantic role that it stands for."),
)
table(
    "scopes",
    "a token in the reach of an operator that reverses or flattens its polarity",
    parse_id(),
    token("token", "The token"),
    token("operator_token", "The operator's first word"),
    column("phrase", String, "The operator."),
    column("list", String, "Its word list."),
    column("reach", String, "How it reaches: phrase, clause, predicate, complement or whole."),
    column("effect", String, "down or flat."),
    column("is_negative", Boolean, "Whether the operator is a kind of negation."),
    column("is_root", Boolean, "Whether the token is the topmost in that reach."),
)
