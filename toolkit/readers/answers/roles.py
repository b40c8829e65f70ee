"""Which column of a set holds what, chosen from all its rows."""

import logging
from collections.abc import Iterable, Mapping, Sequence

from toolkit.readers import labels
from toolkit.readers.answers import chats, golds, names
from toolkit.readers.columns import NO_COLUMN, Columns, at
from toolkit.readers.records import Reading, cell_text, simplified, whole_number_text

log = logging.getLogger(__name__)

_KNOWN = {
    "answer": names.nested(names.ANSWER, names.PRODUCED),
    "source": names.nested(names.CONTEXT, (*names.PRODUCED, *names.GIVEN))
    + f" {names.nested(names.MAYBE_SOURCE, names.GIVEN)}",
    "id": names.ID,
    "question": names.nested(names.QUESTION, names.GIVEN),
    "label": names.nested(names.LABEL, names.GIVEN),
    "spans": names.SPANS,
}
_REQUIRED = ("source", "answer")
_Fields = Mapping[str, object]
_Cells = Mapping[str, Sequence[object]]


class Roles:
    """`found` has each role's column, once `choose` has seen the rows."""

    def __init__(self, chosen: Mapping[str, str | None]) -> None:
        self.chosen = {role: name for role, name in chosen.items() if name}
        self.found: dict[str, str] = {}
        self.has_whole_chats = False  # whose turns are the answers
        self._columns = Columns(_KNOWN, self.chosen, _REQUIRED)

    def is_header(self, cells: Sequence[str]) -> bool:
        """Whether cells name the columns of answers, of chats or of single messages."""
        given = {simplified(cell) for cell in cells}
        if {"role", "content"} <= given or given & {*names.CHAT.split()} or names.is_nested(cells):
            return True
        paths = [path for path in self.chosen.values() if path.partition(".")[0] in cells]
        return self._columns.is_header([*dict.fromkeys([*cells, *paths])])

    def choose(self, rows: Sequence[_Fields], reading: Reading) -> None:
        """Find the columns, or refuse the set."""
        cells = self._cells(rows)
        logs = [at(row, path) or row.get(path) for row in rows for path in chats.found_in(row)]
        said = [chats.messages(each) or [] for each in logs]
        in_turns = self._cells(message for chat in said for message in chat)
        marks = f"{_KNOWN['label']} {_KNOWN['spans']}".split()
        marks += [simplified(self.chosen.get(role, "")) for role in ("label", "spans")]
        cells = {name: each for name, each in in_turns.items() if simplified(name) in marks} | cells
        offered = self._offered(cells, reading, said)
        self._columns.required = () if said else _REQUIRED
        self.found = self._columns.of(offered)
        if said and simplified(self.chosen.get("source", "")) in map(simplified, in_turns):
            self._columns.found.setdefault("source", self.chosen["source"])
        self._columns.require_found(list(cells))
        chatting = (row for row in rows if any(chats.found_in(row)))
        self.has_whole_chats = bool(said) and all("answer" not in self.of(row) for row in chatting)
        for role in (*_REQUIRED, "label"):
            rivals = [n for n in offered if simplified(n) in _KNOWN[role].split()]
            rivals = [
                n for n in rivals if n == self.found.get(role) or n not in self.found.values()
            ]
            if role not in self.chosen and len(rivals) > 1:
                log.warning(
                    "Warning: of %s, the %s is read from %r. Choose with --%s-column.",
                    *(" and ".join(map(repr, rivals)), role, self.found[role], role),
                )

    def of(self, fields: _Fields) -> dict[str, str]:
        """The roles that a row has, under its own spellings of their columns."""
        own = self._with_paths(fields)
        spelled = {simplified(name): name for name in own}
        layout = {r: n if n in own else spelled.get(simplified(n)) for r, n in self.found.items()}
        return {role: name for role, name in layout.items() if name}

    def _with_paths(self, fields: _Fields) -> _Fields:
        nested = {
            f"{name}.{key}": value
            for name in (*names.GIVEN, *names.PRODUCED)
            if isinstance(inner := fields.get(name), Mapping)
            for key, value in inner.items()
        }
        return {**self._columns.with_paths(fields), **nested}

    def _cells(self, rows: Iterable[_Fields]) -> dict[str, list[object]]:
        """Each column's cells, under its first spelling."""
        cells: dict[str, list[object]] = {}
        first: dict[str, str] = {}
        for row in rows:
            fields = self._with_paths(row)
            for name, value in fields.items():
                known = first.setdefault(simplified(name), name)
                cells.setdefault(name if known in fields else known, []).append(value)
        return cells

    def _offered(
        self, cells: _Cells, reading: Reading, said: Sequence[Sequence[object]]
    ) -> list[str]:
        """The columns that may have a role."""
        out = {name.partition(".")[0] for name in _named(cells, "answer") if "." in name}
        # Beside a chat, `text` is all of it in one string, with the answers.
        out |= {name for name in cells if said and simplified(name) == "text"}
        sources = {*_named(cells, "source")} - out
        if filled := {name for name in sources if any(map(cell_text, cells[name]))}:
            out |= sources - filled  # some tools write every name of a source, most of them null
        is_chat_alone = not (filled or _named(cells, "question") or "source" in self.chosen)
        if is_chat_alone and any(chats.role(chat[-1]) == "assistant" for chat in said):
            out |= {name for name in cells if simplified(name) in names.MAYBE_REFERENCE}
        if not (reading.labels or reading.label_map or "label" in self.chosen):
            out |= _vague_labels(cells)
        wanted = {simplified(name) for name in self.chosen.values() if name != NO_COLUMN}
        return [name for name in cells if name not in out or simplified(name) in wanted]


def _named(cells: _Cells, role: str) -> list[str]:
    return [name for name in cells if simplified(name) in _KNOWN[role].split()]


def _vague_labels(cells: _Cells) -> set[str]:
    """The columns in which neither the name nor the cells say which answers are supported."""
    named = _named(cells, "label")
    vague = {
        name
        for name in named
        if simplified(name.rpartition(".")[2]) in names.ANY_LABEL.split()
        and not golds.speak_for_themselves(cells[name])
    }
    for name in named if len(vague) == len(named) else ():
        words = set(map(whole_number_text, cells[name])) - {""}
        if all(word.isdecimal() or labels.is_spelling(word) for word in words):
            log.warning("%r is not read as the label. To use it, give --label-column.", name)
    return vague
