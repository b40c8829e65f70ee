"""Bringing an older database file up to date."""

import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from toolkit.db import connection, views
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
    # Closing has folded the write-ahead log into the file, so a plain copy is whole.
    backup = _back_up(path, before)
    with connection.opened(path, write=True) as db:
        from toolkit.db import upgrade

        try:
            upgrade.to_latest(db)
        except Exception as error:  # a revision may run any code
            cause = str(error).strip().partition("\n")[0]
            raise ToolkitError(
                f"Migrating {path} from format {before} failed: {cause}. "
                f"{backup} is the file as it was; the release that made it still reads it."
            ) from error
    return Migration(before, latest, backup)


def _back_up(path: Path, revision: str) -> Path:
    names = (f"{path.name}.{revision}{f'-{n}' if n else ''}.bak" for n in count())
    backup = next(each for each in map(path.with_name, names) if not each.exists())
    draft = backup.with_name(f".{backup.name}.partial")
    try:
        shutil.copy(path, draft)  # with its permissions: a private file stays private
        return draft.rename(backup)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise ToolkitError(
            f"Cannot write the backup {backup}: {error.strerror}. Nothing was migrated; "
            "make room beside the database and try again."
        ) from error
