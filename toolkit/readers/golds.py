"""The gold labels of a source's pairs, and the votes that stand in their place or beside them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from toolkit.readers import labels, votes
from toolkit.readers.records import Reading, Unreadable, cell_text, counted, simplified
from toolkit.readers.votes import Counting, Tally

# In simplified form, the likeliest first.
_VOTE_COLUMNS = (
    "annotatorlabels labelcounter labelcounts labelcount labeldist labeldistribution softlabel "
    "softlabels votes labels"
)
_VOTER_COLUMN = re.compile(r"(label|annotator)[0-9]+")
_SHARES = pa.list_(pa.struct({"label": pa.string(), "share": pa.float64()}))


class Gold(NamedTuple):
    """What a row says of its label. What a spelling means depends on the whole source."""

    spelling: str | None = None
    tally: Tally = ()
    is_by_vote: bool = False
    problem: str | None = None  # why the votes beside the label cannot be read


class Golds:
    """Give each row to `of`, `keep` the result if the row is a pair, then ask for `settled`.

    Votes beside a label never change it, and never make a row bad.
    """

    def __init__(self, reading: Reading, class_names: Mapping[str, Sequence[str]]) -> None:
        self._reading, self._class_names = reading, class_names
        self._own: Counting | None = None
        self._beside: Counting | None = None
        self._distinct: dict[Gold, int] = {}
        self._kept: list[int] = []
        self._problems: Counter[str] = Counter()
        self.found: dict[str, str] = {}

    def of(self, fields: Mapping[str, object], column: str | None) -> Gold:
        """A row's label, which is in `column`. Raises ValueError if it is unknown."""
        spelling = None
        if column is not None:
            self._own = self._own or self._counting(column)
            cell = fields[column]
            if (ballots := votes.ballots(cell)) is not None and not _is_bracketed_word(cell):
                self.found["votes"] = column
                return Gold(None, self._own.tally(ballots), is_by_vote=True)
            spelling = self._own.labels.spelling(cell)
        try:
            return Gold(spelling, self._votes_beside(fields, column))
        except ValueError as problem:
            return Gold(spelling, problem=f"In one, {problem}.")
        except Unreadable as problem:
            return Gold(spelling, problem=f"The source {problem}")

    def keep(self, gold: Gold) -> None:
        """Take the label of the next pair."""
        self._kept.append(self._distinct.setdefault(gold, len(self._distinct)))
        if gold.problem:
            self._problems[gold.problem] += 1

    def settled(self, pair_ids: pa.ChunkedArray) -> tuple[pa.Array, pa.Table]:
        """Each pair's label, and for a pair with votes, the share of every label that has any."""
        own, every = {}, {}
        if self._own:
            self._own.require_one_reading()
            own = self._own.labels.meanings()
        try:
            if self._beside:
                self._beside.require_one_reading()
                every = labels.meanings([*own, *self._beside.labels.meanings()])
        except Unreadable as problem:
            self._problems[f"The source {problem}"] = len(self._kept)
        golds, shares = [], []
        for gold in self._distinct:
            meanings = own if gold.is_by_vote else every
            shares.append(votes.shares(gold.tally, meanings) if meanings else {})
            golds.append(
                votes.winner(shares[-1]) if gold.is_by_vote else own.get(gold.spelling or "")
            )
        voted = [label for label in labels.LABELS if any(label in each for each in shares)]
        rows = [[(label, each.get(label, 0)) for label in voted if each] for each in shares]
        by_pair = pa.array(rows, _SHARES).take(self._kept)
        table = pa.Table.from_struct_array(by_pair.flatten())
        table = table.add_column(0, "pair_id", pair_ids.take(pc.list_parent_indices(by_pair)))
        return pa.array(golds, pa.string()).take(self._kept), table

    def warnings(self) -> Iterator[str]:
        """What the user should know of the votes."""
        column = self.found.get("votes")
        if self._problems:
            count = counted(min(self._problems.total(), len(self._kept)), "pair")
            yield f"the votes of {count} in {column} are not kept. {next(iter(self._problems))}"
        elif column and not (self._own or self._reading.label_column or "+" in column):
            yield f"the pairs are unlabelled. With --label-column {column}, the votes decide."

    def _votes_beside(self, fields: Mapping[str, object], label: str | None) -> Tally:
        together, apart = _vote_columns(tuple(fields), label)
        for name in together:
            if (ballots := votes.ballots(fields[name])) is not None:
                self.found.setdefault("votes", name)
                self._beside = self._beside or self._counting(label)
                if simplified(name) == "annotatorlabels" and not isinstance(ballots, Mapping):
                    return self._beside.of_voters(ballots)
                return self._beside.tally(ballots)
        if voters := [fields[name] for name in apart if cell_text(fields[name])]:
            self.found.setdefault("votes", "+".join(apart))
            self._beside = self._beside or self._counting(label)
            return self._beside.of_voters(voters)
        return ()

    def _counting(self, column: str | None) -> Counting:
        names = self._reading.labels or self._class_names.get(column or "")
        return Counting(labels.Labels(names, self._reading.label_map))


def _is_bracketed_word(cell: object) -> bool:
    """Whether a label such as `[not entailment]` only looks like a list."""
    return isinstance(cell, str) and labels.is_spelling(cell)


@lru_cache(maxsize=64)
def _vote_columns(names: tuple[str, ...], label: str | None) -> tuple[list[str], list[str]]:
    """The columns that may hold all the votes, and those that hold one each."""
    others = {simplified(name): name for name in names if name != label}
    together = [others[name] for name in _VOTE_COLUMNS.split() if name in others]
    apart = [name for name in names if _VOTER_COLUMN.fullmatch(simplified(name))]
    # From 0, they number the classes and not the annotators.
    return together, [] if "label0" in others or apart == [label] else apart
