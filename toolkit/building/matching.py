"""Finds the pair of each row of an imported run, and checks it by whatever else the row tells."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from toolkit.building import row_content, row_keys
from toolkit.building.row_checks import (
    some,
    unknown_sentences,
    wrong_golds,
    wrong_prompts,
    wrong_sentences,
)
from toolkit.building.row_keys import Pair, Way, by_sentences
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.readers.predictions import Prediction, Submission
from toolkit.readers.predictions.cells import Column
from toolkit.readers.records import counted

log = logging.getLogger(__name__)


Matched = list[tuple[Pair, Prediction]]


def pairs_of(db: Database, dataset: Dataset, given: Submission) -> list[Pair]:
    """A dataset's pairs in order, with as much as the source's rows can be held against."""
    clues = given.clues
    rows = db.select(
        "import/pairs",
        dataset_id=dataset.id,
        with_sentences=bool(clues.sentences or clues.prompt or clues.spare_texts),
        with_meta=bool(clues.spare_keys or clues.is_chosen),
    )
    return [Pair(**row) for row in rows]


def matched(given: Submission, pairs: list[Pair], dataset: str, partial: bool) -> Matched:
    """Each prediction with its pair, in the order of their source."""
    given = _without_header(given, pairs)
    clues = given.clues
    way = _only_way(given, pairs, dataset)
    if list(way.pairs) == pairs:
        way = _by_content(given, way, pairs, dataset)
    if fault := wrong_prompts(clues, way, pairs) or wrong_golds(clues, way):
        raise ToolkitError(f"{given.title} does not fit {dataset} {way.how}. {fault}")
    taken = {pair.key for pair in way.pairs if pair}
    missing = [pair for pair in pairs if pair.key not in taken]
    if len(missing) == way.pairs.count(None):  # bad rows, too damaged to name their pairs
        way = replace(way, pairs=[pair or missing.pop() for pair in way.pairs])
    if missing and not partial:
        raise ToolkitError(
            f"{given.title} lacks pairs of {dataset}, matched {way.how}: "
            f"{some('missing', [pair.id for pair in missing])}. If their requests failed, "
            "--count-missing counts them as unanswered, and so as wrong. If they were never "
            "asked, --partial stores the run on the other pairs."
        )
    checked = [each.name for each in (*clues.sentences.values(), clues.gold) if each]
    log.info(
        "Matched %s of %s %s%s.",
        *(counted(len(pairs) - len(missing), "pair"), dataset, way.how),
        f"; checked {', '.join(checked)}" if checked else "",
    )
    return [(pair, each) for pair, each in zip(way.pairs, given.predictions, strict=True) if pair]


def _without_header(given: Submission, pairs: Sequence[Pair]) -> Submission:
    """A first row such as `0` is a data frame's header if the pairs leave no room for it."""
    clues, rest = given.clues, given.predictions[1:]
    is_bare = not (clues.id or clues.gold or clues.sentences or clues.prompt or clues.spare_texts)
    if given.if_header is None or not is_bare or clues.spare_keys:
        return given
    if len(rest) == len(pairs):
        log.warning(
            "Warning: %s was taken for a data frame's header, since it numbers the columns from 0 "
            "and there is one row more than there are pairs.",
            clues.places[0],
        )
        clues = replace(clues, places=clues.places[1:], answered=clues.answered[1:])
        return replace(given, predictions=rest, clues=clues)
    return given


def _by_content(given: Submission, way: Way, pairs: Sequence[Pair], dataset: str) -> Way:
    """Rows that seem to be in the dataset's order may show another in any of their words."""
    clues = given.clues
    spare = [*filter(None, [clues.prompt]), *clues.spare_texts]
    other = spare and row_content.other_order([*clues.sentences.values(), *spare], pairs)
    if not other:
        return way
    if other.fits and not any(way.names):
        return other
    remedy = other.flag if other.fits else "--text-column and --hypothesis-column, or --id-column"
    raise ToolkitError(
        f"{given.title} has two readings: its rows go {way.how} (--text-column none), or "
        f"{other.how}, which are in another order than in {dataset} ({remedy}). "
        "Give the options for one of those."
    )


def _only_way(given: Submission, pairs: Sequence[Pair], dataset: str) -> Way:
    clues = given.clues
    offered = row_keys.ways(clues, pairs)
    fitting = [way for way in offered if way.fits]
    fitting = [w for n, w in enumerate(fitting) if all(w.pairs != x.pairs for x in fitting[:n])]
    if clues.sentences:
        if way := next((w for w in fitting if not wrong_sentences(clues, w)), None):
            return way
        is_firm = any(way.is_firm for way in fitting)
        if not is_firm and (way := by_sentences(clues, pairs)).fits:
            return way
        fault = unknown_sentences(clues, fitting[0] if fitting else None, pairs)
        raise ToolkitError(f"{given.title} does not fit {dataset}. {fault}")
    if not fitting:
        raise ToolkitError(_mismatch(offered[0], pairs, dataset))
    if len(fitting) > 1:
        sound = [
            w for w in fitting if not (wrong_golds(clues, w) or wrong_prompts(clues, w, pairs))
        ]
        fitting = sound or fitting[:1]
    if len(fitting) > 1:
        readings = "; or ".join(f"{way.how} ({way.flag})" for way in fitting)
        raise ToolkitError(
            f"{given.title} fits {dataset} in several ways: {readings}. Give one of those options."
        )
    return fitting[0]


def _mismatch(way: Way, pairs: Sequence[Pair], dataset: str) -> str:
    if not any(way.names):
        return (
            f"There are {len(way.names):,} predictions without ids for the {len(pairs):,} pairs "
            f"of {dataset}. By position, each pair needs one; for a subset, add an id column."
        )
    faults = {"repeated": way.repeated, f"extra, not in {dataset}": way.extra}
    remedy = "Check --dataset and the ids; --id-column none matches by position."
    column = Column("", list(way.names))
    if starts := [n for n in (0, 1) if row_keys.by_count(column, n, pairs).fits]:
        remedy = f"Its ids start at {pairs[0].id}. "
        for start in starts:
            remedy += f"If these count its rows from {start}, give --count-from {start}. "
        remedy += "--id-column none matches by position."
    found = "; ".join(some(fault, names) for fault, names in faults.items() if names)
    return f"The ids do not match those of {dataset} {way.how}: {found}. {remedy}"
