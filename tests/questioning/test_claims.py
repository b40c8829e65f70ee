"""Splitting an answer into claims that know their place."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolkit.parsing import parsers
from toolkit.questioning.parses import Parses, parsed
from toolkit.questioning.verify.claims import split
from toolkit.resources import pipelines

ONE, TWO = "The ferry sank.", "Nobody drowned."


@pytest.mark.parametrize(
    "answer",
    [
        f"{ONE} {TWO}",
        f"{ONE}<n>{TWO}",
        f"\ufeff- {ONE}\r\n- {TWO}\r\n",
        f"1. {ONE}\n2. {TWO}",
        f"> {ONE}\n> {TWO}",
        "The **ferry** sank [1]. *Nobody* drowned (Passage 2).",
        "The [ferry](https://example.org/a.b) sank.&nbsp;Nobody `drowned`.",
        f"{ONE}\n\n```python\nprint(1)\n```\n\n{TWO}",
        f"{ONE}【4:0†source】 {TWO}",
        f"The ferry\nsank. {TWO}",
    ],
)
def test_markup_is_no_part_of_a_claim(answer):
    assert [each.text for each in split(answer, "en")] == [ONE, TWO]


def test_a_claim_keeps_its_emphasis_and_its_citation_whole():
    answer = "**Fare:** $40 (Ray et al., 2021)."
    assert [each.extent for each in split(answer, "en")] == [(0, len(answer))]


def test_an_opening_quote_goes_with_its_own_sentence():
    assert [each.text for each in split(f'{ONE} "{TWO}"', "en")] == [ONE, f'"{TWO}"']


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"ab.?é\u0301🐝 \n\r*_`|#-[]1", "<n>", "Ann ", ONE])).map("".join))
def test_claims_are_in_order_and_their_letters_are_where_they_say(answer):
    done = 0
    for sentence in split(answer, "en"):
        start, end = sentence.extent
        assert done <= start < end <= len(answer)
        done = end
        for letter, place in zip(sentence.text, sentence.places, strict=True):
            assert letter not in "ab" or answer[place[0]] == letter


def test_a_passage_has_the_tokens_of_its_sentences_in_their_new_places():
    parser = parsers.find(pipelines.DEFAULT)
    parses = Parses(parser)
    passage = parses.joined(["Ann Lee left Oslo.", TWO, "Bob Ray stayed."])
    assert parses.tokens([ONE, passage], 5).equals(parsed(parser, [ONE, passage], 5))


@pytest.mark.parametrize(
    ("document", "sentences"),
    [
        ("It cost $ 3, 000. It is 98. 7 % full.", ["It cost $ 3,000.", "It is 98.7 % full."]),
        ("On May 5, 300 people left.", ["On May 5, 300 people left."]),
    ],
)
def test_numbers_are_rejoined_only_in_tokenized_text(document, sentences):
    assert Parses(parsers.find(pipelines.DEFAULT)).sentences(document) == sentences
