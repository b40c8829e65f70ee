"""Finds the pair of each row of an imported run, and checks it by whatever else the row tells."""

import logging
import re
from collections.abc import Sequence

from toolkit.building.row_checks import other_keys, other_texts, wrong_golds, wrong_sentences
from toolkit.building.row_keys import (
    Pair,
    Way,
    by_count,
    by_field,
    by_id,
    by_position,
    by_sentences,
)
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.readers.predictions import Clues, Prediction, Submission
from toolkit.readers.records import counted

log = logging.getLogger(__name__)

Matched = list[tuple[Pair, Prediction]]


def pairs_of(db: Database, dataset: Dataset, given: Submission) -> list[Pair]:
    """A dataset's pairs in order, with as much as the source's rows can be held against."""
    rows = db.select(
        "import/pairs",
        dataset_id=dataset.id,
        with_sentences=bool(given.clues.sentences or given.clues.spare_texts),
        with_meta=bool(given.clues.spare_keys or given.clues.is_chosen),
    )
    return [Pair(**row) for row in rows]


def matched(given: Submission, pairs: list[Pair], dataset: str, partial: bool) -> Matched:
    """Each prediction with its pair, in the order of their source."""
    clues = given.clues
    way, is_firm = _only_way(given, pairs, dataset)
    fault = wrong_sentences(clues, way) or (None if is_firm else other_keys(clues, way, pairs))
    if fault := fault or other_texts(clues, way, pairs) or wrong_golds(clues, way):
        raise ToolkitError(f"{given.title} does not fit {dataset} {way.how}. {fault}")
    rows = list(zip(way.pairs, given.predictions, strict=True))
    found = [(pair, each) for pair, each in rows if pair]
    taken = {pair.key for pair, _ in found}
    missing = [pair for pair in pairs if pair.key not in taken]
    damaged = [each for pair, each in rows if not pair and not each.label]
    if len(missing) == len(damaged):  # bad rows that could not even name their pairs
        found += zip(missing, damaged, strict=True)
    elif missing and not partial:
        raise ToolkitError(
            f"{given.title} lacks pairs of {dataset}, matched {way.how}: "
            f"{_some('missing', [pair.id for pair in missing])}. If their requests failed, "
            "--count-missing counts them as unanswered, and so as wrong. If they were never "
            "asked, --partial stores the run on the other pairs."
        )
    checked = ", ".join(each.name for each in (*clues.sentences.values(), clues.gold) if each)
    how = way.how + f"; checked {checked}" * bool(checked)
    log.info("Matched %s of %s %s.", counted(len(found), "pair"), dataset, how)
    return found


def _only_way(given: Submission, pairs: Sequence[Pair], dataset: str) -> tuple[Way, bool]:
    """The way of matching, and whether it rests on more than the rows' places."""
    clues = given.clues
    offered, is_firm = _ways(clues, pairs)
    fitting = [way for way in offered if way.fits]
    if clues.sentences and not (is_firm and fitting):
        is_firm = True
        if not (fitting := [way for way in fitting if not wrong_sentences(clues, way)][:1]):
            offered = [by_sentences(given, pairs)]
            fitting = [way for way in offered if way.fits]
    if not fitting:
        raise ToolkitError(
            f"{given.title} does not fit {dataset} {_mismatch(offered[0], clues, pairs)}"
        )
    if len(fitting) > 1 and fitting[0].pairs != fitting[1].pairs:
        fitting = [way for way in fitting if not wrong_golds(clues, way)] or fitting[:1]
        if len(fitting) > 1:
            readings = "; or ".join(f"{way.how} ({way.flag})" for way in fitting)
            raise ToolkitError(f"{given.title} fits {dataset} in two ways: {readings}. Give one.")
    return fitting[0], is_firm


def _ways(clues: Clues, pairs: Sequence[Pair]) -> tuple[list[Way], bool]:
    if not clues.id:
        if clues.count_from is not None:
            raise UsageError("--count-from says how ids count. Name their column with --id-column.")
        return [by_position(clues, pairs)], False
    if clues.count_from is not None:
        return [by_count(clues.id, clues.count_from, pairs)], True
    own, name = by_id(clues.id, pairs), clues.id.name.lower()
    # Answers that share an id are stored as q1, q1#2 and so on, in the order of their file.
    if own.repeated and clues.id.values == [re.sub(r"#\d+$", "", pair.id) for pair in pairs]:
        return [by_position(clues, pairs)], False
    has_own_ids = own.fits and any(pair.id != str(pair.position) for pair in pairs)
    if clues.is_chosen:
        return [own if has_own_ids else by_field(clues.id, pairs)], True
    if name not in ("index", "idx") or (name == "idx" and has_own_ids):
        return [own], True
    return [own, by_count(clues.id, 0, pairs)], False


def _mismatch(way: Way, clues: Clues, pairs: Sequence[Pair]) -> str:
    if clues.sentences:
        skip = " ".join(f"--{side}-column none" for side in clues.sentences)
        fault = _some("rows whose sentences are repeated, or are not those of one pair", way.extra)
        remedy = f"Check --dataset, or add ids. If they differ on purpose, give {skip}."
        return f"{way.how}: {fault}. {remedy}"
    if not clues.id:
        return (
            f"by position: there are {len(way.names):,} predictions without ids for the "
            f"{len(pairs):,} pairs. Give one for each, or name their ids with --id-column."
        )
    faults = {"repeated": way.repeated, "extra, not in the dataset": way.extra}
    found = "; ".join(_some(fault, names) for fault, names in faults.items() if names)
    counts = [f"If they count its rows from {n}, give --count-from {n}. " for n in (0, 1)]
    return (
        f"{way.how}: {found}. Check --dataset, whose ids start at {pairs[0].id}. "
        + "".join(each for n, each in enumerate(counts) if by_count(clues.id, n, pairs).fits)
        + "Without ids, give --id-column none, or for lines of replies --columns prediction."
    )


def _some(what: str, names: Sequence[str]) -> str:
    return f"{len(names):,} {what} ({', '.join(name[:40] for name in names[:3])})"
