"""Runs spaCy on a batch of texts. This is all that a worker process does."""

from __future__ import annotations

import gc
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import pyarrow as pa

from toolkit.errors import ToolkitError
from toolkit.parsing import conllu, offsets, transitions
from toolkit.parsing.parsers import Parser

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_NUMBERS = ("text_id", "token", "sentence", "head", "entity_start")
_STRINGS = ("form", "lemma", "pos", "tag", "dep", "entity", "morph")
SCHEMA = pa.schema(
    [(name, pa.int32()) for name in _NUMBERS]
    + [(name, pa.string()) for name in _STRINGS]
    + [("start_offset", pa.int32()), ("end_offset", pa.int32())]
)
_FORM = SCHEMA.get_field_index("form")

# A pipeline remembers each word that it meets, so beyond this it is loaded afresh. spaCy's own
# remedy, `memory_zone`, has it analyse the commonest words again for every batch.
_MOST_WORDS = 200_000


def parse(parser: Parser, text_ids: Sequence[int], texts: Sequence[str]) -> pa.Table:
    """One row for each token of each text."""
    rows: list[tuple[object, ...]] = []
    if parser.is_file:
        for text_id, text in zip(text_ids, texts, strict=True):
            rows += _located(text, _looked_up(text_id, _treebank(parser).parse_of(text)))
    else:
        if len(load(parser).vocab) > _MOST_WORDS:
            load.cache_clear()
            gc.collect()
        docs = transitions.pipe(load(parser), list(map(offsets.plain, texts)))
        with_morph = parser.scheme != "clear"
        for text_id, text, doc in zip(text_ids, texts, docs, strict=True):
            rows += _located(text, _rows(text_id, doc, with_morph))
    return pa.table([list(column) for column in zip(*rows, strict=True)], schema=SCHEMA)


def _located(text: str, tokens: Iterator[tuple[object, ...]]) -> list[tuple[object, ...]]:
    rows = list(tokens)
    spans = offsets.spans(text, [str(row[_FORM]) for row in rows])
    return [row + span for row, span in zip(rows, spans, strict=True)]


@lru_cache(maxsize=2)
def load(parser: Parser) -> Language:
    """The loaded pipeline, kept for the next batch."""
    import spacy
    from thinc.api import use_ops

    try:
        # NumPy's BLAS is markedly faster than the one bundled with spaCy.
        with use_ops("numpy", use_blis=False), warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            nlp = spacy.load(parser.folder)
    except Exception as error:  # a pipeline may run any registered code
        cause = " ".join(str(error).split())[:300]
        raise ToolkitError(
            f"spaCy cannot load the pipeline {parser.source!r}: {cause} "
            "Install what it needs, or choose another with --parser."
        ) from error
    probe = nlp("Parsers read sentences.")
    if lacking := [each for each in ("LEMMA", "POS", "DEP") if not probe.has_annotation(each)]:
        raise ToolkitError(
            f"The pipeline {parser.source!r} does not set {' or '.join(lacking)}, which triplets "
            "need. Use one with a tagger, a lemmatizer and a parser."
        )
    return nlp


def _rows(text_id: int, doc: Doc, with_morph: bool) -> Iterator[tuple[object, ...]]:
    sentence, entity_start = 0, None
    for token in doc:
        number = token.i + 1
        sentence += bool(token.is_sent_start)
        if token.ent_iob_ != "I":
            entity_start = number if token.ent_type else None
        head = token.head.i + 1
        yield (
            *(text_id, number, sentence, None if head == number else head, entity_start),
            *(token.text, (token.lemma_ or token.text).lower(), token.pos_, token.tag_, token.dep_),
            token.ent_type_ or None,
            str(token.morph) if with_morph else None,
        )


@lru_cache(maxsize=1)
def _treebank(parser: Parser) -> conllu.Treebank:
    return conllu.Treebank(parser.folder)


def _looked_up(text_id: int, sentences: list[conllu.Sentence]) -> Iterator[tuple[object, ...]]:
    offset = 0
    for number, sentence in enumerate(sentences, 1):
        for token, word in enumerate(sentence.words, offset + 1):
            yield (
                *(text_id, token, number, offset + word.head if word.head else None, None),
                *(word.form, word.lemma.lower(), word.pos, word.tag, word.dep, None, word.morph),
            )
        offset += len(sentence.words)
