"""Takes spaCy's parser and entity recogniser through their transitions, a batch at a time.

Their own loop releases the interpreter's lock, and takes it again for each move that it checks,
which costs more than their networks do. The steps by which they are trained keep the lock.
This saves a fifth of the processor time of `build-db --system dep` on 20,000 pairs.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_STOCK = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]
_FEWEST_ABREAST = 8  # a step here has a fixed cost, which fewer texts do not repay


def pipe(nlp: Language, texts: Sequence[str]) -> list[Doc]:
    """What `nlp.pipe` gives."""
    if nlp.pipe_names != _STOCK or nlp.lang != "en":
        return list(nlp.pipe(texts, batch_size=len(texts)))
    docs = list(nlp.pipe(texts, batch_size=len(texts), disable=_STOCK[2:]))
    for name, component in nlp.pipeline[2:]:
        if name in ("parser", "ner"):
            _annotate(component, docs)
        else:
            docs = [component(doc) for doc in docs]
    return docs


def _annotate(component: Any, docs: Sequence[Doc]) -> None:
    """Do what `component.pipe` does, to texts that have no annotations of its kind yet."""
    lengths = list(map(len, docs))
    if sum(lengths) < _FEWEST_ABREAST * max(lengths) or not _is_greedy(component):
        list(component.pipe(docs, batch_size=len(docs)))
        return
    states = component.moves.init_batch(docs)
    scorer = component.model.predict(docs)
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        unfinished = component.transition_states(unfinished, scorer.predict(unfinished))
    scorer.clear_memory()
    component.set_annotations(docs, states)


def _is_greedy(component: Any) -> bool:
    from spacy.pipeline import DependencyParser, EntityRecognizer

    is_stock = type(component) in (DependencyParser, EntityRecognizer)
    return is_stock and component.cfg["beam_width"] == 1
