"""Calls a function on a batch of pairs, and reads its verdicts."""

import asyncio
import atexit
import functools
import inspect
import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

from toolkit.decision import Decision
from toolkit.errors import ToolkitError
from toolkit.readers.labels import LABELS, Labels, meanings
from toolkit.readers.predictions import classes, scales
from toolkit.readers.predictions.cells import label_text
from toolkit.readers.predictions.rows import storable
from toolkit.readers.records import Unreadable, counted
from toolkit.systems.function import loading, versions
from toolkit.systems.function.loading import Callee, Function

Record = Mapping[str, Any]

_CONTRACT = "It is given a list of (text, hypothesis) tuples, and returns one verdict for each."
_VERDICTS = (
    f"Return one of {', '.join(LABELS)}, a dict of their probabilities or a "
    "toolkit.Decision. None is the way to give no verdict."
)
_RESUMING = "The stored verdicts stay, and the same command resumes."
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 200


def ask(
    callee: Callee, name: str, pairs: Sequence[Record], labels: Sequence[str] | None
) -> tuple[list[dict[str, Any]], ToolkitError | None]:
    """The pairs with their verdicts, and the error to raise once they are stored."""
    sentences = [(pair["text"], pair["hypothesis"]) for pair in pairs]
    given, function = list(sentences), callee.load()
    try:
        with callee.running(), versions.unchanged_by_call(callee.given):
            returned = function(given)
            if inspect.isawaitable(returned) or inspect.isasyncgen(returned):
                returned = _awaited(returned)
            verdicts = _listed(returned, len(pairs))
    except (Exception, SystemExit) as error:
        return [], _crash(function, name, pairs, error)

    def refusal(what: str, remedy: str) -> ToolkitError:
        return ToolkitError(f"{name} {what}\n{loading.defining_line(function)}\n{remedy}")

    if given != sentences and all(each in given for each in sentences):
        what = f"changed the order of its list, for {_batch(pairs)}."
        return [], refusal(what, "Keep the order in which the pairs were given; sort a copy.")
    if verdicts is None:
        what = f"returned {_BRIEF.repr(returned)} in place of a list, for {_batch(pairs)}."
        return [], refusal(what, _CONTRACT)
    if len(verdicts) != len(pairs):
        count = counted(len(verdicts), "verdict")
        if len(verdicts) > len(pairs) and not hasattr(returned, "__len__"):
            count += " or more"
        what = f"returned {count} for {_batch(pairs)}: {_BRIEF.repr(verdicts)}."
        return [], refusal(what, f"{_CONTRACT} None is the way to give no verdict.")
    rows, errors = [], []
    for pair, verdict in zip(pairs, verdicts, strict=True):
        try:
            rows.append(dict(pair) | _read(verdict, Labels(labels)))
        except ValueError as problem:
            what = f"returned {_BRIEF.repr(verdict)} for {pair['pair']}."
            errors.append(refusal(what, str(problem)))
    return rows, errors[0] if errors else None


@functools.cache
def _runner() -> asyncio.Runner:
    """One loop for all batches, since a client's connections belong to the loop that made them."""
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    atexit.register(runner.close)
    return runner


def _awaited(pending: Any) -> object:
    async def result() -> object:
        return [each async for each in pending] if inspect.isasyncgen(pending) else await pending

    if not asyncio._get_running_loop():
        return _runner().run(result())
    loop = _runner().get_loop()
    task = loop.create_task(result())
    with ThreadPoolExecutor(1) as pool:  # a notebook's own loop has this thread
        try:
            return pool.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)


def _listed(returned: Any, expected: int) -> list[object] | None:
    """The verdicts, if that is what came back. A generator need not end."""
    is_no_row = hasattr(returned, "columns") or getattr(returned, "ndim", None) == 0
    is_other = isinstance(returned, str | bytes | Mapping | Set)
    if is_no_row or is_other or not hasattr(returned, "__iter__"):
        return None
    if hasattr(returned, "notna"):  # pandas turns None into NaN
        returned = returned.astype(object).where(returned.notna(), None)
    return list(returned if hasattr(returned, "__len__") else islice(returned, expected + 1))


