"""Calls a function on a batch of pairs, and reads what it answers."""

import asyncio
import atexit
import dis
import functools
import inspect
import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from types import TracebackType
from typing import Any

from toolkit.decision import Decision
from toolkit.errors import ToolkitError
from toolkit.readers.labels import LABELS, Labels, meanings
from toolkit.readers.predictions import classes, scales
from toolkit.readers.predictions.cells import label_text
from toolkit.readers.predictions.rows import storable
from toolkit.readers.records import Unreadable, counted
from toolkit.systems.function import loading
from toolkit.systems.function.loading import Function

Record = Mapping[str, Any]

_CONTRACT = "It is given a list of (text, hypothesis) tuples, and returns one answer for each."
_ANSWERS = (
    f"Answer with one of {', '.join(LABELS)}, a dict of their probabilities or a "
    "toolkit.Decision. None is the way to give no answer."
)
_RESUMING = (
    "If the fault passes, the same command resumes. Mended code is a new version, and starts anew."
)
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 200


def ask(
    function: Function, name: str, pairs: Sequence[Record], labels: Sequence[str] | None
) -> tuple[list[dict[str, Any]], ToolkitError | None]:
    """The rows to store, and the error to raise once they are stored."""
    sentences = [(pair["text"], pair["hypothesis"]) for pair in pairs]
    given = list(sentences)
    try:
        with loading.printing_to_stderr():
            returned = function(given)
            if inspect.isawaitable(returned) or inspect.isasyncgen(returned):
                returned = _awaited(returned)
            answers = _listed(returned, len(pairs))
    except (Exception, SystemExit) as error:
        return [], _crash(function, name, pairs, error)

    def refusal(what: str, remedy: str) -> ToolkitError:
        return ToolkitError(f"{name} {what}\n{loading.defining_line(function)}\n{remedy}")

    if given != sentences and all(each in given for each in sentences):
        what = f"changed the order of its list, for {_batch(pairs)}."
        return [], refusal(what, "Answer in the order in which the pairs were given; sort a copy.")
    if answers is None:
        what = f"returned {_BRIEF.repr(returned)} in place of a list, for {_batch(pairs)}."
        return [], refusal(what, _CONTRACT)
    if len(answers) != len(pairs):
        count = counted(len(answers), "answer")
        if len(answers) > len(pairs) and not hasattr(returned, "__len__"):
            count += " or more"
        what = f"returned {count} for {_batch(pairs)}: {_BRIEF.repr(answers)}."
        return [], refusal(what, f"{_CONTRACT} None is the way to give no answer.")
    rows, errors = [], []
    for pair, answer in zip(pairs, answers, strict=True):
        try:
            ids = {key: pair[key] for key in ("text_id", "hypothesis_id")}
            rows.append(ids | _read(answer, Labels(labels)))
        except ValueError as problem:
            what = f"answered {_BRIEF.repr(answer)} for {pair['pair']}."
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
    """The answers, if that is what came back. A generator need not end."""
    is_no_row = hasattr(returned, "columns") or getattr(returned, "ndim", None) == 0
    is_other = isinstance(returned, str | bytes | Mapping | Set)
    if is_no_row or is_other or not hasattr(returned, "__iter__"):
        return None
    if hasattr(returned, "notna"):  # pandas turns None into NaN
        returned = returned.astype(object).where(returned.notna(), None)
    return list(returned if hasattr(returned, "__len__") else islice(returned, expected + 1))


def _read(answer: object, labels: Labels) -> dict[str, object]:
    """Raises ValueError, with the remedy."""
    if not isinstance(answer, Decision):
        bare: Any = answer
        is_scores = isinstance(answer, Mapping | list | tuple) or getattr(answer, "ndim", 0) > 0
        answer = Decision(None, bare) if is_scores else Decision(bare)
    if not isinstance(answer.rationale, str | None):
        raise ValueError("A rationale is a string or None.")
    chances = {} if answer.probabilities is None else _probabilities(answer.probabilities, labels)
    return {
        "label": None if answer.label is None else _spelling(answer.label, labels),
        **{f"p_{label}": chances.get(label) for label in LABELS},
        "rationale": answer.rationale and storable(answer.rationale),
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
        raise ValueError(f"That cannot be read: {problem}. {_ANSWERS}") from None
    if word is None:
        raise ValueError(f"That is no label. {_ANSWERS}")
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
    """The line that turns what libraries commonly return into an answer."""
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
        return _ANSWERS
    return f"Give probabilities by label: [{line} for each in results]."


def _batch(pairs: Sequence[Record]) -> str:
    first: str = pairs[0]["pair"]
    return first if len(pairs) == 1 else f"the batch of {len(pairs):,} that starts with {first}"


def _crash(
    function: Function, name: str, pairs: Sequence[Record], error: BaseException
) -> ToolkitError:
    suspects = _suspects(pairs, error.__traceback__)
    line = loading.failing_line(error)
    if not line:
        remedy = _CONTRACT
    elif len(suspects) > 1:
        remedy = f"--batch-size 1 finds the pair. {_RESUMING}"
    else:
        remedy = _RESUMING
    crash = ToolkitError(
        f"{name} failed on {_batch(suspects)} with {loading.failure(error)}\n"
        f"{line or loading.defining_line(function)}\n{remedy}"
    )
    crash.__cause__ = error
    return crash


def _suspects(pairs: Sequence[Record], trace: TracebackType | None) -> Sequence[Record]:
    """The one pair that the failing code had in hand, or else all of them."""
    held: set[str] = set()
    while trace := trace and trace.tb_next:
        for value in _in_hand(trace):
            parts = value if type(value) is tuple else (value,)
            held.update(part for part in parts if isinstance(part, str))
    counts = [(pair["text"] in held) + (pair["hypothesis"] in held) for pair in pairs]
    return [pairs[counts.index(max(counts))]] if counts.count(max(counts)) == 1 else pairs


def _in_hand(trace: TracebackType) -> list[object]:
    """A frame's arguments and the variables of its open loops. A finished loop's would mislead."""
    code = trace.tb_frame.f_code
    names = set(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
    steps = list(dis.get_instructions(code))
    for jump in steps:
        start, end = (jump.offset, jump.argval)
        if jump.opname == "FOR_ITER" and start <= trace.tb_lasti < end:
            stores = (s for s in steps if s.opname.startswith(("STORE_FAST", "STORE_DEREF")))
            for step in (s for s in stores if start < s.offset <= trace.tb_lasti):
                names.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return [value for name, value in trace.tb_frame.f_locals.items() if name in names]
