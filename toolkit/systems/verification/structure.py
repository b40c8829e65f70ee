"""What grammar alone shows of a claim beside one line of its source."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import pyarrow as pa

from toolkit.db.working import Batch
from toolkit.result import Row
from toolkit.systems.verification import mapping, pronouns, terms
from toolkit.systems.verification.grounding import Claim
from toolkit.systems.verification.lines import Line
from toolkit.systems.verification.mapping import Match, Relatives, Side, Statement
from toolkit.systems.verification.texts import Texts

_STEP = "verification/structure/standings"
_MOST_LINES = 3  # for one claim
_OPENING = 5  # words of a line, among which a pronoun may stand for what a claim names
_MAPPED = pa.schema(
    dict.fromkeys(("couple", "token", "line_token"), pa.int32())
    | {"line_tokens": pa.list_(pa.int32()), "relation": pa.string()}
)


def near_lines(claim: Claim) -> list[Line]:
    """The sentences that have all of a claim's words but one, and so may contain it."""
    in_values = {term for each in claim.findings for term in terms.terms_of(each.value.text)}
    wanted = [stand_ins for term, stand_ins in claim.query.items() if term not in in_values]

    def lacking(line: Line) -> float:
        count = sum(line.terms.isdisjoint(each) for each in wanted)
        return count / 3 if pronouns.is_among(line.words, _OPENING) else count

    most = min(len(claim.query) - 1, 1)
    near = [
        line
        for line in claim.passage.ranked
        if line.is_asserted and not line.is_row and lacking(line) <= most
    ]
    return sorted(near, key=lacking)[:_MOST_LINES]


def is_telling(claim: Claim, is_passed: bool) -> bool:
    """Whether grammar may add to a model's verdict, which is worth its time only then.

    It may say what is wrong with a line's words, or show that they were moved to other roles.
    """
    own = list(claim.query)
    for line in () if claim.shown_by else near_lines(claim):
        theirs = terms.terms_of(line.words)
        places = [theirs.index(term) for term in own if term in theirs]
        is_moved = len(places) == len(own) and places != sorted(places)
        if len(theirs) <= 2 * len(own) and (is_moved or not is_passed):
            return True
    return False


def examine(
    batch: Batch, texts: Texts, couples: Sequence[tuple[Claim, Line]], relatives: Relatives
) -> None:
    """Give each claim its row of standings.sql beside each of its lines."""
    contexts = [
        [each.words for each in claim.sources.index.leading_to(line, pronouns.REACH)]
        if pronouns.is_among(line.words, _OPENING)
        else []
        for claim, line in couples
    ]
    sides = [text for claim, line in couples for text in (claim.hypothesis.text, line.words)]
    numbers = dict(zip(sides, texts.parse(sides), strict=True))
    statements = [
        (
            Statement(numbers[claim.hypothesis.text], claim.hypothesis.text),
            Statement(numbers[line.words], line.words, _referents(nouns), line.speaker),
        )
        for (claim, line), nouns in zip(
            couples, pronouns.antecedents(batch, texts, contexts), strict=True
        )
    ]
    texts.provide(batch.recipe)
    for (claim, line), row in zip(couples, _standings(batch, statements, relatives), strict=True):
        claim.standings[line] = row
        claim.shown_by = claim.shown_by or (None if row["gaps"] else line)


def _referents(nouns: Sequence[Row]) -> dict[int, set[str]]:
    return {row["token"]: {row["lemma"], *row["phrase"].lower().split()} - {"the"} for row in nouns}


def _standings(
    batch: Batch, couples: Sequence[tuple[Statement, Statement]], relatives: Relatives
) -> list[Row]:
    words, links = defaultdict(list), defaultdict(set)
    batch.make("verification/structure/described_words")
    for row in batch.db.table("from temp.described_words order by parse_id, token").to_pylist():
        words[row["parse_id"]].append(row)
    for parse_id, *link in batch.db.execute(
        "select parse_id, label, head, dependent from _store.links"
    ):
        links[parse_id].add(tuple(link))
    listed, mapped = [], []
    for number, couple in enumerate(couples):
        claim, line = (Side(each, words[each.parse_id], links[each.parse_id]) for each in couple)
        found = mapping.best(claim, line, relatives)
        listed.append(
            {"couple": number, "claim_parse": couple[0].parse_id, "line_parse": couple[1].parse_id}
            | {"is_in_order": _is_in_order(claim, found)}
        )
        mapped += [
            {"couple": number, "token": token, "relation": match.relation}
            | {"line_token": _top(line, match), "line_tokens": match.tokens}
            for token, match in found.items()
        ]
    batch.put("couples", pa.Table.from_pylist(listed))
    batch.put("mapped_words", pa.Table.from_pylist(mapped, _MAPPED))
    return list(batch.select(_STEP))


def _is_in_order(claim: Side, found: dict[int, Match]) -> bool:
    """Whether the claim has the line's words in the line's order, and its passives too."""
    placed = (w for w in claim.words if not w["is_free"] or w["dep"] in ("agent", "auxpass"))
    matches = [found.get(word["token"]) for word in placed]
    return all(a and b and a.tokens <= b.tokens for a, b in pairwise(matches))


def _top(line: Side, match: Match) -> int:
    """The word of a match that the others hang on."""
    return max(match.tokens, key=lambda token: line.words[token - 1]["head"] not in match.tokens)
