"""The shell's line editor: completion and history."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.search import accept_search

from toolkit.cli.terminal import say


@dataclass
class Names(Completer):
    """Completes views, the columns of the views that a statement names, and dot commands."""

    columns: Mapping[str, Collection[str]]
    commands: Collection[str]
    saved: Collection[str]

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor.lstrip()
        word = re.split(r"\s" if before.startswith(".") else r"\W", before)[-1]
        for name in dict.fromkeys(self._fitting(before.removesuffix(word), word, document.text)):
            if name.lower().startswith(word.lower()):
                is_plain = before.startswith(".") or name.isidentifier()
                yield Completion(
                    name if is_plain else '"' + name.replace('"', '""') + '"', -len(word)
                )

    def _fitting(self, lead: str, word: str, statement: str) -> Collection[str]:
        if word.startswith("."):
            return self.commands
        if lead.startswith(".saved"):
            return self.saved
        if re.search(r"(?i)(\bfrom|\bjoin|\bdescribe|^\.views)\s+$", lead):
            return list(self.columns)
        words = set(re.findall(r"\w+", statement.lower()))
        views = [view for view in self.columns if view.lower() in words] or list(self.columns)
        columns = [column for view in views for column in self.columns[view]]
        return columns if lead.endswith(".") else [*columns, *self.columns]


def session(names: Names, is_finished: Callable[[str], bool]) -> PromptSession[str]:
    """A prompt at which Enter runs a finished statement, and otherwise starts a new line."""
    keys = KeyBindings()

    @keys.add("enter")
    def _(event: KeyPressEvent) -> None:
        if event.app.layout.is_searching:
            accept_search()
        elif is_finished(event.current_buffer.text):
            event.current_buffer.validate_and_handle()
        else:
            event.current_buffer.insert_text("\n")

    return PromptSession(
        "sql> ",
        multiline=True,
        prompt_continuation="...> ",
        completer=names,
        complete_while_typing=False,
        history=_history(),
        key_bindings=keys,
    )


def _history() -> History:
    default = user_state_path("entailment-toolkit") / "sql_history"
    path = Path(os.environ.get("TOOLKIT_HISTORY") or default).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    except OSError as error:
        say(f"Cannot keep history in {path}: {error.strerror}. Set TOOLKIT_HISTORY to a file.")
        return InMemoryHistory()
    return FileHistory(path)
