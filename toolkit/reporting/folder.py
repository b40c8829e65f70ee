"""Writes generated files into a user's folder without ever overwriting one of theirs."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path

from toolkit.errors import ToolkitError

_MANIFEST = ".toolkit-files.json"


def check(folder: Path, names: Collection[str] = ("index.html",)) -> None:
    """Refuse a folder in which writing `names` would harm something."""
    blocker = next((each for each in (folder, *folder.parents) if each.exists()), folder)
    if not blocker.is_dir():
        raise ToolkitError(f"{blocker} is a file, not a folder. Name another place to write.")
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


def _written(folder: Path) -> set[str]:
    try:
        names = json.loads((folder / _MANIFEST).read_text(encoding="utf-8"))
        return {name for name in names if Path(name).name == name}
    except (OSError, ValueError, TypeError):
        return set()


def _list(folder: Path, names: set[str]) -> None:
    (folder / _MANIFEST).write_text(json.dumps(sorted(names)), encoding="utf-8")
