"""What a worker on a cluster does with a batch of texts."""

import threading
from collections.abc import Sequence
from functools import cache

import pyarrow as pa

from toolkit.errors import ToolkitError
from toolkit.parsing import parsers, tokens

_ONE_AT_A_TIME = threading.Lock()  # a pipeline cannot be shared by threads
_find = cache(parsers.find)


def parse(source: str, signature: str, text_ids: Sequence[int], texts: Sequence[str]) -> pa.Table:
    """The tokens of a batch, by the worker's own copy of the parser, if it is the very same."""
    with _ONE_AT_A_TIME:
        try:
            parser = _find(source)
        except ToolkitError as error:
            raise ToolkitError(f"A worker cannot load the parser {source}. {error}") from None
        if parser.signature != signature:
            raise ToolkitError(
                f"A worker has the parser {parser.signature}, and this machine has {signature}. "
                "Install the same pipeline and spaCy release on every worker, and restart them."
            )
        return tokens.parse(parser, text_ids, texts)
