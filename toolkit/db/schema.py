"""The stored tables. Users read the views in `sql/views/`; these may change with a migration.

There are no keys or indexes: in DuckDB they slow bulk inserts severalfold and block most
`alter` statements. `sql/integrity/` checks what they would have enforced.
"""

from typing import Any

from sqlalchemy import (
    ARRAY,
    Boolean,
    Column,
    Double,
    Float,
    Integer,
    MetaData,
    Numeric,
    String,
    Table,
)
from sqlalchemy.types import TypeEngine

STORE = "_store"
metadata = MetaData()


def _table(name: str, row: str, *columns: Column[Any], schema: str | None = STORE) -> Table:
    return Table(name, metadata, *columns, schema=schema, info={"row": row})


def _column(name: str, kind: type[TypeEngine[Any]] | TypeEngine[Any], doc: str) -> Column[Any]:
    return Column(name, kind, doc=doc)


def _dataset_id() -> Column[int]:
    return _column("dataset_id", Integer, "The dataset.")


def _parse_id() -> Column[int]:
    return _column("parse_id", Integer, "The parsed text.")


def _run_and_pair() -> tuple[Column[int], Column[int]]:
    return _column("run_id", Integer, "The run."), _column("pair_key", Integer, "The pair.")


def _cost_and_weight() -> tuple[Column[float], Column[float]]:
    cost = _column("cost", Double, "The substitution's cost.")
    return cost, _column("weight", Double, "Its share of the mapping's cost.")


def _token(name: str, doc: str) -> Column[int]:
    return _column(name, Integer, f"{doc}, as a token's number.")


# What the user gave. No command drops these rows unless asked to by name.

_table(
    "datasets",
    "a named set of pairs",
    _dataset_id(),
    _column("name", String, "Its name."),
    _column("source", String, "The file or built-in name that it was read from."),
    _column("data_hash", String, "A fingerprint of its pairs."),
    _column("parser_id", Integer, "The parser whose parses it is scored on."),
)
_table(
    "pairs",
    "a pair",
    _column("pair_key", Integer, "The pair's number in the file; a dataset's are consecutive."),
    _dataset_id(),
    _column("position", Integer, "Its place in the source, from 1."),
    _column("pair_id", String, "Its id in the source."),
    _column("task", String, "Its application or other grouping."),
    _column("text_id", Integer, "The text."),
    _column("hypothesis_id", Integer, "The hypothesis."),
    _column("gold", String, "Its label in the source."),
    _column("meta", String, "The source's other fields, as a JSON object."),
)
_table(
    "texts",
    "a distinct text or hypothesis",
    _column("text_id", Integer, "The text's number."),
    _column("text", String, "Its characters."),
)
_table(
    "systems",
    "a system that the user named",
    _column("name", String, "Its name."),
    _column("kind", String, "The built-in system that it is a variant of."),
    _column("settings", String, "Its settings, as a JSON object."),
    _column("model", String, "What training fitted, as the text of a model file."),
)
_table(
    "user_words",
    "a word that you add to one of `word_lists`; the next build or score takes it up",
    _column("list", String, "The list's name."),
    _column("lemma", String, "The word's lemma."),
    schema=None,
)

# Parses, and what rules derive from them.

