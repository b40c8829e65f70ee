"""The SQL shell. Each statement opens the database anew, so an idle shell locks nobody out."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
from typer import Exit

from toolkit.cli.options import Format
from toolkit.cli.output import echo, print_result
from toolkit.cli.terminal import say
from toolkit.errors import ToolkitError, UsageError

if TYPE_CHECKING:
    from toolkit.workspace import Workspace

COMMANDS = {
    ".views": "list the views and tables; .views NAME lists one's columns",
    ".list": "list the saved queries",
    ".saved": "run one: .saved NAME [K=V]...",
    ".format": "print rows as table, csv, json, markdown or latex",
    ".help": "show this",
    ".quit": "leave, as Ctrl-D does",
}
_LONGEST_SCRIPT = 50_000_000  # characters
_BLANK = re.compile(r"(?:\s|;|--[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_FLEETING = re.compile(r"(?i)(set|use|attach|prepare|create\s+(or\s+replace\s+)?temp(orary)?)\b")
_SETTING = re.compile(r"""(?i)(re)?set\s+variable\s+"?([^\W\d]\w*)""")
_COLUMNS = """
    select table_name as name, column_name as "column", lower(data_type) as type, comment as meaning
    from duckdb_columns() where not internal and schema_name = 'main'
    order by table_name, column_index
"""


def split(text: str) -> tuple[list[str], str]:
    """The finished statements and dot commands, and the rest. A transaction counts as one."""
    finished = []
    while text := _stripped(text):
        end = len(text.partition("\n")[0]) if text.startswith(".") else _end_of_statement(text)
        if end is None:
            break
        finished.append(text[:end])
        text = text[end:]
    return finished, text


def _stripped(text: str) -> str:
    blank = _BLANK.match(text)
    return text[blank.end() if blank else 0 :]


def _end_of_statement(text: str) -> int | None:
    is_transaction = re.match(r"(?i)(begin|start)\b", text)
    data, start = text.encode(), 0
    for offset, _ in duckdb.tokenize(text):  # offsets count bytes
        if data[offset : offset + 1] == b";":
            last, start = _stripped(data[start:offset].decode()), offset + 1
            if not is_transaction or re.match(r"(?i)(commit|end|rollback|abort)\b", last):
                return len(data[:start].decode())
    return None


@dataclass
class Shell:
    """Runs statements from a terminal or a pipe."""

    workspace: Workspace
    form: Format
    parameters: Mapping[str, object]
    queries: Path | None = None
    write: bool = False

    def start(self) -> None:
        """Read standard input to its end."""
        if sys.stdin and sys.stdin.isatty():
            self.converse()
        else:
            self._run_script()

    def converse(self) -> None:
        """Prompt until the user leaves."""
        from toolkit.cli.prompt import Names, session

        names = Names(self._columns(), COMMANDS, self._saved_names())
        prompt = session(names, lambda text: not split(text)[1])
        mode = "writable" if self.write else "read-only"
        say(f"{self.workspace.path}, {mode}. End a statement with ; and type .help for more.")
        while True:
            try:
                finished, rest = split(prompt.prompt())
                if all(map(self._run, [*finished, *filter(None, [rest])])) and self.write:
                    names.columns = self._columns()
            except KeyboardInterrupt:
                continue
            except ToolkitError as error:
                say(f"Error: {error}")
            except EOFError:
                return

    def _run_script(self) -> None:
        try:
            text = sys.stdin.read(_LONGEST_SCRIPT + 1) if sys.stdin else ""
            text.encode()
        except UnicodeError as error:
            raise ToolkitError("Standard input is not UTF-8. Pipe in SQL as text.") from error
        except OSError:
            text = ""
        if len(text) > _LONGEST_SCRIPT:
            raise ToolkitError(
                f"Standard input holds more than {_LONGEST_SCRIPT:,} characters. "
                "Save the SQL in a file, and give --file."
            )
        finished, rest = split(text.removeprefix("\ufeff"))
        if not finished and not rest:
            raise UsageError(
                "Standard input holds no SQL. Give one of: a query, --file FILE, --saved NAME."
            )
        self.workspace.sql("select 1")  # an unusable database is reported once
        has_failed = False
        for statement in [*finished, *filter(None, [rest])]:
            try:
                has_failed |= not self._run(statement)
            except EOFError:
                break
            if has_failed and self.write:  # later changes may rest on the one that failed
                break
        if has_failed:
            raise Exit(1)

    def _run(self, statement: str) -> bool:
        try:
            if statement.startswith("."):
                self._command(statement.rstrip("; \r"))
                return True
            used = {
                name: value
                for name, value in self.parameters.items()
                if re.search(rf"\${re.escape(name)}\b|'{re.escape(name)}'", statement)
            }
            if setting := _SETTING.match(statement):
                # The connection forgets it, so it is kept as --param is.
                name, value = setting[2], None
                if not setting[1]:
                    query = f"{statement}\n; select getvariable('{name}') as value"
                    value = self.workspace.sql(query, used, write=self.write)[0]["value"]
                self.parameters = {**self.parameters, name: value}
                return True
            print_result(self.workspace.sql(statement, used, write=self.write), self.form)
        except ToolkitError as error:
            say(f"Error: {error}")
            return False
        if _FLEETING.match(statement):
            say("That lasts for one statement only. Use --param, or put the script in a --file.")
        return True

    def _command(self, line: str) -> None:
        try:
            words = shlex.split(line)
        except ValueError as error:
            raise UsageError("A quote is not closed. Close it.") from error
        match words:
            case [".quit" | ".exit"]:
                raise EOFError
            case [".help"]:
                for name, meaning in COMMANDS.items():
                    echo(f"{name:9}{meaning}")
            case [".format", name] if name in list(Format):
                self.form = Format(name)
            case [".list"]:
                print_result(self.workspace.saved_queries(self.queries), self.form)
            case [".views"]:
                query = f"select distinct name from ({_COLUMNS}) order by name"
                print_result(self.workspace.sql(query), self.form)
            case [".views", name]:
                query = f"select * exclude (name) from ({_COLUMNS}) where name = $name"
                if not (rows := self.workspace.sql(query, {"name": name})):
                    raise ToolkitError(f"There is no view named {name!r}. .views lists them.")
                print_result(rows, self.form)
            case [".saved", name, *given] if all("=" in each for each in given):
                values = dict(each.split("=", 1) for each in given)
                rows = self.workspace.sql(
                    params=values, saved=name, queries=self.queries, write=self.write
                )
                print_result(rows, self.form)
            case _:
                raise UsageError(f"{line} is not understood. .help lists the commands.")

    def _columns(self) -> dict[str, list[str]]:
        columns: dict[str, list[str]] = {}
        for row in self.workspace.sql(_COLUMNS):
            columns.setdefault(row["name"], []).append(row["column"])
        return columns

    def _saved_names(self) -> list[str]:
        return [row["name"] for row in self.workspace.saved_queries(self.queries)]
