"""Connects to a DuckDB file, or says what stands in the way."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from toolkit.db import memory
from toolkit.db.gateway import Database, cause_of, is_disk_full
from toolkit.db.interruption import stoppable
from toolkit.errors import ToolkitError

ANOTHER_FILE = "Give --db the path of a file that `toolkit build-db` made, or a new path."

# The storage version is pinned so that a newer DuckDB never writes a file that an older cannot
# read. Extensions would be fetched from the network.
_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "storage_compatibility_version": "v1.2.0",
    "autoinstall_known_extensions": False,
}
_WRITING_MEMORY = "2500MB"  # or a build would fill most of the machine with cached blocks
# DuckDB's defaults for the settings that change a query's rows, and that a user can set for all.
_AS_A_GUEST = """
    set session default_order = 'asc'; set session default_null_order = 'nulls_last';
    set session default_collation = ''; set session preserve_insertion_order = true;
    set session integer_division = false; set session ieee_floating_point_ops = true;
    begin transaction read only
"""
# DuckDB cannot always name the holder, and Windows words the refusal in the user's language.
_HOLDER = re.compile(r"(?:lock is held|already open) in\s+(.*?PID -?\d+\)?)")
_IN_USE = "being used by another process"


def in_memory() -> Database:
    """A connection to no file."""
    return _tuned(Database(duckdb.connect(":memory:", config=_CONFIG)))


@contextmanager
def connected(path: Path, *, write: bool) -> Iterator[Database]:
    """A connection that lasts as long as the block."""
    file = path.resolve()
    if write:
        _require_writable(path, file)
        _make_room_for_log(file)
    try:
        db = _connect(file, write=write)
    except duckdb.Error as error:
        raise _refusal(path, error) from error
    with closing(db.connection), stoppable(db.connection):
        _tuned(db)
        if db.is_guest:
            db.execute(_AS_A_GUEST)
        else:
            _allot(db, file, write=write)
        yield db


def log_of(file: Path) -> Path:
    """Where DuckDB keeps a file's log. It takes a `?` to begin the query of a URL."""
    before, mark, after = str(file.resolve()).partition("?")
    return Path(f"{before}.wal{mark}{after}" if os.name == "posix" else f"{file.resolve()}.wal")


def require_duckdb_file(path: Path) -> None:
    """Refuse what DuckDB would open as a view, such as CSV, or hand to an extension."""
    try:
        magic = _first_bytes(path, 12)[8:]
    except FileNotFoundError:
        raise ToolkitError(
            f"There is no database at {path}. Make one with `toolkit build-db`, or give --db."
        ) from None
    except PermissionError as error:
        if os.access(path, os.R_OK) and path.is_file():
            return  # this is how Windows reports a lock, whose holder DuckDB can name
        raise ToolkitError(
            f"Cannot read {path}: {error.strerror}. Ask its owner to let you read it."
        ) from error
    except OSError as error:
        raise ToolkitError(f"Cannot read {path}: {error.strerror}. {ANOTHER_FILE}") from error
    if magic != b"DUCK":
        raise ToolkitError(f"{path} is no toolkit database. {ANOTHER_FILE}")


def _first_bytes(path: Path, count: int) -> bytes:
    # Closing any descriptor of a file drops all of this process's POSIX locks on it, those of a
    # notebook's own connection too. So one that is open already is borrowed.
    wanted, descriptors = path.stat(), Path("/dev/fd")
    for entry in descriptors.iterdir() if descriptors.is_dir() else ():
        with suppress(OSError):
            if os.path.samestat(os.fstat(int(entry.name)), wanted):
                return os.pread(int(entry.name), count, 0)
    with path.open("rb") as stream:
        return stream.read(count)


def _require_writable(path: Path, file: Path) -> None:
    folders = [next(filter(Path.is_dir, each.parents)) for each in (file, log_of(file))]
    for each in filter(Path.exists, (*folders, file)):
        if not os.access(each, os.W_OK):
            fault = "the file" if each == file else f"the folder {each}, where its log goes,"
            raise ToolkitError(
                f"Cannot change {path}: {fault} is read-only for you. Make that writable, or "
                "work on a copy of the file in a folder of your own."
            )


def _make_room_for_log(file: Path) -> None:
    """A `?` in a folder's name puts the log in another folder, which DuckDB does not make."""
    for folder, twin in zip(reversed(log_of(file).parents), reversed(file.parents), strict=True):
        if folder != twin:
            folder.mkdir(mode=twin.stat().st_mode, exist_ok=True)


def _connect(file: Path, *, write: bool) -> Database:
    try:
        return Database(duckdb.connect(file, read_only=not write, config=_CONFIG))
    except duckdb.ConnectionException:
        # This process has the file open with other settings. A reader joins a plain
        # `duckdb.connect`, since opening the file apart would drop that connection's lock.
        for read_only in () if write else (True, False):
            with suppress(duckdb.ConnectionException):
                return Database(duckdb.connect(file, read_only=read_only), is_guest=True)
        raise


def _refusal(path: Path, error: duckdb.Error) -> ToolkitError:
    named = _HOLDER.search(str(error))
    holder = named[1] if named else "another program"
    is_here = isinstance(error, duckdb.ConnectionException) or "already attached" in str(error)
    if is_here or holder.endswith(f"(PID {os.getpid()})"):
        return ToolkitError(
            f"{path} is locked by another DuckDB connection in this process (PID {os.getpid()}). "
            "Call close() on what duckdb.connect returned, or detach the file, then try again. "
            "A Workspace can read beside a duckdb.connect that has no config, but never write."
        )
    if named or _IN_USE in str(error):
        return ToolkitError(
            f"{path} is locked by {holder}. DuckDB allows one writer or many readers: "
            "close it there, or wait for that process to finish, then try again."
        )
    remedy = (
        "Free some disk space and try again."
        if is_disk_full(error)
        else "Check its permissions and that nothing else has it locked; "
        "if it is damaged, restore a copy or build a new file."
    )
    return ToolkitError(f"Cannot open {path}: {cause_of(error)}. {remedy}")


def _tuned(db: Database) -> Database:
    db.execute("set enable_progress_bar = false")
    # In DuckDB 1.5.6 this optimizer loses rows of a query that joins the same tables twice.
    db.execute(
        "set disabled_optimizers = "  # for every connection to the file, so a user's own are kept
        "'common_subplan,' || current_setting('disabled_optimizers')"
    )
    return db


def _allot(db: Database, file: Path, *, write: bool) -> None:
    """Set how much memory it may use, and where it spills the rest."""
    if limit := os.environ.get("TOOLKIT_MEMORY_LIMIT", _WRITING_MEMORY if write else None):
        memory.limit(db.connection, limit)
    if not os.access(file.parent, os.W_OK):
        with suppress(OSError, ToolkitError):  # most queries never spill
            db.execute("set temp_directory = ?", _spill_folder(file).name)


@cache
def _spill_folder(_file: Path) -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="toolkit-")
