"""Runs the steps from an answer to its claims, with the real parser."""

from functools import cache

from toolkit.parsing import parsers, tokens
from toolkit.resources import pipelines
from toolkit.systems.verification.claims import hypothesis_of, kind_of, split


@cache
def words(text):
    return tokens.parse(_parser(), [0], [text]).to_pylist() if text else []


def kinds(answer, question=None):
    return [kind_of(each, words(each.text), question) for each in split(answer)]


def hypotheses(answer, question=None):
    """Those of the sentences that are not passed over."""
    return [
        hypothesis_of(each, words(each.text), question, words(question))
        for each, kind in zip(split(answer), kinds(answer, question), strict=True)
        if kind != "passed_over"
    ]


@cache
def _parser():
    return parsers.find(pipelines.DEFAULT)
