"""Opening, creating and recognising database files."""

import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import duckdb

from toolkit import assets
from toolkit.db import memory, views
from toolkit.db.gateway import Database, cause_of, is_disk_full
from toolkit.errors import ToolkitError

log = logging.getLogger(__name__)

# The storage version is pinned so that a newer DuckDB never writes a file that an older cannot
# read. Extensions would be fetched from the network.
_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "storage_compatibility_version": "v1.2.0",
    "autoinstall_known_extensions": False,
}
_WRITING_MEMORY = "2500MB"  # or a build would fill most of the machine with cached blocks
_ANOTHER_FILE = "Give --db the path of a file that `toolkit build-db` made, or a new path."


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """An up-to-date database, read-only. Views from another release are first renewed."""
    with opened(path, write=False) as db:
        _require_latest(db, path)
        db.prefer_own_views()
        if views.are_current(db):
            yield db
            return
    try:
        with writing(path):
            log.info("Renewed the views of %s, which were another release's.", path)
    except ToolkitError as error:
        raise ToolkitError(
            f"{path} has the views of another release, and `toolkit migrate` must renew them "
            f"before it is read. {error}"
        ) from error
    with reading(path) as db:
        yield db


@contextmanager
def writing(path: Path, *, create: bool = False) -> Iterator[Database]:
    """An up-to-date database, locked for writing."""
    if create and not path.exists():
        _create(path)
    with opened(path, write=True) as db:
        _require_latest(db, path)
        shutil.rmtree(_draft_folder(path), ignore_errors=True)  # left by a kill
        db.prefer_own_views()
        if not views.are_current(db):
            views.install(db)
        yield db


@contextmanager
def opened(path: Path, *, write: bool) -> Iterator[Database]:
    """A toolkit database of any revision that this release knows."""
    _require_duckdb_file(path)
    with closing(_connect(path, write=write)) as connection:
        db = Database(connection)
        found = revision(db)
        if found is None:
            raise ToolkitError(f"{path} is a DuckDB file, but no toolkit database. {_ANOTHER_FILE}")
        if found not in revisions():
            raise ToolkitError(
                f"{path} has format {found}, from a newer toolkit; this one reads up to "
                f"{revisions()[-1]}. Upgrade the toolkit. The file is untouched."
            )
        yield db


def in_memory() -> Database:
    """An empty database that lasts as long as the object."""
    return _upgraded(_tuned(duckdb.connect(":memory:", config=_CONFIG)))


def revisions() -> list[str]:
    """Every format version, oldest first, read without the cost of importing Alembic."""
    return sorted(path.name[:4] for path in (assets.MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision(db: Database) -> str | None:
    """A database's format version; None if the toolkit did not make it."""
    try:
        rows = db.connection.execute("select version_num from _store.alembic_version").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        return None
    return str(rows[0][0]) if rows else None


def _require_latest(db: Database, path: Path) -> None:
    if revision(db) != revisions()[-1]:
        raise ToolkitError(
            f"{path} has the older format {revision(db)}. Run `toolkit migrate` on it first."
        )


def _require_duckdb_file(path: Path) -> None:
    # DuckDB would open a CSV file as a view, and hand an SQLite file to an extension.
    try:
        magic = _first_bytes(path, 12)[8:]
    except FileNotFoundError:
        raise ToolkitError(
            f"There is no database at {path}. Make one with `toolkit build-db`, or give --db."
        ) from None
    except OSError as error:
        raise ToolkitError(f"Cannot read {path}: {error.strerror}. {_ANOTHER_FILE}") from error
    if magic != b"DUCK":
        raise ToolkitError(f"{path} is no toolkit database. {_ANOTHER_FILE}")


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


def _connect(path: Path, *, write: bool) -> duckdb.DuckDBPyConnection:
    try:
        connection = duckdb.connect(path.resolve(), read_only=not write, config=_CONFIG)
    except duckdb.ConnectionException as error:
        raise ToolkitError(
            f"{path} is locked by another DuckDB connection in this process (PID {os.getpid()}). "
            "Close that connection, then try again."
        ) from error
    except duckdb.Error as error:
        if holder := re.search(r"(?:lock is held|already open) in\s+(.+?\(PID \d+\))", str(error)):
            raise ToolkitError(
                f"{path} is locked by {holder[1]}. DuckDB allows one writer or many readers: "
                "close it there, or wait for that process to finish, then try again."
            ) from error
        if is_disk_full(error):
            raise ToolkitError(
                f"Cannot open {path}: {cause_of(error)}. Free some disk space and try again."
            ) from error
        raise ToolkitError(
            f"Cannot open {path}: {cause_of(error)}. Check its permissions and that "
            "nothing else has it locked; if it is damaged, restore a copy or build a new file."
        ) from error
    if limit := os.environ.get("TOOLKIT_MEMORY_LIMIT", _WRITING_MEMORY if write else None):
        memory.limit(connection, limit)
    return _tuned(connection)


def _tuned(connection: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
    connection.execute("set enable_progress_bar = false")
    # In DuckDB 1.5.6 this optimizer loses rows of a query that joins the same tables twice.
    connection.execute("set disabled_optimizers = 'common_subplan'")
    return connection


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A path at which to prepare a file that is then moved to `path`, whole."""
    from filelock import FileLock

    folder = _draft_folder(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            for leftover in folder.glob("draft.*"):
                if leftover.is_file():
                    leftover.unlink()
            yield folder / "draft.duckdb"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def upgrade_draft(draft: Path) -> None:
    """Bring a new file, or the copy of an old one, to the latest format."""
    with closing(_connect(draft, write=True)) as connection:
        # Closing folds the log in too, but on a full disk it fails silently.
        _upgraded(connection).execute("checkpoint")


def _draft_folder(path: Path) -> Path:
    # One fixed name, so that the next command clears what a killed one left.
    return path.with_name(f".{path.name}.draft")


def _create(path: Path) -> None:
    """Make the file elsewhere and move it in, so that none exists without its schema."""
    from sqlalchemy.exc import DBAPIError

    try:
        with drafting(path) as draft:
            if not path.exists():
                upgrade_draft(draft)
                Path(f"{path}.wal").unlink(missing_ok=True)  # the log of a deleted database
                draft.rename(path)
    except (OSError, DBAPIError, duckdb.Error, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else cause_of(error)
        remedy = "Free some disk space, or give" if is_disk_full(error) else "Give"
        raise ToolkitError(
            f"Cannot create {path}: {cause}. {remedy} --db a path in a writable folder."
        ) from error


def _upgraded(connection: duckdb.DuckDBPyConnection) -> Database:
    from toolkit.db import upgrade

    db = Database(connection)
    upgrade.apply(db, [each for each in revisions() if each > (revision(db) or "")])
    return db
