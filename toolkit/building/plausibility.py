"""Refuses a run that looks shifted, swapped or copied from the gold labels, with the remedy."""

import logging
import shlex
from collections.abc import Iterator, Sequence
from statistics import fmean

from toolkit.building import mix_ups
from toolkit.building.matching import Matched
from toolkit.building.row_keys import Pair
from toolkit.errors import ToolkitError
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import Submission
from toolkit.readers.predictions.agreement import agree
from toolkit.readers.predictions.names import among
from toolkit.readers.records import counted

log = logging.getLogger(__name__)

_TOO_MANY_TO_GET_RIGHT = 100
_TWO_WAY = ("entailment", "not_entailment")
_REVERSE = "Write 1 minus each probability, as --scores reversed does, or minus each logit."


def check(given: Submission, matched: Matched, pairs: Sequence[Pair]) -> None:
    """Raises ToolkitError. Where gold labels repeat in a cycle, a shift and a swap both fit."""
    faults = [*_swapped(given, matched), *_shifted(matched, pairs)]
    if faults := faults or [*_reversed(given, matched), *_copied(given, matched)]:
        fault = "\nOr it ".join(faults)
        raise ToolkitError(f"{given.title} {fault}\nIf the run is right as it is, give --insist.")


def _swapped(given: Submission, matched: Matched) -> Iterator[str]:
    said = [each.label for _, each in matched]
    if swap := mix_ups.swap(said, [pair.gold for pair, _ in matched], _classes(given, said)):
        yield (
            f"seems to have swapped labels: accuracy is {swap.accuracy:.3f}, and would be "
            f"{swap.mended:.3f} with {_exchange(swap)}. {_remedy(given, swap)}"
        )


def _shifted(matched: Matched, pairs: Sequence[Pair]) -> Iterator[str]:
    """Verdicts may have slipped against the order of the dataset, or against their file's ids."""
    said = {pair.key: each.label for pair, each in matched}
    in_file = [pair for pair, _ in matched]
    for order in [pairs] if in_file == pairs else [pairs, in_file]:
        if shift := mix_ups.shift([said.get(p.key) for p in order], [p.gold for p in order]):
            where = f" from about pair {order[shift.start].id} on" if shift.start else ""
            yield (
                f"seems to be shifted{where}: accuracy is {shift.accuracy:.3f}, and would be "
                f"{shift.mended:.3f} with each verdict {counted(abs(shift.offset), 'row')} further "
                f"{'down' if shift.offset > 0 else 'up'}. Look for a row that was lost or added, "
                "such as a header, and mend the file. For ids that count from 0, give "
                "--count-from 0."
            )
            return


def _reversed(given: Submission, matched: Matched) -> Iterator[str]:
    """Numbers are held against the run's own labels, or if it states none, against the gold."""
    scored = [(pair, each) for pair, each in matched if each.score is not None]
    labels = [each.label if given.roles.name("label") else pair.gold for pair, each in scored]
    chances = [each.probabilities for _, each in scored]
    if any(len(each) > 1 for each in chances) and given.words:
        tops = [max(each, key=each.__getitem__, default=None) for each in chances]
        if swap := mix_ups.swap(tops, labels, _classes(given, tops)):
            remedy = _remedy(given, swap) if given.order else "Mend the names of the classes."
            yield f"has class scores that fit its labels only with {_exchange(swap)}. {remedy}"
    elif scores := [each.score or 0.0 for _, each in scored]:
        middle = fmean(scores)
        if mix_ups.swap([_TWO_WAY[score <= middle] for score in scores], labels, _TWO_WAY):
            yield f"seems to have reversed scores: they are lower for entailment. {_REVERSE}"


def _copied(given: Submission, matched: Matched) -> Iterator[str]:
    judged = [(pair.gold, each) for pair, each in matched if pair.gold]
    if not judged or not all(each.label and agree(each.label, gold) for gold, each in judged):
        return
    roles, is_many = given.roles, len(judged) >= _TOO_MANY_TO_GET_RIGHT
    is_belied = any((x.label == "entailment") != ((x.score or 0) > 0.5) for _, x in judged)
    rivals = [*roles.rivals, *[roles.name("score")] * is_belied]
    may_be_gold = "label" not in roles.chosen and among([roles.name("label")], roles.maybe_gold)
    if roles.rivals or (may_be_gold and (is_belied or is_many or roles.has_answers)):
        yield (
            f"is right on every pair, so {roles.name('label')!r} may hold the gold labels. Name "
            f"the predictions{f' (perhaps {rivals[0]!r})' if rivals else ''} with --label-column "
            f"or --score-column; if it is theirs, give --label-column {roles.name('label')}."
        )
    elif is_many:
        log.warning("Warning: every prediction is right. Check that the system never saw the gold.")


def _classes(given: Submission, said: Sequence[str | None]) -> Sequence[str]:
    if given.order:
        return list(dict.fromkeys(given.order))
    return _TWO_WAY if set(said) <= {*_TWO_WAY, None} else LABELS[:3]


def _exchange(swap: mix_ups.Swap) -> str:
    return ", ".join(f"{old} read as {new}" for old, new in swap.meant.items())


def _remedy(given: Submission, swap: mix_ups.Swap) -> str:
    if given.order:
        return f"Give --labels {','.join(swap.meant.get(each, each) for each in given.order)}."
    entries = [f"{word}={swap.meant.get(label, label)}" for word, label in given.words.items()]
    return f"Give --label-map {shlex.quote(','.join(entries))}." if entries else _REVERSE
