"""A set of answers: the rows of a file, or of data in memory."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from toolkit.readers import chunks, formats, values
from toolkit.readers.answers import chats, golds, layouts
from toolkit.readers.answers.answer import Answer
from toolkit.readers.answers.roles import Roles
from toolkit.readers.answers.rows import Row, Said
from toolkit.readers.chunks import Document
from toolkit.readers.records import (
    Reading,
    Record,
    Table,
    Unreadable,
    cell_text,
    counted,
    whole_number_text,
)

log = logging.getLogger(__name__)


def many(table: object, reading: Reading, chosen: Mapping[str, str | None]) -> list[Answer]:
    """The answers of a table. `chosen` names the columns of some roles."""
    roles = Roles(chosen)
    reading = replace(reading, rows_in=partial(layouts.rows_in, is_header=roles.is_header))
    with formats.open_table(table, reading, roles.is_header) as opened:
        records = layouts.as_chats(list(opened.records))
        if not records:
            raise Unreadable("holds no rows. Check that it is the right file.")
        if rows := [record.fields for record in records if record.fields]:
            roles.choose(rows, reading)
        found = _Set(opened, roles, reading)
        found.read(records)
        faults = [
            f"{opened.unit} {line}: {problem}"
            for line, problem in sorted(found.faults, key=lambda f: f[0])
        ]
        if faults and not (reading.skip_bad and found.answers):
            listed = "".join(f"\n  {each}" for each in faults[:5])
            remedy = "Mend them" + ", or give --skip-bad to check the rest" * bool(found.answers)
            raise Unreadable(f"has {counted(len(faults), 'bad row')}:{listed}\n{remedy}.")
    if faults:
        log.warning("Passed over %s, the first at %s.", counted(len(faults), "bad row"), faults[0])
    answers = list(found.answers.values())
    layout = ", ".join(f"the {role} in {name!r}" for role, name in roles.found.items())
    turns = "" if "answer" in roles.found else " from the assistant's turns"
    log.info("Read %s%s%s.", counted(len(answers), "answer"), turns, layout and f", with {layout}")
    if bare := sum(not answer.documents for answer in answers):
        log.warning(
            "Nothing was retrieved for %s. If there is a source, name it with --source-column.",
            counted(bare, "answer"),
        )
    return answers


class _Set:
    """Gathers the answers of rows, and the faults of the bad ones by line."""

    def __init__(self, table: Table, roles: Roles, reading: Reading) -> None:
        self._classes, self._roles, self._reading = table.class_names, roles, reading
        self._sources: dict[tuple[Document, ...], tuple[Document, ...]] = {}
        self._by_id: dict[str, set[Answer]] = {}
        self.answers: dict[str, Answer] = {}
        self.faults: list[tuple[int, str]] = []

    def read(self, records: Sequence[Record]) -> None:
        """Take all the rows. What a label means depends on the others, so labels come last."""
        context = chats.context_names(self._roles.chosen.get("source"))
        rows = []
        for position, record in enumerate(records, 1):
            with self._noting(record):
                row = Row(record.fields, self._roles.of(record.fields))
                if problem := record.problem_in(row.layout.values()):
                    raise ValueError(problem)
                if "answer" not in row.layout and not self._roles.has_whole_chats:
                    raise ValueError("the answer is empty")
                said = row.answers(context, "source" in self._roles.found)
                if said[1:] and any(cell_text(row[role]) for role in ("label", "spans")):
                    raise ValueError(
                        "one label or list of spans stands for several turns (put it in each turn, "
                        "or give --label-column none and --spans-column none)"
                    )
                rows.append((record, position, row, said))
        column = self._roles.found.get("label", "")
        cells = [self._mark("label", row, each) for *_, row, said in rows for each in said]
        labels = golds.Golds(column, cells, self._reading, self._classes.get(column))
        for record, position, row, said in rows:
            with self._noting(record):
                for answer in [self._answer(row, position, each, labels) for each in said]:
                    self._add(answer, row.layout.get("id", "id"))

    @contextmanager
    def _noting(self, record: Record) -> Iterator[None]:
        try:
            yield
        except ValueError as problem:
            self.faults.append((record.line, str(problem)))

    def _mark(self, role: str, row: Row, said: Said) -> object:
        """A label or spans, which a chat may have in each turn."""
        own = Row(said.fields, self._roles.of(said.fields))[role]
        return row[role] if own is None else own

    def _answer(self, row: Row, position: int, said: Said, labels: golds.Golds) -> Answer:
        documents = tuple(chunks.documents(said.source))
        gold = labels.of(self._mark("label", row, said))
        key = whole_number_text(row["id"]) or str(position)
        meta = values.meta(row.fields, row.layout)
        if said.turn or said.fields:
            marks = {
                r: n for r, n in self._roles.of(said.fields).items() if r in ("label", "spans")
            }
            own = json.loads(values.meta({"turn": said.turn, **said.fields}, marks))
            meta = values.meta(json.loads(meta) | own, {})
        return Answer(
            f"{key}:{said.turn}" if said.turn else key,
            said.text,
            self._sources.setdefault(documents, documents),
            said.question,
            *golds.marked(self._mark("spans", row, said), said.text, gold),
            meta,
        )

    def _add(self, answer: Answer, id_column: str) -> None:
        """An id depends only on the rows above, so it stays the same as the set grows."""
        sharing = self._by_id.setdefault(answer.id, set())
        if answer in sharing:
            raise ValueError(
                f"it repeats a row with the id {answer.id!r} (--id-column none numbers them)"
            )
        sharing.add(answer)
        if answer.id in self.answers:
            number = max(len(sharing), 2)
            while (key := f"{answer.id}#{number}") in self.answers:
                number += 1
            meta = values.meta(json.loads(answer.meta) | {id_column: answer.id}, {})
            answer = replace(answer, id=key, meta=meta)
        self.answers[answer.id] = answer
