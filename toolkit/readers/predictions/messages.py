"""The words of a reply, out of the objects in which chat APIs wrap them."""

import json
from collections.abc import Mapping

from toolkit.readers.records import cell_text

# From the outside in: OpenAI's, Anthropic's, Gemini's and Inspect's, and Hugging Face's pipeline.
_WRAPPERS = (
    *("completion", "response", "result", "body", "choices", "candidates", "output", "message"),
    *("generated_text", "content", "parts", "text", "tool_calls", "function", "arguments"),
)
_UNSPOKEN = ("thinking", "redacted_thinking", "reasoning", "errored", "canceled", "expired")


def reply_text(value: object) -> str:
    """What the model said, without its hidden thinking. A request that failed has no words."""
    if value is None or isinstance(value, str):
        return cell_text(value)
    if isinstance(value, list | tuple):
        if any(isinstance(each, Mapping) and each.get("role") == "user" for each in value):
            value = value[-1:]
        return "\n".join(filter(None, map(reply_text, value)))
    if not isinstance(value, Mapping):
        return cell_text(value)
    kind = value.get("type")
    if kind in _UNSPOKEN or value.get("thought") is True or value.get("role") == "user":
        return ""
    if kind == "tool_use":
        return _as_json(value.get("input"))
    if value.get("error") or not value:
        return ""
    if wrapped := [value[key] for key in _WRAPPERS if key in value and "label" not in value]:
        return next(filter(None, map(reply_text, wrapped)), "")
    return _as_json(value)


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
