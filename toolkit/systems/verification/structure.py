"""What grammar alone shows of a claim beside one line of its source."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import pyarrow as pa

from toolkit.db.working import Batch
from toolkit.result import Row
from toolkit.systems.verification import mapping
from toolkit.systems.verification.mapping import Match, Relatives, Side, Statement

STEPS = ("verification/structure/standings",)
_MAPPED = pa.schema(
    dict.fromkeys(("couple", "token", "line_token"), pa.int32())
    | {"line_tokens": pa.list_(pa.int32()), "relation": pa.string()}
)


def standings(
    batch: Batch, couples: Sequence[tuple[Statement, Statement]], relatives: Relatives
) -> list[Row]:
    """A row of standings.sql for each claim and line, in order."""
    words, links = defaultdict(list), defaultdict(set)
    batch.make("verification/structure/described_words")
    for row in batch.db.table("from temp.described_words order by parse_id, token").to_pylist():
        words[row["parse_id"]].append(row)
    for parse_id, *link in batch.db.execute("select parse_id, label, head, dependent from _store.links"):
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
    return list(batch.select(*STEPS))


def _is_in_order(claim: Side, found: dict[int, Match]) -> bool:
    """Whether the claim has the line's words in the line's order, and its passives too."""
    placed = (w for w in claim.words if not w["is_free"] or w["dep"] in ("agent", "auxpass"))
    matches = [found.get(word["token"]) for word in placed]
    return all(a and b and a.tokens <= b.tokens for a, b in pairwise(matches))


def _top(line: Side, match: Match) -> int:
    """The word of a match that the others hang on."""
    return max(match.tokens, key=lambda token: line.words[token - 1]["head"] not in match.tokens)
