"""The words that pages explain to a reader who knows neither the toolkit nor its papers."""

# The applications of the RTE challenges.
TASKS = {
    "CD": "comparable documents",
    "IE": "information extraction",
    "IR": "information retrieval",
    "MT": "machine translation",
    "PP": "paraphrase",
    "QA": "question answering",
    "RC": "reading comprehension",
    "SUM": "summarisation",
}
# What each kind of system is.
SYSTEMS = {
    "dep": "Looks for the hypothesis's grammatical relations in the text, allowing synonyms "
    "(Rus 2006).",
    "dep-partial": "Looks for the hypothesis's grammatical relations in the text, with partial "
    "credit where only one of the two words matches.",
    "graph": "Aligns the two sentences' parses, and weighs the cost of what does not match "
    "(Haghighi, Ng and Manning 2005).",
    "graph-by-task": "Aligns the two sentences' parses, with a threshold for each application.",
    "evidence": "Adds up learned weights for what the parses and WordNet show, such as an "
    "unmatched name, another number or a negation.",
    "bow": "A baseline: the share of the hypothesis's words that the text has.",
    "tfidf": "A baseline: the share of the hypothesis's words that the text has, with more weight "
    "on rare words.",
    "always-true": "A baseline that calls every pair entailed.",
    "always-false": "A baseline that calls no pair entailed.",
    "neural": "A pretrained transformer that reads both sentences together.",
    "hybrid": "Another system's verdicts, overruled where the sentences' structure speaks "
    "against them.",
    "function": "A Python function that the report's author supplied.",
    "imported": "Predictions that were made elsewhere and read from a file.",
    "verification": "Checks each claim of an answer against its sources.",
    "hypothesis-only": "A baseline of the audit, which guesses the label without seeing the text.",
}
# What a pair's counterpart is in a finding of each kind, and whose label a pair has in one of data.
COUNTERPARTS = {
    "leakage": "In the training set",
    "duplicate": "Its twin",
    "rewrite": "Rewritten",
    "ignores-text": "Under another pair's text",
}
GUESSES = {"hypothesis-only": "guessed without the text as", "label-error": "more likely"}
# What each sign beside a figure means.
SIGNS = {
    "*": "Trained on some or all of these pairs.",
    "‡": "The run is outdated.",
    "†": "Decides only part of the dataset.",
    "§": "Some pairs were truncated for a model.",
}
# What each check looks for.
CHECKS = {
    "antonym": "a word that is matched to its opposite",
    "factive": "a statement that the text has only as somebody's claim, belief or aim",
    "negation": "a statement that only one side negates",
    "numeric": "matched numbers that differ",
    "superlative": "a superlative that drops one of the text's restrictions",
}
# How the text can match a part of the hypothesis, by the kind of evidence.
MATCHES = {
    "matches": {
        "exact": "The text has the same words in the same relation.",
        "synonym": "The text has it with a synonym in place of a word.",
        "partial": "The text has the relation with only one of its two words.",
    },
    "alignments": {
        "exact": "The same word, or the same number.",
        "number": "Two numbers that differ.",
        "part": "The text's name or phrase has all the words of the hypothesis's.",
        "antonym": "Opposites.",
        "stem": "Words with the same stem.",
        "derivation": "One word is derived from the other, as “buyer” is from “buy”.",
        "synonym": "Words with the same meaning.",
        "hypernym": "The hypothesis's word is broader, as “animal” is than “dog”.",
        "entity-type": "The hypothesis says what kind of thing the text names, such as a company.",
        "overlap": "Names or phrases that share only some of their words.",
        "hyponym": "The hypothesis's word is narrower, as “dog” is than “animal”.",
        "verbocean": "VerbOcean, a list of related verbs, has the text's as similar or stronger.",
        "resnik": "Two kinds of the same thing in WordNet, such as “dog” and “cat”.",
        "embedding": "Words whose vectors in the parser's model are close.",
        "lsa": "Words that occur in similar passages, by latent semantic analysis. "
        "They share a topic, and may well differ in meaning.",
        "pos": "Words that share nothing but their part of speech.",
    },
    "edge_matches": {
        "exact": "The text links the two words by the same relation.",
        "role": "The text links them by another relation with the same role, such as the place.",
        "partial": "The text links them directly, but by another relation.",
        "ancestor": "In the text, the second word depends on the first through other words.",
        "kinked": "In the text, the path from the first word to the second does not lead straight "
        "down the parse: it first climbs to a word above.",
        "loose": "The text has a path, but one of its ends matches only by part of speech.",
    },
}
