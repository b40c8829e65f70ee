"""Splits a document into sentences, by spaCy's rules for its language."""

import heapq
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

# A blank line, the start of a list item, or the end of a short line such as a heading. Other line
# breaks are taken for wrapping.
_BLOCK_END = re.compile(
    r"\n[ \t\r]*\n|\n(?=[ \t]*(?:[-*+•#]+|\d{1,3}[.)]) )|^.{0,50}\n(?=[ \t]*[A-Z])", re.M
)
# What summarisers and their corpora put between sentences, such as Pegasus's <n>. A long run of
# punctuation is a rule, and would take the tokenizer time in its square.
_SEPARATOR = re.compile(
    r"</?(?:n|q|s|t|p|br ?/?|sep|S_SEP|eos|bos|pad)>|<\|\w{1,20}\|>|\[(?:X_)?SEP\]|\[CLS\]"
    r"|(?<=[.!?])(?: ?\\n)+|[^\w\s]{200,}",
    re.IGNORECASE,
)
_MARKER = re.compile(r"\s*(?:[-*+•#]+|\d{1,3}\))[ \t]+")
# Told from an ordinal, such as German's "3. Oktober", by being split off as a sentence.
_ITEM_NUMBER = re.compile(r"\s*\d{1,3}\.\s*")
# A line that stops short of a sentence's end, before one that starts with a word in lower case.
_CONTINUED_LINE = re.compile(r"[^.!?\s][ \t\r]*\n[ \t]*[a-zß-ÿ]+\b")
_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
# spaCy leaves with a sentence all the marks that follow it, even those that open the next.
_OPENING = re.compile(r"""(?<=\s)["'“\u2018„«(\[¿¡]{1,3}\Z""")
# Abbreviations that spaCy does not know, with what shows that the sentence goes on.
_ABBREVIATED = re.compile(
    r"\b(?:et al|etc|approx|ca|cf|incl|excl|est|max|min|avg|lbs?|oz|ft|sq|hrs?|mins|tb?sp|dept"
    r"|Mon|Tues?|Wed|Thu|Thurs|Fri|Sat|Sun)\. +(?:[(\[]?\d{4}[)\]]|\(?[a-z])"
    r"|\b(?:(?i:approx|ca|figs?|eq|vol|pp|art|sec|ext|tel|est)|(?<=\w )Nos?)\. +[$€£]?\d"
    r"|\b(?:Sgt|Capt|Lt|Col|Maj|Cpl|Det|Insp|Supt|Hon|Fr)\. +[A-Z]"
    r"|\w[?!][\"'”\u2019)] +[a-z]"  # and a quotation's own mark: "Why?" he asked
)
# spaCy ends no sentence at an abbreviation that it knows. These words show that one has ended.
_AFTER_ABBREVIATION = re.compile(
    r"\b(?:[ap]\.m|Inc|Ltd|Co|Corp|Jr|U\.[SK]|[A-Z])\. +"
    r"(?=(?:The|This|These|That|There|It|They|He|She|We|You|I|If|Please|Let|However)[ ,'\u2019])"
)
_WORD = re.compile(r"\w")
_LONGEST_BLOCK = 200_000
_LONGEST_SENTENCE = 5_000


def spans(document: str, language: str) -> Iterator[tuple[int, int]]:
    """Each sentence's start and end, in characters, without separators or a list's marker."""
    nlp = _splitter(language)
    document = re.sub(r"\r(?!\n)", "\n", document)
    for block_start, block_end in _blocks(document):
        if not _WORD.search(document, block_start, block_end):
            continue
        if marker := _MARKER.match(document, block_start, block_end):
            block_start = marker.end()
        with nlp.memory_zone():
            starts = [each.start_char for each in nlp(document[block_start:block_end]).sents]
        cuts = [_before_opening(document, block_start + each) for each in starts[1:]]
        # A full stop before a comma, as in "et al., 2021", ends nothing.
        cuts = [cut for cut in cuts if document[cut - 2 : cut] not in (", ", "; ")]
        cuts = _mended(cuts, document, block_start, block_end)
        found = list(pairwise([block_start, *cuts, block_end]))
        if found and _ITEM_NUMBER.fullmatch(document, *found[0]):
            del found[0]
        for sentence in found:
            for start, end in _pieces(document, *sentence, _LONGEST_SENTENCE):
                if _WORD.search(text := document[start:end]):
                    yield end - len(text.lstrip()), start + len(text.rstrip())


def spans_of_lines(document: str, language: str) -> Iterator[tuple[int, int]]:
    """As `spans`; but where no line is wrapped, a line's end also ends a sentence."""
    plain = re.sub(r"\r(?!\n)", "\n", document)
    if _CONTINUED_LINE.search(plain) and re.search(r"[.!?](?:\s|$)", plain):
        yield from spans(document, language)
        return
    for line in _LINE.finditer(document):
        for start, end in spans(line[0], language):
            yield line.start() + start, line.start() + end


def _mended(cuts: list[int], document: str, start: int, end: int) -> list[int]:
    """Without the cuts that an abbreviation caused, and with those that one hid."""
    false = {
        n
        for each in _ABBREVIATED.finditer(document, start, end)
        for n in range(each.start() + 1, each.end())
    }
    hidden = {each.end() for each in _AFTER_ABBREVIATION.finditer(document, start, end)}
    return sorted(set(cuts) - false | hidden)


def _before_opening(document: str, start: int) -> int:
    marks = _OPENING.search(document, max(0, start - 3), start)
    return marks.start() if marks else start


def _blocks(document: str) -> Iterator[tuple[int, int]]:
    gaps = heapq.merge(
        ((found.end(), found.end()) for found in _BLOCK_END.finditer(document)),
        (found.span() for found in _SEPARATOR.finditer(document)),
        [(len(document), len(document))],
    )
    start = 0
    for end, following in gaps:
        yield from _pieces(document, start, end, _LONGEST_BLOCK)
        start = max(start, following)


def _pieces(document: str, start: int, end: int, longest: int) -> Iterator[tuple[int, int]]:
    """A span, cut after a full stop or else a space where it is too long."""
    while end - start > longest:
        cuts = (document.rfind(mark, start + 1, start + longest) + 1 for mark in (".\n", ". ", " "))
        cut = next(filter(None, cuts), start + longest)
        yield start, cut
        start = cut
    if end > start:
        yield start, end


@cache
def _splitter(language: str) -> Any:
    import spacy

    try:
        nlp = spacy.blank(language)
    except ImportError:  # spaCy does not know the language, or it needs another library
        nlp = spacy.blank("xx")
    nlp.add_pipe("sentencizer")
    return nlp
