"""Opening, creating and recognising database files."""

from __future__ import annotations

import glob
import logging
import shutil
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import duckdb

from toolkit import assets
from toolkit.db import erasure, files, views
from toolkit.db.gateway import Database, cause_of, is_disk_full
from toolkit.errors import ToolkitError

log = logging.getLogger(__name__)

_TURNS: dict[Path, threading.RLock] = {}


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """An up-to-date database, read-only. Views from another release are first renewed."""
    with _turn(path), opened(path, write=False) as db:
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
    if (name := path.name.partition(".")[0]).lower() in ("_store", "_views"):
        raise ToolkitError(f"DuckDB would take {path} for the schema {name}. Give it another name.")
    with _turn(path):
        if create and not path.exists():
            _create(path)
        with opened(path, write=True) as db:
            _require_latest(db, path)
            shutil.rmtree(_draft_folder(path), ignore_errors=True)  # left by a kill
            db.prefer_own_views()
            if not views.are_current(db):
                views.install(db)
            yield db
            is_due = erasure.is_due(db)
        if is_due:
            _erase(path)


@contextmanager
def opened(path: Path, *, write: bool) -> Iterator[Database]:
    """A toolkit database of any revision that this release knows."""
    files.require_duckdb_file(path)
    with files.connected(path, write=write) as db:
        found = revision(db)
        if found is None:
            raise ToolkitError(
                f"{path} is a DuckDB file, but no toolkit database. {files.ANOTHER_FILE}"
            )
        if found not in revisions():
            raise ToolkitError(
                f"{path} has format {found}, from a newer toolkit; this one reads up to "
                f"{revisions()[-1]}. Upgrade the toolkit. The file is untouched."
            )
        yield db


def _turn(path: Path) -> AbstractContextManager[object]:
    """One process cannot have a file open in two ways, so its threads wait for each other."""
    return _TURNS.setdefault(path.resolve(), threading.RLock())


def in_memory() -> Database:
    """An empty database that lasts as long as the object."""
    return _upgraded(files.in_memory())


def bare() -> Database:
    """As `in_memory`, in a fraction of the time: without migrations, comments or aliases."""
    from toolkit.db.schema.declaring import definitions

    db = files.in_memory()
    db.execute(f"create schema _store; create schema _views; {definitions()}")
    db.prefer_own_views()
    views.create(db)
    return db


def backups(path: Path) -> list[Path]:
    """The copies that `migrate` has left beside a file."""
    return sorted(path.parent.glob(f"{glob.escape(path.name)}.[0-9]*.bak"))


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


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A path at which to prepare a file that is then moved to `path`, whole."""
    from filelock import FileLock

    folder = _draft_folder(path)
    draft = folder / "draft.duckdb"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(folder / "lock"):
            for leftover in (*folder.glob("draft.*"), files.log_of(draft)):
                if leftover.is_file():
                    leftover.unlink()
            yield draft
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):  # where the log had a folder of its own
            files.log_of(draft).parent.rmdir()


def upgrade_draft(draft: Path) -> None:
    """Bring a new file, or the copy of an old one, to the latest format."""
    with files.connected(draft, write=True) as db:
        if revision(db):  # an earlier release left what it removed in the file's bytes
            erasure.request(_upgraded(db))
        else:
            _upgraded(db)
        db.execute("checkpoint")  # closing does that too, but on a full disk it fails silently


@contextmanager
def replacing(path: Path) -> Iterator[tuple[Path, Path]]:
    """The real file, with its log folded in, and a draft that takes its place after the block."""
    file = path.resolve() if path.is_symlink() else path
    with _turn(file), drafting(file) as draft:
        with opened(file, write=True) as db:
            db.execute("checkpoint")  # closing does that too, but fails silently
        state = _state(file)
        yield file, draft
        shutil.copymode(file, draft)  # a private file stays private
        with opened(file, write=True):  # or a holder would be left the old file
            is_unchanged = _state(file) == state
        if not is_unchanged:
            raise RuntimeError("another program changed it meanwhile")
        draft.replace(file)


def _state(file: Path) -> tuple[int, int, bool]:
    return file.stat().st_mtime_ns, file.stat().st_size, files.log_of(file).exists()


def _erase(path: Path) -> None:
    try:
        with replacing(path) as (file, draft), opened(file, write=True) as db:
            erasure.copy(db, draft)
    except (ToolkitError, OSError, RuntimeError) as error:
        raise ToolkitError(
            f"The change is made, but what it deleted can still be read in the bytes of {path}, "
            f"since the file could not be written anew: {cause_of(error)}. That needs as much free "
            "space as the file takes. Do not share it until `toolkit migrate` has succeeded."
        ) from error


def _draft_folder(path: Path) -> Path:
    # One fixed name, so that the next command clears what a killed one left. A `?` in it would
    # put the draft's log outside.
    return path.with_name(f".{path.name.replace('?', '%3F')}.draft")


def _create(path: Path) -> None:
    """Make the file elsewhere and move it in, so that none exists without its schema."""
    from sqlalchemy.exc import DBAPIError

    try:
        with drafting(path) as draft:
            if not path.exists():
                upgrade_draft(draft)
                files.log_of(path).unlink(missing_ok=True)  # the log of a deleted database
                draft.rename(path)
    except (OSError, DBAPIError, duckdb.Error, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else cause_of(error)
        remedy = "Free some disk space, or give" if is_disk_full(error) else "Give"
        raise ToolkitError(
            f"Cannot create {path}: {cause}. {remedy} --db a path in a writable folder."
        ) from error


def _upgraded(db: Database) -> Database:
    from toolkit.db import upgrade

    upgrade.apply(db, [each for each in revisions() if each > (revision(db) or "")])
    return db
