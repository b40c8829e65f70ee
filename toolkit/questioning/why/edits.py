"""The edits that can be made to a pair: SQL finds them, and their words are spliced here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import pyarrow as pa

from toolkit.building.refresh import refresh
from toolkit.db import working
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.questioning.splicing import inflected, spliced
from toolkit.result import Row

DELETION, OMISSION = "deletion", "omission"  # the second leaves a grammatical sentence
_RECIPE = Recipe(("why/deletions", "why/swaps"), version=1)
_TOKEN_COLUMNS = ("pair_key", "side", "token", "form", "start_offset", "end_offset", "is_word")
# What is left of "can't" and its like without "n't".
_CLIPPED = {"ca": "n", "sha": "ll"}


@dataclass(frozen=True)
class Edit:
    """A change to the words `tokens` of one side. A deletion takes the `marks` among them along."""

    side: str
    tokens: frozenset[int]
    replacement: str | None = None
    edit: str = field(default=DELETION, compare=False)
    head: int = field(default=0, compare=False)
    marks: frozenset[int] = field(default=frozenset(), compare=False)
    is_minor: bool = field(default=False, compare=False)

    @property
    def size(self) -> int:
        return len(self.tokens)

    @property
    def is_deletion(self) -> bool:
        return self.replacement is None

    @property
    def is_grammatical(self) -> bool:
        return self.edit != DELETION

    def is_within(self, other: "Edit") -> bool:
        return self.side == other.side and self.tokens <= other.tokens


@dataclass
class Editable:
    """A pair with its tokens by side and number, and the edits that SQL found for it."""

    pair: Row
    is_english: bool
    tokens: dict[str, dict[int, Row]] = field(default_factory=lambda: defaultdict(dict))
    edits: list[Edit] = field(default_factory=list)

    def words(self, side: str) -> frozenset[int]:
        """The tokens of a side that are no punctuation."""
        return frozenset(n for n, token in self.tokens[side].items() if token["is_word"])

    def applied(self, edit: Edit) -> Row:
        """The edited text and hypothesis, and the words that went."""
        own, sentence = self.tokens[edit.side], self.pair[edit.side]
        splices = [
            {"start": own[first]["start_offset"], "end": own[last]["end_offset"], "tag": None}
            | {"words": edit.replacement or ""}
            for first, last in _runs(edit.tokens | edit.marks)
        ]
        went = [
            sentence[own[min(inner)]["start_offset"] : own[max(inner)]["end_offset"]]
            for first, last in _runs(edit.tokens | edit.marks)
            if (inner := [n for n in edit.tokens if first <= n <= last])
        ]
        if self.is_english:
            splices = [_unclipped(sentence, each) for each in splices]
        edited = spliced(sentence, splices, is_english=self.is_english)
        sides = {side: self.pair[side] for side in ("text", "hypothesis")}
        return {**sides, edit.side: edited, "words": " … ".join(went)}


def editables(db: Database, pairs: Sequence[Row], language: str) -> list[Editable]:
    """Each of these rows of `why/asked_pairs`, with its edits."""
    refresh(db, _RECIPE)
    found = {pair["pair_key"]: Editable(pair, language == "en") for pair in pairs}
    with working.batch(db, _RECIPE, {"language": language}) as batch:
        batch.put("batch_pairs", pa.Table.from_pylist(list(pairs)))
        for row in batch.select("why/editable_words").to_arrow().select(_TOKEN_COLUMNS).to_pylist():
            found[row["pair_key"]].tokens[row["side"]][row["token"]] = row
        words = {(key, side): found[key].words(side) for key in found for side in found[key].tokens}
        for row in batch.select("why/deletions"):
            every, all_words = frozenset(row["tokens"]), words[row["pair_key"], row["side"]]
            if frozenset() < (tokens := every & all_words) < all_words:
                details = {
                    "edit": OMISSION if row["is_grammatical"] else DELETION,
                    "head": row["head"],
                    "marks": every - tokens,
                    "is_minor": row["is_minor"],
                }
                found[row["pair_key"]].edits.append(Edit(row["side"], tokens, **details))
        for row in batch.select("why/swaps"):
            word, token = inflected(row["replacement"], row["tag"]), row["token"]
            editable = found[row["pair_key"]]
            form = editable.tokens[row["side"]][token]["form"]
            word = word.capitalize() if token == 1 and form[0].isupper() else word
            if word != form:
                editable.edits.append(
                    Edit(row["side"], frozenset([token]), word, row["edit"], token)
                )
    for each in found.values():
        each.edits = list(dict.fromkeys(each.edits))
    return list(found.values())


def _runs(tokens: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each stretch of consecutive numbers."""
    stretches = groupby(enumerate(sorted(tokens)), lambda each: each[1] - each[0])
    return [(run[0], run[-1]) for _, some in stretches for run in [[token for _, token in some]]]


def _unclipped(sentence: str, splice: Row) -> Row:
    start = splice["start"]
    if sentence[start : splice["end"]] not in ("n't", "n’t"):  # noqa: RUF001
        return splice
    verb = sentence[:start].rpartition(" ")[2].lower()
    if verb == "wo":
        return splice | {"start": start - 1, "words": "ill"}
    return splice | {"words": _CLIPPED.get(verb, "")}
