"""The per-user cache. An entry is a folder that is either whole or absent."""

import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from toolkit.errors import ToolkitError

log = logging.getLogger(__name__)


def root() -> Path:
    """The cache folder: `TOOLKIT_CACHE`, or the platform's usual place."""
    chosen = os.environ.get("TOOLKIT_CACHE")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_cache_path("entailment-toolkit", appauthor=False)


def is_offline() -> bool:
    """Whether `TOOLKIT_OFFLINE` forbids the network."""
    return os.environ.get("TOOLKIT_OFFLINE", "").strip().lower() not in ("", "0", "false", "no")


def require_network(missing: str) -> None:
    """Refuse to go on under `TOOLKIT_OFFLINE`, saying what is missing."""
    if is_offline():
        raise ToolkitError(
            f"TOOLKIT_OFFLINE is set, and this is neither installed nor in the cache at {root()}: "
            f"{missing}. Run `toolkit resources` without TOOLKIT_OFFLINE, or point TOOLKIT_CACHE "
            "at a copy of a filled cache."
        )


def entry(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `fill` writes the first time that it is needed."""
    target = root() / name
    if not target.is_dir():
        with workbench(name) as bench:
            if not target.is_dir():
                draft = bench / "draft"
                draft.mkdir()
                fill(draft)
                publish(draft, target)
    return target


@contextmanager
def workbench(name: str) -> Iterator[Path]:
    """An empty scratch folder beside the entries, held by one process at a time."""
    bench = root() / ".work" / name.replace("/", "-")
    try:
        bench.parent.mkdir(parents=True, exist_ok=True)
        with _locked(FileLock(f"{bench}.lock"), name):
            shutil.rmtree(bench, ignore_errors=True)  # what a killed process left
            bench.mkdir(mode=0o700)
            try:
                yield bench
            finally:
                shutil.rmtree(bench, ignore_errors=True)
    except OSError as error:
        raise ToolkitError(
            f"Cannot write the cache at {root()}: {error.strerror or error}. "
            "Set TOOLKIT_CACHE to a writable folder with 1 GB free."
        ) from error


def publish(draft: Path, target: Path) -> None:
    """Move a finished folder into place in one step."""
    target.parent.mkdir(parents=True, exist_ok=True)
    # NLTK refuses data that a group may write, which a umask of 002 would produce.
    parents = [parent for parent in target.parents if root() in parent.parents]
    for path in (*parents, draft, *draft.rglob("*")):
        path.chmod(path.stat().st_mode & ~0o022)
    draft.rename(target)


@contextmanager
def _locked(lock: FileLock, name: str) -> Iterator[None]:
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.warning("Waiting for another process that is preparing %s.", name)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
