"""A model's replies, out of the objects in which chat APIs wrap them."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from toolkit.readers.columns import at
from toolkit.readers.records import cell_text, simplified

# From the outside in. A list under one of _BLOCKS is one reply; any other list is several.
_WRAPPERS = (
    *("response", "result", "body", "choices", "candidates", "outputs", "output", "message"),
    *("completion", "generation", "generated_text", "content", "parts", "text"),
)
_BLOCKS = ("output", "content", "parts")
_SPOKEN = (None, "message", "text", "output_text", "refusal")
_CALLS = ("tool_calls", "function", "function_call", "functionCall", "toolUse")
_ARGUMENTS = ("arguments", "args", "input")
_ENDING = re.compile(r"(?i)(finish|stop|done|completion)[_ ]?reason")
_ENDING_HOLDERS = ("details", "response_metadata")
_TOO_EARLY = re.compile(
    "length|max.*tokens|contextwindow|pause|abort|error|"
    "filter|safety|recitation|refusal|guardrail|blocklist|prohibited"
)
_FAILED = ("error", "errored", "canceled", "expired")


class Reply(NamedTuple):
    """What a model said, without its hidden thinking, and the arguments of the tools it called."""

    text: str = ""
    calls: tuple[str, ...] = ()
    fault: str | None = None


def replies(value: Any) -> list[Reply]:
    """One reply, or one for each choice where a request asked for several."""
    if isinstance(value, list | tuple):
        parts = [each for each in value if isinstance(each, Mapping)]
        if any(each.get("role") == "user" for each in parts):
            return replies(value[-1])
        if any("type" in each for each in parts):
            return [_joined(value)]
        return [reply for each in value for reply in replies(each)] or [Reply()]
    if not isinstance(value, Mapping):
        return [Reply(value if isinstance(value, str) else cell_text(value))]
    if value.get("error") or value.get("type", value.get("object")) in _FAILED:
        return [Reply(fault="the request failed")]
    if value.get("role") == "user":
        return [Reply()]
    if isinstance(refusal := value.get("refusal"), str) and refusal:
        return [Reply(refusal, fault="the model refused")]
    calls, fault = _calls([value.get(key) for key in _CALLS]), _ended_early(value)
    return [Reply(each.text, each.calls + calls, each.fault or fault) for each in _inside(value)]


def reply_text(value: object) -> str:
    """All that a model said, to be kept as its reasons."""
    if isinstance(value, str | None):
        return cell_text(value)
    parts = (part for each in replies(value) for part in (each.text.strip(), *each.calls))
    return "\n".join(filter(None, parts))


def fault_around(fields: Mapping[str, object], path: str) -> str | None:
    """What a row, or an object on the way to its reply, says of an early end."""
    outer = (at(fields, path[: dot.start()]) for dot in re.finditer(r"\.", path))
    return next(filter(None, map(_ended_early, [fields, *outer])), None)


def _inside(value: Mapping[str, Any]) -> list[Reply]:
    wrappers = [key for key in _WRAPPERS if key in value]
    if "label" in value or not wrappers:  # structured output, which is already parsed
        return [Reply("" if value.keys() & {"role", *_CALLS} else _as_json(value))]
    key = next((key for key in wrappers if value[key] is not None), wrappers[0])
    is_blocks = key in _BLOCKS and isinstance(value[key], list | tuple)
    return [_joined(value[key])] if is_blocks else replies(value[key])


def _joined(blocks: Sequence[Any]) -> Reply:
    """Text blocks go on from each other, even within a sentence. Any other block ends a line."""
    parts: list[Reply] = []
    for block in blocks:
        fields = block if isinstance(block, Mapping) else {"text": block}
        has_words = fields.keys() & {"text", "content", "refusal"} and not fields.get("thought")
        if has_words and fields.get("type") in _SPOKEN:
            parts += [Reply("\n" * ("content" in fields)), *replies(fields)]
        else:
            parts.append(Reply("\n", _calls(fields)))
    calls = tuple(call for each in parts for call in each.calls)
    fault = next((each.fault for each in parts if each.fault), None)
    return Reply("".join(each.text for each in parts), calls, fault)


def _calls(value: object) -> tuple[str, ...]:
    if isinstance(value, list | tuple):
        return tuple(call for each in value for call in _calls(each))
    if not isinstance(value, Mapping):
        return ()
    given = tuple(_as_json(value[key]) for key in _ARGUMENTS if value.get(key))
    return given or _calls([value.get(key) for key in _CALLS])


def _ended_early(value: object) -> str | None:
    for key, stated in value.items() if isinstance(value, Mapping) else ():
        if key in _ENDING_HOLDERS and (fault := _ended_early(stated)):
            return fault
        is_early = _ENDING.fullmatch(str(key)) and _TOO_EARLY.search(simplified(cell_text(stated)))
        if is_early or (key, stated) == ("status", "incomplete"):
            return f"the reply was cut off ({key} is {cell_text(stated)[:40]})"
    return None


def _as_json(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
