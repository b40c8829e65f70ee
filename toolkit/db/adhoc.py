"""Runs a user's own SQL, and the saved queries in `sql/queries/`."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

import duckdb

from toolkit import assets
from toolkit.db.gateway import Database
from toolkit.db.interruption import arrow_rows, begin, stoppable
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.result import PlainResult, Result

_HINT = "`toolkit info --views` lists the views and their columns."


def run(db: Database, query: str, parameters: Mapping[str, object], *, write: bool) -> Result:
    """The rows of the last statement. Several statements succeed or fail together."""
    try:
        with stoppable(db.connection):
            return _run(db, query, parameters, write=write)
    except (duckdb.Error, RuntimeError) as error:
        if not write and (
            isinstance(error, duckdb.PermissionException) or "read-only mode" in str(error)
        ):
            raise ToolkitError(
                "`sql` is read-only by default: it writes nothing, and reads other files only in a "
                "plain SELECT. Add --write to allow this query."
            ) from error
        cause = str(error).partition("Stack Trace:")[0].strip()
        raise ToolkitError(f"The query failed. {cause}\n{_HINT}") from error


def _run(db: Database, query: str, parameters: Mapping[str, object], *, write: bool) -> Result:
    connection = db.connection
    statements = connection.extract_statements(query)
    if not statements:
        raise UsageError("The query is empty. Try `select * from pairs limit 5`.")
    _bind_variables(db, statements, parameters)
    kinds = {statement.type for statement in statements}
    if not write and kinds != {duckdb.StatementType.SELECT}:
        if db.is_guest:  # the setting below would bind the user's own connection, for good
            raise ToolkitError(
                "While this process has the file open through duckdb.connect, `sql` runs only "
                "SELECT. Run the query on that connection, or call close() on it first."
            )
        # A read-only connection still writes other files, with `copy` or `attach`.
        connection.execute("set enable_external_access = false")
    atomic = write and len(statements) > 1 and duckdb.StatementType.TRANSACTION not in kinds
    if atomic:
        connection.begin()
    for statement in statements:
        values = {name: parameters[name] for name in statement.named_parameters}
        rows = _fetched(begin(connection, statement, values))
    if atomic:
        connection.commit()
    elif write and duckdb.StatementType.TRANSACTION in kinds:
        _require_no_open_transaction(connection)
    return rows


def _fetched(cursor: duckdb.DuckDBPyConnection) -> Result:
    columns = cursor.description or ()
    types = [str(column[1]) for column in columns]
    if "pyarrow" in sys.modules or not types or not PlainResult.TYPES.keys() >= set(types):
        return Result(arrow_rows(cursor))
    return PlainResult([column[0] for column in columns], types, cursor.fetchall())


def saved_queries(folder: Path | None = None) -> dict[str, Path]:
    """The file of each saved query, by name. One of the user's hides a built-in namesake."""
    listed = os.environ.get("TOOLKIT_QUERIES", "").split(os.pathsep)
    own = [Path(each).expanduser() for each in (folder, *listed) if each]
    for each in own:
        if not each.is_dir():
            raise ToolkitError(
                f"{each} is no folder. Give --queries or TOOLKIT_QUERIES a folder of .sql files."
            )
    files = {
        path.stem.replace("_", "-"): path
        for each in (assets.SQL / "queries", *reversed(own))
        for path in sorted(each.glob("[!.]*.sql"))
        if path.is_file()
    }
    return dict(sorted(files.items()))


def is_built_in(name: str, folder: Path | None = None) -> bool:
    """Whether a saved query is the toolkit's, and so means the toolkit's views by their names."""
    path = saved_queries(folder).get(name.replace("_", "-"))
    return path is not None and path.parent == assets.SQL / "queries"


def saved_query(name: str, folder: Path | None = None) -> str:
    """The text of one saved query."""
    files = saved_queries(folder)
    if (path := files.get(name.replace("_", "-"))) is None:
        raise unknown("saved query", name, files, remedy="`toolkit sql --list` describes them.")
    return read_query(path)


def listing(folder: Path | None = None) -> Result:
    """Each saved query with its opening comment and its parameters."""
    rows = []
    for name, path in saved_queries(folder).items():
        text = read_query(path)
        opening = re.match(r"\s*--(?! *Parameters:)(.*)", text)
        stated = re.search(r"^-- *Parameters:(.*)", text, re.MULTILINE)
        used = re.findall(r"(?:getvariable\('|\$)([^\W\d]\w*)", text)
        parameters = stated[1].strip(" .") if stated else ", ".join(dict.fromkeys(used))
        description = opening[1].strip() if opening else ""
        rows.append({"name": name, "description": description, "parameters": parameters})
    return Result.of(rows)


def read_query(file: Path) -> str:
    """The text of a file of SQL."""
    try:
        return file.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise ToolkitError(f"Cannot read {file}: {cause}. Name a text file of SQL.") from error


def _require_no_open_transaction(connection: duckdb.DuckDBPyConnection) -> None:
    try:
        connection.rollback()
    except duckdb.TransactionException:
        return
    raise ToolkitError(
        "The query left a transaction open, so that transaction was undone. End it with `commit`."
    )


def _bind_variables(
    db: Database, statements: list[duckdb.Statement], parameters: Mapping[str, object]
) -> None:
    """Check the parameters, and offer each to `getvariable` as well as to `$name`."""
    needed = {name for statement in statements for name in statement.named_parameters}
    if any(name.isdigit() for name in needed):
        raise UsageError("The query has a parameter with no name. Write $NAME for each ? or $1.")
    if missing := sorted(needed - parameters.keys()):
        raise UsageError(f"The query needs ${missing[0]}. Give it with --param {missing[0]}=VALUE.")
    for name, value in parameters.items():
        is_used = name in needed or any(f"'{name}'" in each.query for each in statements)
        if not name.isidentifier() or not is_used:
            raise UsageError(f"The query has no parameter named {name!r}. Check its spelling.")
        begin(db.connection, f'set variable "{name}" = ?', [value])
