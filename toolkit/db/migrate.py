"""Bringing an older database file up to date."""

import filecmp
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from toolkit.db import connection, views
from toolkit.db.gateway import cause_of, is_disk_full
from toolkit.errors import ToolkitError


@dataclass(frozen=True)
class Migration:
    """What `migrate` did. `backup` is None when the format was current already."""

    before: str
    after: str
    backup: Path | None


def migrate(path: Path) -> Migration:
    """Back the file up and apply the revisions that it lacks."""
    latest = connection.revisions()[-1]
    with connection.opened(path, write=True) as db:
        before = str(connection.revision(db))
        if before == latest:
            if not views.are_current(db):
                views.install(db)
            return Migration(before, latest, None)
        # A copy is whole only with the log folded in. Closing does that too, but fails silently.
        db.execute("checkpoint")
    backup = _back_up(path, before)
    with connection.opened(path, write=True) as db:
        from toolkit.db import upgrade

        try:
            upgrade.to_latest(db)
        except Exception as error:  # a revision may run any code
            remedy = "Free some disk space and run it again. " if is_disk_full(error) else ""
            raise ToolkitError(
                f"Migrating {path} from format {before} failed: {cause_of(error)}. {remedy}"
                f"{backup} is the file as it was; the release that made it still reads it."
            ) from error
    return Migration(before, latest, backup)


def _back_up(path: Path, revision: str) -> Path:
    names = (f"{path.name}.{revision}{f'-{n}' if n else ''}.bak" for n in count())
    # An interrupted migration may have left this very backup.
    backup = next(
        each
        for each in map(path.with_name, names)
        if not os.path.lexists(each) or _is_copy(each, path)
    )
    if backup.exists():
        return backup
    draft = backup.with_name(f".{backup.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        shutil.copy(path, draft)  # with its permissions: a private file stays private
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        return draft.rename(backup)
    except OSError as error:
        raise ToolkitError(
            f"Cannot write the backup {backup}: {error.strerror}. Nothing was migrated; "
            "free some disk space beside the database and try again."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_copy(other: Path, path: Path) -> bool:
    try:
        return not other.samefile(path) and filecmp.cmp(other, path, shallow=False)
    except OSError:
        return False
