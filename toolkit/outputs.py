"""Writes files for the user, under the one rule on what may be overwritten.

A command replaces or deletes a file only while it is, byte for byte, what that command wrote.
The proof is a digest, which moves with the folder or the file.
"""

import hashlib
import json
import logging
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from toolkit.errors import ToolkitError

log = logging.getLogger(__name__)

Content = str | Callable[[Path], object]
_Digests = set[tuple[str, str]]
_SEAL = b"\n<!-- Written by toolkit: "


@dataclass(frozen=True)
class Kind:
    """What a command writes.

    `record` is the file in the folder that lists names and digests. Without one, a file ends in
    its own digest as an HTML comment. Files that `form_a_whole` replace all the earlier ones.
    """

    record: str | None
    remedy: str
    form_a_whole: bool = False


REPORT = Kind(".toolkit-files.json", "name another folder", form_a_whole=True)
EXPORT = Kind(".toolkit-exports.json", "give --out another path")
MODEL = Kind(".toolkit-models.json", "give --out another path")
PAGE = Kind(None, "give --html another path")


def check(kind: Kind, folder: Path, names: Collection[str]) -> None:
    """Refuse a folder in which writing `names` would harm something."""
    with _explained(kind, folder):
        blocker = next((each for each in (folder, *folder.parents) if each.exists()), folder)
        if not blocker.is_dir():
            raise ToolkitError(f"{blocker} is a file, not a folder. Move it, or {kind.remedy}.")
        known = _known(kind, folder)
        for name in names:
            if not _may_replace(kind, folder / name, known):
                raise _refusal(kind, folder / name)


def write(kind: Kind, folder: Path, files: Mapping[str, Content]) -> None:
    """Write files by name, each from its text or by a function that fills the path it is given.

    Nothing is replaced until all are ready, and no file is ever seen half written.
    """
    check(kind, folder, files)
    with _explained(kind, folder):
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".toolkit-draft-", dir=folder) as temporary:
            drafts = Path(temporary)
            for name, content in files.items():
                if isinstance(content, str):
                    (drafts / name).write_text(content, encoding="utf-8", newline="\n")
                else:
                    content(drafts / name)
                if kind.record is None:
                    (drafts / name).write_bytes(_sealed((drafts / name).read_bytes()))
            _publish(kind, folder, drafts, files)


def is_page(path: Path) -> bool:
    """Whether a file is a page that a command wrote."""
    return path.is_file() and _may_replace(PAGE, path.resolve(), set())


def _publish(kind: Kind, folder: Path, drafts: Path, names: Collection[str]) -> None:
    def record(digests: _Digests) -> None:
        if kind.record:
            (drafts / kind.record).write_text(json.dumps(sorted(digests)), encoding="utf-8")
            (drafts / kind.record).replace(folder / kind.record)

    new = {(name, _digest(drafts / name)) for name in names}
    old = _known(kind, folder)
    record(old | new)  # both versions meanwhile, so that an interrupted write can be repeated
    for name in names:
        (drafts / name).replace(folder / name)
    # Read again, since another command may have added a file.
    others = {each for each in _known(kind, folder) if each[0] not in names}
    if kind.form_a_whole:
        for path in sorted({folder / name for name, _ in others}):
            if _may_replace(kind, path, others):
                path.unlink(missing_ok=True)
            else:
                log.warning("%s is out of date, but has changed since, so it is kept.", path)
        others = set()
    record(others | new)


def _may_replace(kind: Kind, path: Path, known: _Digests) -> bool:
    if path.is_symlink() or not path.is_file():
        return not (path.is_symlink() or path.exists())
    # The cheap tests come first, so that a database named by mistake is not read whole.
    if kind.record is None:
        page = path.read_bytes() if _opening(path).startswith(b"<!") else b""
        return page == _sealed(page.rpartition(_SEAL)[0])
    digests = {digest for name, digest in known if name == path.name}
    return bool(digests) and _digest(path) in digests


def _known(kind: Kind, folder: Path) -> _Digests:
    """The folder's record."""
    if kind.record is None:
        return set()
    path = folder / kind.record
    if path.is_symlink():
        raise _refusal(kind, path)
    try:
        entries = json.loads(path.read_bytes()) if path.exists() else []
        return {(name, str(digest)) for name, digest in entries if Path(name).name == name}
    except (ValueError, TypeError) as error:
        raise _refusal(kind, path) from error


def _opening(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(100)


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _sealed(page: bytes) -> bytes:
    return page + _SEAL + hashlib.sha256(page).hexdigest().encode() + b" -->\n"


def _refusal(kind: Kind, path: Path) -> ToolkitError:
    return ToolkitError(
        f"{path} exists, and this command did not write it or it has changed since. "
        f"Move it, or {kind.remedy}."
    )


@contextmanager
def _explained(kind: Kind, folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ToolkitError(
            f"Cannot write in {folder}: {error.strerror}. "
            f"Check its permissions and free space, or {kind.remedy}."
        ) from error
