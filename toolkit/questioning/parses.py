"""Parses new texts, and remembers them so that none is parsed twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import ThreadpoolController

from toolkit import progress
from toolkit.parsing import workers
from toolkit.parsing.parsers import Parser


def _parsed(parser: Parser, texts: Sequence[str]) -> pa.Table:
    rows = pa.table({"text_id": range(len(texts)), "text": texts})
    # For a few sentences, more threads only wait for each other, and spin long afterwards.
    with progress.stage("Parsing"), _thread_pools().limit(limits=1, user_api="blas"):
        return pa.concat_tables(workers.parse_all(parser, rows, jobs=1))


@dataclass
class Parses:
    """Texts with their tokens."""

    parser: Parser
    _tokens: dict[str, pa.Table] = field(default_factory=dict)

    def tables(self, texts: Sequence[str]) -> list[pa.Table]:
        """Each text's tokens, without a `parse_id`."""
        if new := [each for each in dict.fromkeys(texts) if each not in self._tokens]:
            table, start = _parsed(self.parser, new), 0
            for text, row in zip(new, pc.value_counts(table["text_id"]).to_pylist(), strict=True):
                self._tokens[text] = table.slice(start, row["counts"]).drop_columns("text_id")
                start += row["counts"]
        return [self._tokens[each] for each in texts]

    def keep_only(self, texts: Iterable[str]) -> None:
        """Forget all others."""
        self._tokens = {text: self._tokens[text] for text in texts if text in self._tokens}


@cache
def _thread_pools() -> ThreadpoolController:
    """Those of the libraries loaded so far, NumPy among them. Finding them is slow."""
    return ThreadpoolController()
