"""Chat logs: what the assistant said in each turn, and what it had been given by then."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from toolkit.readers import chunks
from toolkit.readers.answers import names
from toolkit.readers.records import cell_text, simplified

_ROLES = {
    spelling: role
    for role, spellings in {
        "user": "user human",
        "assistant": "assistant ai gpt model bot chatbot",
        "system": "system developer",
        "tool": "tool function observation ipython",
    }.items()
    for spelling in spellings.split()
}
_CONTENT = ("content", "value", "parts", "text", "message")
_TEXT_BLOCKS = (None, "text", "input_text", "output_text", "refusal")
_SYSTEM = ("system", "instructions", "systemprompt", "systemmessage")
_DEEPEST = 3

Message = Mapping[str, Any]


class Turn(NamedTuple):
    """What the assistant said at a `place` in its chat. `given` is a source."""

    place: int
    text: str
    question: str | None
    given: list[object]
    fields: Mapping[str, object]


def role(message: object) -> str | None:
    """Who speaks in a message; None if it is no message."""
    if not isinstance(message, Mapping):
        return None
    speaker = message.get("role") or message.get("from") or message.get("type")
    return _ROLES.get(simplified(speaker)) if isinstance(speaker, str) else None


def messages(value: object) -> list[Message] | None:
    """A chat's messages; None if the value is no chat, as a list of staff with roles is not."""
    value = chunks.in_cell(value)
    if not isinstance(value, list | tuple) or not all(isinstance(m, Mapping) for m in value):
        return None
    # LangChain nests a message under its type.
    found = [
        {**m, **m["data"]} if role(m) and isinstance(m.get("data"), dict) else m for m in value
    ]
    speaks = (role(m) in ("user", "assistant") and _content(m) is not None for m in found)
    return found if any(speaks) else None


def found_in(fields: Mapping[str, object], depth: int = _DEEPEST) -> Iterator[str]:
    """The dotted paths of the chats in a row."""
    for name, value in fields.items():
        if messages(value):
            yield name
        elif isinstance(value, Mapping) and depth > 1:
            yield from (f"{name}.{path}" for path in found_in(value, depth - 1))


def reply(value: object) -> Message:
    """An answer as a message. It may be a text, sentences, content blocks or an API's response."""
    if isinstance(value, Mapping) and isinstance(choices := value.get("choices"), list):
        value = (
            choices[0].get("message", choices[0])
            if len(choices) == 1 and isinstance(choices[0], Mapping)
            else value
        )
    if (
        isinstance(value, Mapping)
        and role(value) in (None, "assistant")
        and _content(value) is not None
    ):
        return {**value, "role": "assistant"}
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        value = " ".join(value)
    if isinstance(value, Mapping | bytes):
        raise ValueError(
            "the answer is not text (--answer-column takes a path, such as NAME.0.text)"
        )
    return {"role": "assistant", "content": value}


def preamble(fields: Mapping[str, object]) -> list[Message]:
    """The system message that Anthropic's and OpenAI's requests have beside their messages."""
    return [{"role": "system", "content": v} for k, v in fields.items() if simplified(k) in _SYSTEM]


def text_of(message: Message) -> str:
    """A message's own words, without thinking, tool calls and their results."""
    text, gap = "", ""
    for block in _blocks(_content(message)):
        words = block.get("text", block.get("refusal"))
        if (
            block.get("type") in _TEXT_BLOCKS
            and isinstance(words, str)
            and not block.get("thought")
        ):
            text, gap = text + gap + words, ""  # as they stand, since a citation may cut a sentence
        elif text:
            gap = "\n\n"
    return text


def question_in(chat: Sequence[Message]) -> str | None:
    """The user's last words."""
    return next(
        filter(None, (text_of(m).strip() for m in reversed(chat) if role(m) == "user")), None
    )


def transcript(chat: Sequence[Message]) -> str:
    """A whole conversation, as the source of its summary."""
    return "\n\n".join(f"{role(m) or m.get('role')}: {text}" for m in chat if (text := text_of(m)))


