"""Finds for each word of a claim the word of a line that stands for it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from toolkit.result import Row
from toolkit.systems.verification import values

# For a lemma, the lemmas that are related to it, each with how.
Relatives = Mapping[str, Mapping[str, str]]

_WORTH = {"same": 1.0, "synonym": 0.6, "opposite": 0.3, "broader": 0.2, "narrower": 0.2}
_SPEAKING = ("i", "my", "me")
_ROUNDS = 3


@dataclass(frozen=True)
class Statement:
    """A parsed sentence. `referents` has, by token, the words that a pronoun stands for."""

    parse_id: int
    text: str
    referents: Mapping[int, Collection[str]] = field(default_factory=dict)
    speaker: str = ""


@dataclass(frozen=True)
class Side:
    """A statement with its rows of described_words.sql and its links."""

    statement: Statement
    words: Sequence[Row]
    links: Collection[tuple[str, int, int]]

    def tokens_of(self, value: values.Value) -> tuple[int, ...]:
        inside = (
            w for w in self.words if w["start_offset"] < value.end and w["end_offset"] > value.start
        )
        return tuple(word["token"] for word in inside)

    def meant_by(self, word: Row) -> set[str]:
        """What a pronoun stands for, as words in lower case."""
        if word["lemma"] in _SPEAKING:
            return set(self.statement.speaker.lower().split())
        return set(self.statement.referents.get(word["token"], ()))


class Match(NamedTuple):
    """A word of the line, or all the words of a value, and how that relates to the claim's."""

    tokens: tuple[int, ...]
    relation: str


def best(claim: Side, line: Side, relatives: Relatives) -> dict[int, Match]:
    """The mapping that keeps the most links and neighbours, by the claim's tokens."""
    options = {word["token"]: list(_matches(word, line, relatives)) for word in claim.words}
    given = values.find(line.statement.text)
    for stated in values.find(claim.statement.text):
        agreeing = [
            Match(line.tokens_of(each), "same") for each in given if values.follows(stated, each)
        ]
        for token in claim.tokens_of(stated):
            options[token] = [each for each in agreeing if each.tokens]
    # The longest runs of the same words are the start, and single words then move while that gains.
    own_lemmas, theirs = ([word["lemma"] for word in side.words] for side in (claim, line))
    runs = SequenceMatcher(None, own_lemmas, theirs, autojunk=False).get_matching_blocks()
    aligned = {a + n + 1: b + n + 1 for a, b, size in runs for n in range(size)}
    found = {
        token: next((each for each in own if aligned.get(token) in each.tokens), own[0])
        for token, own in options.items()
        if own
    }
    for _ in range(_ROUNDS):
        for token in (token for token in found if len(options[token]) > 1):
            found[token] = max(
                [found[token], *options[token]],
                key=lambda each: _worth(token, found | {token: each}, claim, line),
            )
    return found


def _matches(word: Row, line: Side, relatives: Relatives) -> Iterator[Match]:
    own = {word["lemma"], word["form"].lower()}
    for other in line.words:
        if own & {other["lemma"], other["form"].lower(), *line.meant_by(other)}:
            yield Match((other["token"],), "same")
        elif word["pos"] == other["pos"] and not {word["tag"], other["tag"]} & {"NNP", "NNPS"}:
            relation = relatives.get(word["lemma"], {}).get(other["lemma"])
            if relation in _WORTH and word["is_content"]:
                yield Match((other["token"],), relation)


def _worth(token: int, found: Mapping[int, Match], claim: Side, line: Side) -> float:
    own = found[token]
    links = sum(
        any(
            (label, a, b) in line.links for a in found[head].tokens for b in found[dependent].tokens
        )
        for label, head, dependent in claim.links
        if token in (head, dependent) and head in found and dependent in found
    )
    neighbours = sum(
        any(place + step in found[token + step].tokens for place in own.tokens)
        for step in (-1, 1)
        if token + step in found
    )
    return _WORTH[own.relation] + 1.5 * links + neighbours