_table(
    "parsers",
    "one exact version of a parser",
    _column("parser_id", Integer, "The parser's number."),
    _column("signature", String, "Its name, version and fingerprint."),
    _column("source", String, "The name or folder to load it from."),
    _column("scheme", String, "Its dependency label scheme: a folder of sql/triplets."),
    _column("has_vectors", Boolean, "Whether it comes with word vectors."),
)
_table(
    "parses",
    "a text that a parser has parsed",
    _parse_id(),
    _column("parser_id", Integer, "The parser."),
    _column("text_id", Integer, "The text."),
)
_table(
    "tokens",
    "a token, as the parser gave it",
    _parse_id(),
    _column("token", Integer, "Its number in the text, from 1."),
    _column("sentence", Integer, "Its sentence's number in the text, from 1."),
    _column("form", String, "The word as written."),
    _column("lemma", String, "Its lemma."),
    _column("pos", String, "Its universal part of speech."),
    _column("tag", String, "Its fine-grained part of speech."),
    _column("dep", String, "The label of the link from its head."),
    _token("head", "Its head; null for a sentence's root"),
    _column("entity", String, "The type of the named entity that it is part of."),
    _token("entity_start", "Where that entity starts"),
)
_table(
    "derived",
    "a layer of rules that has been applied to a parse",
    _parse_id(),
    _column("layer", String, "The layer's name."),
    _column("fingerprint", String, "A fingerprint of the rules and word lists that were applied."),
)
_table(
    "words",
    "a token, in a tree whose copulas are bypassed",
    _parse_id(),
    _token("token", "The word"),
    _column("lemma", String, "Its lemma in lower case; a verb's includes its particle."),
    _column("pos", String, "Its WordNet part of speech: n, v, a, r or null."),
    _column("tag", String, "Its fine-grained part of speech."),
    _column("dep", String, "The label of the link from its head."),
    _token("head", "Its head"),
    _column("is_content", Boolean, "Whether it may stand in a triplet."),
    _column("is_passive", Boolean, "Whether it is a verb in the passive voice."),
    _token("antecedent", "The noun that it stands for, if it is a relative pronoun"),
)
_table(
    "links",
    "a deep grammatical relation between two words",
    _parse_id(),
    _column("label", String, "The relation."),
    _token("head", "The head"),
    _token("dependent", "The dependent"),
    _column("rule", String, "The rule that found it."),
)
_table(
    "triplets",
    "a distinct (label, head, dependent) of a parsed text",
    _parse_id(),
    _column("label", String, "The relation."),
    _column("head", String, "The head's lemma."),
    _column("dependent", String, "The dependent's lemma."),
    _column("head_pos", String, "The head's WordNet part of speech."),
    _column("dependent_pos", String, "The dependent's WordNet part of speech."),
    _column("rule", String, "The rule that found it."),
    _column("position", Integer, "Its place among the text's triplets, from 1."),
)
_table(
    "members",
    "a content word in a node of a graph",
    _parse_id(),
    _token("token", "The word"),
    _token("node", "The node's head"),
    _column("collocation", String, "The WordNet collocation that the word is part of."),
)
_table(
    "nodes",
    "a node of a graph: a word, name, number or collocation",
    _parse_id(),
    _token("node", "Its head"),
    _column("sentence", Integer, "Its sentence's number."),
    _column("phrase", String, "Its words as written."),
    _column("lemma", String, "Its lemma; underscores join its words."),
    _column("stem", String, "That lemma's stem."),
    _column("head_lemma", String, "Its head's lemma."),
    _column("parts", ARRAY(String), "The lemmas of its content words."),
    _column("pos", String, "Its WordNet part of speech."),
    _column("entity", String, "Its named-entity type."),
    _column("class", String, "The part of speech or entity type by which it is weighted."),
    _column("value", Double, "What it amounts to, if it is a number."),
    _column("bound", String, "over, under or about, if it is a number given so."),
    _column("is_predicate", Boolean, "Whether it is a verb, or stands in for a copula."),
    _column("negator", String, "The word that negates it."),
    _column("non_factive", String, "The word under which it is not asserted."),
    _token("superlative", "Its superlative modifier"),
)
_table(
    "edges",
    "an edge of a graph",
    _parse_id(),
    _token("head", "The head node"),
    _token("dependent", "The dependent node"),
    _column("label", String, "The relation."),
    _column("role", String, "The semantic role that it stands for."),
)

# The lexicon.

