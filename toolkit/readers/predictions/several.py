"""The names of the runs in one call: one source under its name, or several files as a group."""

import os
from collections.abc import Sequence
from pathlib import Path

from toolkit.errors import UsageError
from toolkit.readers.sources import storable


def named(given: object, name: str) -> dict[str, object]:
    """Each source by the name of its run. A list of files, or a name with a final slash, groups."""
    if isinstance(given, str | os.PathLike):
        given = [Path(given)] if name.endswith("/") else Path(given).expanduser()
    if not (isinstance(given, list | tuple) and given and all(map(_is_file, given))):
        return {name: given}
    paths, group = [Path(each).expanduser() for each in given], name.removesuffix("/")
    if not group.strip() or Path("-") in paths:
        raise UsageError("A group needs a name in --as, and files rather than standard input.")
    return {f"{group}/{stem}": path for stem, path in zip(_stems(paths), paths, strict=True)}


def _is_file(given: object) -> bool:
    """A string in a list may also be a label or a reply."""
    return isinstance(given, os.PathLike) or (
        isinstance(given, str) and os.path.isfile(os.path.expanduser(given))  # noqa: PTH111, PTH113
    )


def _stems(paths: Sequence[Path]) -> list[str]:
    """Files of one name, such as seed1/out.json and seed2/out.json, go by their folders."""
    stems = [Path(path.name.removesuffix(".gz")).stem for path in paths]
    folders = [path.absolute().parent.parts[::-1] for path in paths]
    for names in (stems, *(zip(*folders, strict=False) if len({*stems}) == 1 else ())):
        if len({*names}) == len(paths):
            return [storable(each) for each in names]
    twice = next(stem for stem in stems if stems.count(stem) > 1)
    raise UsageError(
        f"Several files would be the run {twice!r}. Import each once, with its own --as GROUP/NAME."
    )