@dataclass
class Chat:
    """Reads messages in their order. `context` names the fields of theirs that hold a source."""

    context: Sequence[str]
    _fresh: list[object] = field(default_factory=list)
    _earlier: list[object] = field(default_factory=list)

    def turns(self, chat: Sequence[Message]) -> Iterator[Turn]:
        """The assistant's turns. What is new in a turn's source is first, as citations count it."""
        for place, message in enumerate(chat):
            speaker = role(message)
            other = message.get("role") or message.get("from")
            if not speaker and (other or not message.get("type")):
                raise ValueError(f"the role {other!r} is not user, assistant, system or tool")
            if speaker == "system":
                self._earlier += _named("system", _content(message))
            else:
                self._fresh += self._given_in(message)
            if speaker == "assistant" and (text := text_of(message)).strip():
                given = self._fresh + [each for each in self._earlier if each not in self._fresh]
                self._fresh, self._earlier = [], given.copy()
                used = (*_CONTENT, "role", "from", "type", "data", *self.context)
                rest = {k: v for k, v in message.items() if simplified(k) not in used}
                yield Turn(place, text, question_in(chat[:place]), given, rest)

    def _given_in(self, message: Message) -> Iterator[object]:
        fields = {simplified(name): value for name, value in message.items()}
        if contexts := [fields[name] for name in self.context if fields.get(name) is not None]:
            yield from chunks.parts(contexts[0])
        for call in fields.get("toolscalled") or ():  # DeepEval's
            if isinstance(call, Mapping):
                yield from _named(call.get("name"), call.get("output"))
        if role(message) == "tool":
            yield from _named(message.get("name") or message.get("tool_call_id"), _content(message))
        else:  # in OpenAI's Responses, a result is an item of its own
            yield from _results(_blocks(_content(message)) if role(message) else [message])


def context_names(chosen: str | None) -> list[str]:
    """The fields in which a message may have its source."""
    return [simplified(chosen)] if chosen else names.CONTEXT.split()


def _content(message: Message) -> Any:
    return next((message[name] for name in _CONTENT if message.get(name) is not None), None)


def _blocks(content: Any) -> list[Message]:
    given = content if isinstance(content, list | tuple) else [content]
    return [each if isinstance(each, Mapping) else {"text": _words(each)} for each in given]


def _words(value: object) -> str:
    return value if isinstance(value, str) else cell_text(value)


def _results(blocks: Sequence[Message]) -> Iterator[object]:
    for block in blocks:
        kind = str(block.get("type"))
        if kind.endswith("tool_result") and not block.get("is_error"):
            yield from _named(block.get("tool_use_id"), block.get("content"))
        elif kind.endswith(("_call", "_call_output")):
            yield from _named(block.get("call_id"), block.get("output") or block.get("results"))
        elif kind in ("document", "search_result"):
            yield _attached(block)
        elif isinstance(result := block.get("functionResponse"), Mapping):  # Gemini's
            yield from _named(result.get("name"), result.get("response"))


def _attached(block: Message) -> object:
    """Anthropic's document or search result, as a chunk."""
    origin = block.get("source")
    inner = origin if isinstance(origin, Mapping) else block
    content = inner.get("data") if inner.get("type") == "text" else inner.get("content")
    if content is None:
        raise ValueError("an attached document is not text (give its text as the context)")
    text = "\n\n".join(str(each.get("text", "")) for each in _blocks(content))
    return {
        "text": text,
        "title": block.get("title"),
        "source": None if inner is origin else origin,
    }


def _named(name: object, content: object) -> Iterator[object]:
    """The parts of a system message or a tool's result. A bare text is named after its origin."""
    for part in chunks.parts(content) if content is not None else ():
        kind = part.get("type") if isinstance(part, Mapping) else None
        if isinstance(part, Mapping) and kind in ("document", "search_result") and "source" in part:
            yield _attached(part)
        elif isinstance(part, Mapping) and kind and kind in _TEXT_BLOCKS and "text" in part:
            yield from _named(name, part["text"])
        elif kind not in ("image", "image_url", "input_image"):
            yield {"id": name, "text": part} if isinstance(part, str) else part