def _read(verdict: object, labels: Labels) -> dict[str, object]:
    """Raises ValueError, with the remedy."""
    if not isinstance(verdict, Decision):
        bare: Any = verdict
        is_scores = isinstance(verdict, Mapping | list | tuple) or getattr(verdict, "ndim", 0) > 0
        verdict = Decision(None, bare) if is_scores else Decision(bare)
    if not isinstance(verdict.rationale, str | None):
        raise ValueError("A rationale is a string or None.")
    chances = {} if verdict.probabilities is None else _probabilities(verdict.probabilities, labels)
    return {
        "label": None if verdict.label is None else _spelling(verdict.label, labels),
        **{f"p_{label}": chances.get(label) for label in LABELS},
        "rationale": verdict.rationale and storable(verdict.rationale),
    }


def _scalar(value: Any) -> object:
    """NumPy's or torch's scalar as Python's."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _spelling(label: object, labels: Labels) -> str:
    label = _scalar(label)
    if isinstance(label, str):
        label = label.strip().removesuffix(".")
    try:
        word = labels.spelling(label_text(label)) if isinstance(label, str | int | float) else None
    except Unreadable as problem:
        raise ValueError(f"It {problem}") from None
    except ValueError as problem:
        raise ValueError(f"That cannot be read: {problem}. {_VERDICTS}") from None
    if word is None:
        raise ValueError(f"That is no label. {_VERDICTS}")
    return word


def _probabilities(given: object, labels: Labels) -> dict[str, float]:
    if not isinstance(given, Mapping) or "label" in given or "labels" in given:
        raise ValueError(_conversion(given))
    words = [_spelling(key, labels) for key in given]
    values: list[Any] = [_scalar(value) for value in given.values()]
    if len(values) < 2 or not all(
        isinstance(value, int | float) and value >= 0 for value in values
    ):
        raise ValueError("Give two or three labels, each with a probability from 0 to 1.")
    meant = meanings(words)
    totals = classes.by_label([(meant[w], float(v)) for w, v in zip(words, values, strict=True)])
    if not scales.is_distribution(list(totals.values())):
        raise ValueError(
            f"These sum to {sum(values):.4g}, and probabilities sum to 1. "
            "Give every class, and pass logits through a softmax."
        )
    return totals


def _conversion(given: Any) -> str:
    """The line that turns what libraries commonly return into a verdict."""
    if isinstance(given, Mapping) and "label" in given:
        return 'Give the label alone: [each["label"] for each in results].'
    if isinstance(given, Mapping):
        line = 'dict(zip(each["labels"], each["scores"]))'
    elif isinstance(given, list) and given and isinstance(given[0], Mapping):
        line = '{one["label"]: one["score"] for one in each}'
    elif isinstance(given, Iterable) and all(
        isinstance(_scalar(each), int | float) for each in given
    ):
        line = "dict(zip(labels, each))"
    else:
        return _VERDICTS
    return f"Give probabilities by label: [{line} for each in results]."


def _batch(pairs: Sequence[Record]) -> str:
    first: str = pairs[0]["pair"]
    return first if len(pairs) == 1 else f"the batch of {len(pairs):,} that starts with {first}"


def _crash(
    function: Function, name: str, pairs: Sequence[Record], error: BaseException
) -> ToolkitError:
    line = loading.failing_line(error)
    if not line:
        remedy = _CONTRACT
    elif len(pairs) > 1:
        remedy = f"--batch-size 1 finds the pair. {_RESUMING}"
    else:
        remedy = _RESUMING
    crash = ToolkitError(
        f"{name} failed on {_batch(pairs)} with {loading.failure(error)}\n"
        f"{line or loading.defining_line(function)}\n{remedy}"
    )
    crash.__cause__ = error
    return crash
