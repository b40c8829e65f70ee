"""Another parser's output in CoNLL-U, in place of a pipeline: a text's parse is looked up."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from toolkit.errors import ToolkitError

log = logging.getLogger(__name__)

_LONGEST_LINE = 1_000_000  # characters

_RELATIONS = (
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis "
    "punct reparandum root vocative xcomp"
)
RELATIONS = frozenset(_RELATIONS.split())


class Word(NamedTuple):
    """A line of the file. `head` counts within the sentence, and is 0 for its root."""

    form: str
    lemma: str
    pos: str
    tag: str
    morph: str
    head: int
    dep: str


@dataclass
class Sentence:
    """A block of the file, with its comments of the form `# name = value`."""

    line: int
    comments: dict[str, str] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)
    surface: str = ""

    @property
    def key(self) -> str:
        return _key(self.comments.get("text") or self.surface)


class Treebank:
    """The sentences of a file, by their characters."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.sentences = list(_sentences(path))
        if not self.sentences:
            raise ToolkitError(f"{path} holds no sentence. Give --parser a CoNLL-U file.")
        self._by_start: dict[str, dict[str, Sentence]] = defaultdict(dict)
        for sentence in self.sentences:
            self._by_start[sentence.key[:8]].setdefault(sentence.key, sentence)

    @property
    def language(self) -> str | None:
        """The language that a comment such as `# lang = de` states."""
        comments = self.sentences[0].comments
        return comments.get("lang") or comments.get("language")

    def parse_of(self, text: str) -> list[Sentence]:
        """The sentences that make up a text. White space is ignored."""
        key = _key(text)
        reached: dict[int, list[Sentence]] = {0: []}
        waiting = [0]
        while waiting and len(key) not in reached:
            place = waiting.pop()
            for length in range(1, 9):
                for start, sentence in self._by_start.get(key[place : place + length], {}).items():
                    if key.startswith(start, place) and place + len(start) not in reached:
                        reached[place + len(start)] = [*reached[place], sentence]
                        waiting.append(place + len(start))
        if not reached.get(len(key)):
            raise ToolkitError(
                f"{self._path} has no parse of {text[:80]!r}. Parse every text and hypothesis, "
                "and give each sentence its `# text =` comment."
            )
        return reached[len(key)]


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig") as stream:
            while line := stream.readline(_LONGEST_LINE + 1):
                if len(line) > _LONGEST_LINE:
                    raise ToolkitError(
                        f"{path} has a line of over {_LONGEST_LINE:,} characters, the limit. "
                        "Give --parser a CoNLL-U file."
                    )
                yield line.removesuffix("\n")
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise ToolkitError(f"Cannot read {path}: {cause}. Give --parser a CoNLL-U file.") from error
    yield ""


def _sentences(path: Path) -> Iterator[Sentence]:
    sentence, covered = Sentence(1), 0
    lemmaless: list[int] = []
    for number, line in enumerate(_lines(path), 1):
        cells = unicodedata.normalize("NFC", line).rstrip("\t ").split("\t")
        if not line.strip():
            if sentence.words:
                _require_tree(path, sentence)
                yield sentence
            sentence, covered = Sentence(number + 1, {} if sentence.words else sentence.comments), 0
        elif line.startswith("#"):
            name, _, value = line[1:].partition("=")
            sentence.comments[name.strip()] = value.strip()
        elif len(cells) == 10 and (span := re.fullmatch(r"\d+-(\d+)", cells[0])):
            sentence.surface, covered = sentence.surface + cells[1], int(span[1])
        elif len(cells) == 10 and cells[0] == str(len(sentence.words) + 1) and cells[6].isdecimal():
            _, form, lemma, pos, tag, morph, head, dep = cells[:8]
            if lemma.strip() in ("", "_"):
                lemma = form
                # The later parts of a word that was split by mistake have none by rule.
                if dep != "goeswith" and any(map(str.isalpha, form)):
                    lemmaless.append(number)
            sentence.words.append(Word(form, lemma, pos, tag, morph, int(head), dep))
            sentence.surface += form if len(sentence.words) > covered else ""
        elif not re.fullmatch(r"\d+\.\d+", cells[0]):  # an empty node is no part of the basic tree
            raise ToolkitError(
                f"{path}, line {number}, is not CoNLL-U. A word needs ten tab-separated fields, "
                "the next ID and a HEAD."
            )
    if lemmaless:
        _warn_of_missing_lemmas(path, lemmaless[0], len(lemmaless))


@cache  # a command reads the file twice
def _warn_of_missing_lemmas(path: Path, first_line: int, count: int) -> None:
    log.warning(
        "Warning: %s, line %d, has no lemma%s. The form stands in, so `sold` does not match "
        "`sell`. Fill the third field, or parse with a lemmatizer.",
        *(path, first_line, f", nor have {count - 1:,} more" * (count > 1)),
    )


def _require_tree(path: Path, sentence: Sentence) -> None:
    children = defaultdict(list)
    for number, word in enumerate(sentence.words, 1):
        children[word.head].append(number)
    reached = [0]
    for node in reached:
        reached += children[node]
    if len(reached) != len(sentence.words) + 1:
        raise ToolkitError(
            f"{path}: the heads of the sentence at line {sentence.line} form no tree. Mend them."
        )


def _key(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).split())
