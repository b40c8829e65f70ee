"""Watches what a build parses."""

import pytest

from toolkit.parsing import tokens


@pytest.fixture
def parsed(sample, monkeypatch):
    """The texts that reach the parser in this process, once `sample` is built."""
    seen, parse = [], tokens.parse

    def spy(parser, text_ids, texts):
        seen.extend(texts)
        return parse(parser, text_ids, texts)

    monkeypatch.setattr(tokens, "parse", spy)
    return seen
