"""The lexicon."""

from sqlalchemy import ARRAY, Boolean, Double, Integer, String

from toolkit.db.schema.declaring import column, table

table(
    "synsets",
    "a WordNet synset",
    column("synset_id", Integer, "Its part of speech (1 n, 2 v, 3 a, 4 r), then its offset."),
    column("name", String, "Its name in NLTK, such as dog.n.01."),
    column("pos", String, "Its part of speech."),
    column("category", String, "Its lexicographer file, such as noun.animal."),
    column("gloss", String, "Its definition."),
    column("examples", String, "Its example sentences, one to a line."),
    column("information", Double, "Its information content, for nouns and verbs."),
)
table(
    "senses",
    "a sense of a word",
    column("lemma", String, "The word, in lower case."),
    column("pos", String, "Its part of speech."),
    column("rank", Integer, "1 for its commonest sense."),
    column("synset_id", Integer, "The synset."),
)
table(
    "pointers",
    "a WordNet relation between two synsets, or between one word of each",
    column("relation", String, "What the target is to the source, such as hypernym."),
    column("synset_id", Integer, "The source synset."),
    column("lemma", String, "The source word; null when the whole synset is meant."),
    column("target_id", Integer, "The target synset."),
    column("target_lemma", String, "The target word; null when the whole synset is meant."),
)
table(
    "ancestors",
    "a noun or verb synset with itself or a synset above it",
    column("synset_id", Integer, "The synset."),
    column("ancestor_id", Integer, "The synset that it is a kind or an instance of."),
    column("distance", Integer, "The fewest steps between them."),
)
table(
    "synonyms",
    "two words that share a synset, in both orders",
    column("lemma", String, "A word."),
    column("synonym", String, "Another."),
    column("pos", String, "Their part of speech."),
    column("rank", Integer, "The least n such that the top n senses of both share a synset."),
)
table(
    "antonyms",
    "two words of opposite meaning, in both orders",
    column("lemma", String, "A word."),
    column("antonym", String, "Its opposite."),
    column("pos", String, "Their part of speech."),
    column("is_direct", Boolean, "False where it is reached through a similar adjective."),
    column("rank", Integer, "The least n such that it holds among the top n senses of both."),
)
table(
    "frequencies",
    "a stem in WordNet's glosses and examples",
    column("stem", String, "The stem."),
    column("idf", Double, "Its inverse document frequency, where a synset is a document."),
)
table(
    "stems",
    "a lemma of the stored texts",
    column("language", String, "The language that it was stemmed as."),
    column("lemma", String, "The lemma."),
    column("stem", String, "Its stem."),
)
table(
    "vectors",
    "a lemma of the stored texts in a vector space",
    column("space", String, "An LSA space's name, or a parser's signature."),
    column("lemma", String, "The lemma."),
    column("vector", ARRAY(Double), "Its unit vector; null if the space lacks it."),
)
table(
    "verb_relations",
    "a relation in a user's copy of VerbOcean",
    column("source", String, "A fingerprint of the file."),
    column("verb", String, "A verb."),
    column("relation", String, "How it relates to the other, such as similar."),
    column("other", String, "The other verb."),
)
table(
    "listed_words",
    "a word in one of the toolkit's own word lists",
    column("list", String, "The list's name."),
    column("lemma", String, "The word's lemma."),
)
table(
    "state",
    "a part of the database that is installed whole",
    column("part", String, "Its name."),
    column("fingerprint", String, "A fingerprint of what was installed."),
)
