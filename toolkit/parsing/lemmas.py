"""Remembers what spaCy's rule-based components make of each tagged word.

In the English pipelines they take nearly a third of the time, though their answer mostly depends
on the token alone. So they are asked once for each distinct token, and about a whole text only
where one of their few longer patterns matches.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

COMPONENTS = ("attribute_ruler", "lemmatizer")
_OF_ONE_TOKEN = {"TAG", "DEP", "LOWER", "ORTH", "TEXT", "NORM", "IS_SPACE"}
_MOST_REMEMBERED = 500_000

# A token's form, norm, tag and label; and what is stored of it: form, lemma, pos, tag and label.
Key = tuple[str, str, str, str]
Annotation = tuple[str, str, str, str, str]


def _key_of(token: Token) -> Key:
    """All that the components look at."""
    return token.text, token.norm_, token.tag_, token.dep_


def annotation_of(token: Token) -> Annotation:
    """What is stored of a token that has been through every component."""
    return token.text, (token.lemma_ or token.text).lower(), token.pos_, token.tag_, token.dep_


def can_remember(nlp: Language) -> bool:
    """Whether the pipeline is one in which nothing later reads what these components set."""
    if nlp.pipe_names != ["tok2vec", "tagger", "parser", *COMPONENTS, "ner"] or nlp.lang != "en":
        return False
    return getattr(nlp.get_pipe("lemmatizer"), "mode", None) == "rule"


class Memory:
    """Annotates texts that have been through all of a pipeline but `COMPONENTS`."""

    def __init__(self, nlp: Language) -> None:
        from spacy.matcher import Matcher

        self._nlp = nlp
        self._known: dict[Key, Annotation] = {}
        self._needs_context = Matcher(nlp.vocab)
        # The lemmatizer looks each candidate up in these, which come as lists.
        lemmatizer: Any = nlp.get_pipe("lemmatizer")
        index = lemmatizer.lookups.get_table("lemma_index", {})
        for pos, words in list(index.items()):
            index[pos] = frozenset(words)
        ruler: Any = nlp.get_pipe("attribute_ruler")
        patterns = [pattern for rule in ruler.patterns for pattern in rule["patterns"]]
        self._needs_context.add(
            "context", [p for p in patterns if len(p) > 1 or not p[0].keys() <= _OF_ONE_TOKEN]
        )

    def annotations(self, docs: Sequence[Doc]) -> Iterator[Annotation]:
        """Those of every token, in order."""
        keys = [None if self._needs_context(doc) else list(map(_key_of, doc)) for doc in docs]
        self._learn(key for of_doc in keys for key in of_doc or ())
        for doc, of_doc in zip(docs, keys, strict=True):
            if of_doc is None:
                yield from map(annotation_of, self._annotated(doc))
            else:
                yield from map(self._known.__getitem__, of_doc)

    def _learn(self, keys: Iterable[Key]) -> None:
        from spacy.tokens import Doc

        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        if new := [key for key in dict.fromkeys(keys) if key not in self._known]:
            # A full stop after each, so that no rule takes two of them for neighbours.
            spaced = [each for key in new for each in (key, (".", ".", ".", "punct"))]
            forms, norms, tags, deps = map(list, zip(*spaced, strict=True))
            doc = Doc(self._nlp.vocab, forms, tags=tags, deps=deps, heads=list(range(len(forms))))
            for token, norm in zip(doc, norms, strict=True):
                token.norm_ = norm
            self._known.update(zip(spaced, map(annotation_of, self._annotated(doc)), strict=True))

    def _annotated(self, doc: Doc) -> Doc:
        for name in COMPONENTS:
            doc = self._nlp.get_pipe(name)(doc)
        return doc