_table(
    "synsets",
    "a WordNet synset",
    _column("synset_id", Integer, "Its part of speech (1 n, 2 v, 3 a, 4 r), then its offset."),
    _column("name", String, "Its name in NLTK, such as dog.n.01."),
    _column("pos", String, "Its part of speech."),
    _column("category", String, "Its lexicographer file, such as noun.animal."),
    _column("gloss", String, "Its definition."),
    _column("examples", String, "Its example sentences, one to a line."),
    _column("information", Double, "Its information content, for nouns and verbs."),
)
_table(
    "senses",
    "a sense of a word",
    _column("lemma", String, "The word, in lower case."),
    _column("pos", String, "Its part of speech."),
    _column("rank", Integer, "1 for its commonest sense."),
    _column("synset_id", Integer, "The synset."),
)
_table(
    "pointers",
    "a WordNet relation between two synsets, or between one word of each",
    _column("relation", String, "What the target is to the source, such as hypernym."),
    _column("synset_id", Integer, "The source synset."),
    _column("lemma", String, "The source word; null when the whole synset is meant."),
    _column("target_id", Integer, "The target synset."),
    _column("target_lemma", String, "The target word; null when the whole synset is meant."),
)
_table(
    "ancestors",
    "a noun or verb synset with itself or a synset above it",
    _column("synset_id", Integer, "The synset."),
    _column("ancestor_id", Integer, "The synset that it is a kind or an instance of."),
    _column("distance", Integer, "The fewest steps between them."),
)
_table(
    "synonyms",
    "two words that share a synset, in both orders",
    _column("lemma", String, "A word."),
    _column("synonym", String, "Another."),
    _column("pos", String, "Their part of speech."),
    _column("rank", Integer, "The least n such that the top n senses of both share a synset."),
)
_table(
    "antonyms",
    "two words of opposite meaning, in both orders",
    _column("lemma", String, "A word."),
    _column("antonym", String, "Its opposite."),
    _column("pos", String, "Their part of speech."),
    _column("is_direct", Boolean, "False where it is reached through a similar adjective."),
    _column("rank", Integer, "The least n such that it holds among the top n senses of both."),
)
_table(
    "frequencies",
    "a stem in WordNet's glosses and examples",
    _column("stem", String, "The stem."),
    _column("idf", Double, "Its inverse document frequency, where a synset is a document."),
)
_table(
    "stems",
    "a lemma of the stored texts",
    _column("lemma", String, "The lemma."),
    _column("stem", String, "Its stem."),
)
_table(
    "vectors",
    "a lemma of the stored texts in a vector space",
    _column("space", String, "An LSA space's name, or a parser's signature."),
    _column("lemma", String, "The lemma."),
    _column("vector", ARRAY(Float), "Its unit vector; null if the space lacks it."),
)
_table(
    "verb_relations",
    "a relation in a user's copy of VerbOcean",
    _column("source", String, "A fingerprint of the file."),
    _column("verb", String, "A verb."),
    _column("relation", String, "How it relates to the other, such as similar."),
    _column("other", String, "The other verb."),
)
_table(
    "listed_words",
    "a word in one of the toolkit's own word lists",
    _column("list", String, "The list's name."),
    _column("lemma", String, "The word's lemma."),
)
_table(
    "state",
    "a part of the database that is installed whole",
    _column("part", String, "Its name."),
    _column("fingerprint", String, "A fingerprint of what was installed."),
)

# Decisions and their evidence.

_table(
    "runs",
    "a system applied to a dataset",
    _column("run_id", Integer, "The run's number."),
    _column("system", String, "The system's name."),
    _dataset_id(),
    _column("kind", String, "The built-in system that does the scoring."),
    _column("settings", String, "Its settings, as a JSON object."),
    _column("signature", String, "What produced it; null while it waits to be scored again."),
)
_table(
    "predictions",
    "a run's decision on a pair",
    *_run_and_pair(),
    _column("label", String, "The decision."),
    _column("score", Double, "Higher for more entailed."),
    _column("confidence", Double, "How sure the system is of its decision."),
    _column("basis", String, "What the score rests on."),
)
_table(
    "matches",
    "a hypothesis triplet with its best match in the text",
    *_run_and_pair(),
    _column("position", Integer, "The triplet's place in the hypothesis."),
    _column("label", String, "The relation."),
    _column("head", String, "The hypothesis's head."),
    _column("dependent", String, "The hypothesis's dependent."),
    _column("text_head", String, "The text's head."),
    _column("text_dependent", String, "The text's dependent."),
    _column("match_score", Numeric(3, 2), "What the match counts for."),
)
_table(
    "word_matches",
    "a content word of a hypothesis with its match in the text",
    *_run_and_pair(),
    _token("position", "The word"),
    _column("word", String, "Its lemma."),
    _column("text_word", String, "The text's word with the same stem."),
    _column("weight", Double, "What it adds to the score if it is found."),
)
_table(
    "alignments",
    "a hypothesis node with the text node that it is mapped to",
    *_run_and_pair(),
    _token("node", "The hypothesis node"),
    _token("text_node", "The text node, if any"),
    _column("relation", String, "The vertex condition that holds."),
    *_cost_and_weight(),
)
_table(
    "edge_matches",
    "a hypothesis edge with the path that stands for it in the text",
    *_run_and_pair(),
    _token("head", "The head node"),
    _token("dependent", "The dependent node"),
    _column("label", String, "The relation."),
    _column("condition", String, "The path condition that holds."),
    _column("text_label", String, "The text edge's relation, where the path is one edge."),
    _column("distance", Integer, "The path's length."),
    *_cost_and_weight(),
)
_table(
    "checks",
    "a check that rejected a pair",
    *_run_and_pair(),
    _column("name", String, "The check."),
    _column("hypothesis_words", String, "The words in the hypothesis that fired it."),
    _column("text_words", String, "The words in the text."),
)
_table("seen", "a pair that the run's system was trained on", *_run_and_pair())
