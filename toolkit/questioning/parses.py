"""Parses new texts, and remembers them so that no sentence is parsed twice."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import ThreadpoolController

from toolkit import progress
from toolkit.parsing import sentences, workers
from toolkit.parsing.parsers import Parser
from toolkit.readers.values import composed
from toolkit.result import Row

# Corpora often hold text as a tokenizer left it, with a space in "3, 000" and "98. 7".
_TOKENIZED = re.compile(r"\( \w|\w \)|[$£€] \d|\w - \w+ - \w|\d, 0\d\d\b")
_WHOLE_NUMBER = re.compile(r"\d[,.]\d")
_BROKEN_NUMBER = re.compile(r"\b\d{1,3}(?:(?:, \d{3}\b)+|\. \d+)")


def parsed(parser: Parser, texts: Sequence[str], first: int) -> pa.Table:
    """The texts' tokens, with a `parse_id` that counts from `first`."""
    rows = pa.table({"text_id": range(first, first + len(texts)), "text": texts})
    # For a few sentences, more threads only wait for each other, and spin long afterwards.
    with progress.stage("Parsing"), _thread_pools().limit(limits=1, user_api="blas"):
        tokens = pa.concat_tables(workers.parse_all(parser, rows, jobs=1))
    return tokens.rename_columns({"text_id": "parse_id"})


@dataclass
class Parses:
    """Sentences with their tokens. A passage has those of the sentences that it was joined from."""

    parser: Parser
    _tokens: dict[str, pa.Table] = field(default_factory=dict)
    _documents: dict[str, list[str]] = field(default_factory=dict)
    _passages: dict[str, Sequence[str]] = field(default_factory=dict)

    def sentences(self, document: str) -> list[str]:
        """A document's sentences, with single spaces."""
        if document not in self._documents:
            text = _with_whole_numbers(document)
            self._documents[document] = [
                composed(" ".join(text[start:end].split()))
                for start, end in sentences.spans(text, self.parser.language)
            ]
        return self._documents[document]

    def joined(self, parts: Sequence[str]) -> str:
        """The passage of these sentences."""
        passage = " ".join(parts)
        self._passages[passage] = parts
        return passage

    def tokens(self, texts: Sequence[str], first: int) -> pa.Table:
        """As `parsed`."""
        parts = [self._passages.get(text, [text]) for text in texts]
        wanted = dict.fromkeys(part for own in parts for part in own)
        if new := [each for each in wanted if each not in self._tokens]:
            table, start = parsed(self.parser, new, 0), 0
            for text, row in zip(new, pc.value_counts(table["parse_id"]).to_pylist(), strict=True):
                self._tokens[text] = table.slice(start, row["counts"])
                start += row["counts"]
        table = pa.concat_tables(self._tokens[part] for own in parts for part in own)
        table = table.combine_chunks()
        shifts = [row for n, own in enumerate(parts, first) for row in self._shifts(n, own)]
        by_token = pa.Table.from_pylist(shifts)
        for name in by_token.column_names:
            moved = by_token[name] if name == "parse_id" else pc.add(table[name], by_token[name])
            table = table.set_column(table.column_names.index(name), name, moved.cast(pa.int32()))
        return table

    def keep_only(self, documents: Iterable[str]) -> None:
        """Forget all but the sentences of these documents."""
        self._documents = {d: self._documents[d] for d in documents if d in self._documents}
        kept = {sentence for own in self._documents.values() for sentence in own}
        self._tokens = {text: own for text, own in self._tokens.items() if text in kept}
        self._passages = {}

    def _shifts(self, parse_id: int, parts: Sequence[str]) -> Iterable[Row]:
        """For each token, what comes before its sentence in the passage."""
        tokens = count = characters = 0
        for part in parts:
            own = self._tokens[part]
            shift = dict.fromkeys(("token", "head", "entity_start"), tokens)
            shift |= dict.fromkeys(("start_offset", "end_offset"), characters)
            yield from [shift | {"parse_id": parse_id, "sentence": count}] * len(own)
            tokens += len(own)
            count += own["sentence"][-1].as_py()
            characters += len(part) + 1


def _with_whole_numbers(document: str) -> str:
    if _WHOLE_NUMBER.search(document) or not _TOKENIZED.search(document):
        return document
    return _BROKEN_NUMBER.sub(lambda number: number[0].replace(" ", ""), document)


@cache
def _thread_pools() -> ThreadpoolController:
    """Those of the libraries loaded so far, NumPy among them. Finding them is slow."""
    return ThreadpoolController()
