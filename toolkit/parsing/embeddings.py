"""The word vectors that come with a parser."""

from collections.abc import Callable
from typing import Any

from toolkit.errors import ToolkitError
from toolkit.parsing import parsers, tokens


def lookup(source: str, signature: str) -> Callable[[str], Any]:
    """Each lemma's vector in the pipeline with this signature; all zeros if it has none."""
    parser = parsers.find(source)
    if parser.signature != signature:
        raise ToolkitError(
            f"The parser {source!r} has changed since this dataset was parsed, and its vectors "
            "are needed. Run `toolkit build-db` on the dataset again."
        )
    return tokens.load(parser).vocab.get_vector
