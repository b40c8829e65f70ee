"""Writes generated files into a user's folder without ever overwriting one of theirs."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from toolkit.errors import ToolkitError

_MANIFEST = ".toolkit-files.json"
# Apart from the report's list, since a report deletes what it no longer needs.
_EXPORTS = ".toolkit-exports.json"


def check(folder: Path, names: Collection[str] = ("index.html",)) -> None:
    """Refuse a folder in which writing `names` would harm something."""
    _require_folder(folder)
    ours = _written(folder)
    for name in names:
        path = folder / name
        if path.is_symlink() or (path.exists() and name not in ours):
            raise ToolkitError(
                f"{path} exists and the toolkit did not write it. Move it, or name another folder."
            )


def write(folder: Path, files: Mapping[str, str]) -> None:
    """Replace what an earlier call wrote with `files`, by name."""
    check(folder, files)
    earlier = _written(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Listed before they are written, so that an interrupted report can be written again.
        _list(folder, earlier | files.keys())
        for name, content in files.items():
            (folder / name).write_text(content, encoding="utf-8")
        for name in earlier - files.keys():
            (folder / name).unlink(missing_ok=True)
        _list(folder, set(files))
    except OSError as error:
        raise ToolkitError(
            f"Cannot write in {folder}: {error.strerror}. Name a writable folder with room."
        ) from error


def add(folder: Path, writers: Mapping[str, Callable[[Path], object]]) -> None:
    """Have each writer make the file of its name, and delete nothing.

    A file is replaced only while it is, byte for byte, what an earlier call wrote.
    """
    _require_folder(folder)
    try:
        ours = _exported(folder)
        for name in writers:
            path = folder / name
            if path.is_symlink() or (
                path.exists() and not (path.is_file() and [name, _digest(path)] in ours)
            ):
                raise ToolkitError(
                    f"{path} exists, and export did not write it or it has changed since. "
                    "Move it, or give --out another path."
                )
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".toolkit-draft-", dir=folder) as temporary:
            drafts = Path(temporary)

            def record(entries: list[list[str]]) -> None:
                (drafts / _EXPORTS).write_text(json.dumps(entries), encoding="utf-8")
                (drafts / _EXPORTS).replace(folder / _EXPORTS)

            for name, writer in writers.items():
                writer(drafts / name)
            new = [[name, _digest(drafts / name)] for name in writers]
            # Both versions are listed meanwhile, so that an interrupted export can be repeated.
            record(_exported(folder) + new)
            for name in writers:
                (drafts / name).replace(folder / name)
            record([each for each in _exported(folder) if each[0] not in writers] + new)
    except OSError as error:
        raise ToolkitError(
            f"Cannot write in {folder}: {error.strerror}. Name a writable folder with room."
        ) from error


def _require_folder(folder: Path) -> None:
    blocker = next((each for each in (folder, *folder.parents) if each.exists()), folder)
    if not blocker.is_dir():
        raise ToolkitError(f"{blocker} is a file, not a folder. Name another place to write.")


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _exported(folder: Path) -> list[list[str]]:
    path = folder / _EXPORTS
    try:
        return [[name, digest] for name, digest in json.loads(path.read_text(encoding="utf-8"))]
    except FileNotFoundError:
        return []
    except (ValueError, TypeError) as error:
        raise ToolkitError(
            f"{path} is not the list that export keeps. Move it, or give --out another path."
        ) from error


def _written(folder: Path) -> set[str]:
    try:
        names = json.loads((folder / _MANIFEST).read_text(encoding="utf-8"))
        return {name for name in names if Path(name).name == name}
    except (OSError, ValueError, TypeError):
        return set()


def _list(folder: Path, names: set[str]) -> None:
    (folder / _MANIFEST).write_text(json.dumps(sorted(names)), encoding="utf-8")
