"""`judge`: decides on a new pair, and stores nothing."""

import weakref
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

import pyarrow as pa

from toolkit.analysis.explanation import Drawing, Explanation
from toolkit.building.additions import Additions
from toolkit.building.scratch import Scratch
from toolkit.errors import UsageError
from toolkit.parsing import language
from toolkit.parsing.parsers import Parser
from toolkit.readers import corpus
from toolkit.reporting import pair_page
from toolkit.reporting.pair_data import Tables
from toolkit.systems import runs
from toolkit.systems.protocol import Precomputing
from toolkit.systems.registry import Definition


def decide(
    scratch: Scratch,
    text: str,
    hypothesis: str,
    system: Definition,
    parser: Parser,
    added: Additions,
) -> Explanation:
    """A system's decision, with its evidence."""
    try:
        pair = corpus.sentence("text", text), corpus.sentence("hypothesis", hypothesis)
    except ValueError as problem:
        raise UsageError(f"Cannot judge: {problem}. Give a sentence for each side.") from None
    runs.require_applies([system], [parser.language])
    language.warn_if_foreign("the pair", pair, parser.language)

    warm = weakref.ref(scratch)  # or each decision would keep a lexicon in memory

    def draw() -> Tables:
        with (warm() or Scratch()).trial(parser, added, 1) as again:
            again.parse(pair)
            again.decide(system, [pair])
            return again.drawing(system)

    with scratch.trial(parser, added, 1) as trial:
        trial.parse(pair)
        (decision,) = trial.decide(system, [pair])
        # Few decisions are ever drawn, so those are made again, unless that is slow.
        is_slow = isinstance(system.system, Precomputing)
        tables = trial.drawing(system) if is_slow else _Deferred(draw)
    return replace(decision, dataset=None, pair_id=None, drawing=Drawing(tables, pair_page.render))


class _Deferred(Mapping[str, pa.Table]):
    """Tables that are made when they are first read, copied or pickled."""

    def __init__(self, make: Callable[[], Tables]) -> None:
        self._make = make

    @cached_property
    def _tables(self) -> Tables:
        return self._make()

    def __getitem__(self, name: str) -> pa.Table:
        return self._tables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (self._tables,)
