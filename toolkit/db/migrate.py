"""Bringing an older database file up to date."""

import filecmp
import os
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from toolkit.db import connection
from toolkit.db.gateway import cause_of, is_disk_full
from toolkit.errors import ToolkitError


@dataclass(frozen=True)
class Migration:
    """What `migrate` did. `backup` is None when the format was current already."""

    before: str
    after: str
    backup: Path | None


def migrate(path: Path) -> Migration:
    """Upgrade a copy of the file, back the file up, and move the copy into its place."""
    latest = connection.revisions()[-1]
    with connection.opened(path, write=True) as db:
        before = str(connection.revision(db))
    if before == latest:
        return Migration(before, latest, None)
    try:
        with connection.replacing(path) as (file, draft):
            shutil.copy(file, draft)
            connection.upgrade_draft(draft)
            backup = _back_up(file, before, draft.with_suffix(".bak"))
    except Exception as error:  # a revision may run any code
        cause = error.strerror if isinstance(error, OSError) else cause_of(error).rstrip("!")
        remedy = (
            "Free some disk space, twice its size, and" if is_disk_full(error) else "Mend that, and"
        )
        raise ToolkitError(
            f"Migrating {path} from format {before} failed: {cause}. The file is as it was, and "
            f"the release that made it still reads it. {remedy} run `toolkit migrate` again."
        ) from error
    return Migration(before, latest, backup)


def _back_up(path: Path, revision: str, draft: Path) -> Path:
    names = (f"{path.name}.{revision}{f'-{n}' if n else ''}.bak" for n in count())
    # An interrupted migration may have left this very backup.
    backup = next(
        each
        for each in map(path.with_name, names)
        if not os.path.lexists(each) or _is_copy(each, path)
    )
    if not backup.exists():
        shutil.copy(path, draft)
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.rename(backup)
    return backup


def _is_copy(other: Path, path: Path) -> bool:
    try:
        return not other.samefile(path) and filecmp.cmp(other, path, shallow=False)
    except OSError:
        return False
