"""The answers in one row of a set, each with its question and source, which is never itself."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from toolkit.readers import chunks
from toolkit.readers.answers import chats, names
from toolkit.readers.columns import at
from toolkit.readers.records import Unreadable, cell_text, simplified


class Said(NamedTuple):
    """An answer. In a chat it has a `turn`, counted from 1, and `fields` of its own."""

    text: str
    question: str | None
    source: object
    turn: int | None = None
    fields: Mapping[str, object] = {}


class Row:
    """A row's fields, with the column or dotted path that each role has in it."""

    def __init__(self, fields: Mapping[str, object], layout: Mapping[str, str]) -> None:
        self.fields, self.layout = fields, dict(layout)

    def __getitem__(self, role: str) -> Any:
        return self.at(self.layout[role]) if role in self.layout else None

    def at(self, path: str) -> Any:
        """What lies in a column or at a path."""
        return self.fields[path] if path in self.fields else at(self.fields, path)

    def answers(self, context: Sequence[str], has_source: bool) -> list[Said]:
        """What was said. `has_source` if the set has a column for that. Raises ValueError."""
        path = self._chat(has_source)
        if self._steps("source") and path != self.layout["source"]:
            self._refuse_overlap()
        history = chats.messages(self.at(path)) or []
        if history and "answer" not in self.layout:
            return self._turns(path, history, 0, context)
        if spoken := chats.messages(self["answer"]):
            path = path or self.layout["answer"]
            return self._turns(path, history + spoken, len(history), context)
        return [self._reply(path, history, context, has_source)]

    def _chat(self, has_source: bool) -> str:
        """The path of the chat that holds the answers or leads up to them, if there is one."""
        if chats.question_in(chats.messages(self["answer"]) or []):
            return ""  # the answer's column is a whole chat
        paths = [path for path in chats.found_in(self.fields) if path != self.layout.get("answer")]
        holding = [path for path in paths if self._place("answer", path) is not None]
        paths = holding or [path for path in paths if path == self.layout.get("source")] or paths
        if paths[1:] and not (has_source and "answer" in self.layout):
            option = "--source-column" if "answer" in self.layout else "--answer-column"
            raise Unreadable(
                f"has several chats in a row: {', '.join(paths[:10])}. Name one with {option}."
            )
        return paths[0] if paths else ""

    def _reply(
        self, path: str, history: list[chats.Message], context: Sequence[str], has_source: bool
    ) -> Said:
        """The answer in a column of its own. Of a chat, only what was given before it counts."""
        reply = chats.reply(self["answer"])
        text, is_source = chats.text_of(reply), path == self.layout.get("source")
        same = [
            n
            for n, m in enumerate(history)
            if chats.role(m) == "assistant" and chats.text_of(m) == text
        ]
        if (place := self._place("answer", path)) is not None:
            history, reply = history[:place], {**history[place], **reply}
        elif is_source and "summary" in simplified(self.layout["answer"]):
            return Said(text, self._question(), chats.transcript(history))
        elif same:
            history, reply = history[: same[-1]], history[same[-1]]
        question = self._question() or chats.question_in(history)
        if not path or not text.strip() or (has_source and not is_source):
            return Said(text, question, self["source"])
        last = self._turns(path, [*history, reply], len(history), context)[-1]
        return last._replace(question=question, turn=None)

    def _turns(
        self, path: str, chat: list[chats.Message], start: int, context: Sequence[str]
    ) -> list[Said]:
        """The assistant's turns from the message at `start` on."""
        self.layout["chat"] = path
        outer = self.at(path.rpartition(".")[0])
        opening = chats.preamble(outer if isinstance(outer, Mapping) else self.fields)
        if isinstance(outer, Mapping):
            opening.append(
                {**{k: v for k, v in outer.items() if simplified(k) in context}, "role": "user"}
            )
        source = self.layout.get("source", path)
        after = self._place("source", path)  # a message serves only the turns that follow it
        shared = (
            chunks.parts(self["source"]) if source != path and cell_text(self["source"]) else []
        )
        found = []
        for number, turn in enumerate(chats.Chat(context).turns(opening + chat), 1):
            if (place := turn.place - len(opening)) >= start:
                given = (shared if after is None or place > after else []) + turn.given
                found.append(
                    Said(turn.text, turn.question or self._question(), given, number, turn.fields)
                )
        if not found:
            raise ValueError("the assistant says nothing")
        return found

    def _question(self) -> str | None:
        if chat := chats.messages(given := self["question"]):
            return chats.question_in(chat)
        if isinstance(given, Mapping | list | tuple):
            return chats.text_of({"content": at(given, "content") or given}).strip() or None
        return cell_text(given) or None

    def _steps(self, role: str) -> tuple[str, ...]:
        """A role's path, with every index counted from the start, so that paths can be compared."""
        if (path := self.layout.get(role)) is None or path in self.fields:
            return (path,) if path else ()
        steps: list[str] = []
        for step in path.split("."):
            items = at(self.fields, ".".join(steps))
            steps.append(str(int(step) % len(items)) if isinstance(items, list | tuple) else step)
        return tuple(steps)

    def _place(self, role: str, chat: str) -> int | None:
        """The number of the message that a role's path leads into."""
        outer, steps = tuple(chat.split(".")), self._steps(role)
        return int(steps[len(outer)]) if steps[: len(outer)] == outer != steps else None

    def _refuse_overlap(self) -> None:
        own, given = self._steps("answer"), self._steps("source")
        shared = min(len(own), len(given))
        # A message that is the answer may have its context in it.
        has_context = given[shared:] and simplified(given[shared]) in names.CONTEXT.split()
        overlaps = own and own[:shared] == given[:shared] and not has_context
        places = [
            (self._place("answer", c), self._place("source", c))
            for c in chats.found_in(self.fields)
        ]
        if overlaps or any(a is not None and b is not None and a < b for a, b in places):
            raise Unreadable(
                f"has its source in {self.layout['source']!r}, which holds or follows the answer "
                f"in {self.layout['answer']!r}. An answer is not its own source: "
                "name another with --source-column."
            )
