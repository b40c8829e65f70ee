"""Files from other releases. A later release is played by one more revision."""

import errno
import shutil
from pathlib import Path

import duckdb
import pytest

from toolkit import ToolkitError, assets
from toolkit.db import connection

CURRENT = connection.revisions()[-1]
ADD_COLUMN = "op.execute('alter table _store.datasets add column note text')"


@pytest.fixture
def release(workspace, tmp_path_factory, monkeypatch):
    def with_revision(body):
        folder = shutil.copytree(assets.MIGRATIONS, tmp_path_factory.mktemp("next") / "100% new")
        (folder / "versions" / "9999_next.py").write_text(
            f"from alembic import op\nrevision = '9999'\ndown_revision = '{CURRENT}'\n"
            f"def upgrade():\n    {body}\n"
        )
        monkeypatch.setattr(assets, "MIGRATIONS", folder)

    return with_revision


def test_migrate_backs_up_and_keeps_everything(workspace, release):
    workspace.sql("create table mine as select 42 as a", write=True)
    workspace.path.chmod(0o600)
    metrics, before = workspace.eval(), workspace.path.read_bytes()
    release(ADD_COLUMN)
    with pytest.raises(ToolkitError, match="toolkit migrate"):
        workspace.eval()

    done = workspace.migrate()

    assert (done.before, done.after) == (CURRENT, "9999")
    assert done.backup.read_bytes() == before
    assert done.backup.stat().st_mode == workspace.path.stat().st_mode
    assert "note" in workspace.sql("from _store.datasets").columns
    assert list(workspace.sql("from mine")) == [{"a": 42}]
    assert workspace.eval() == metrics
    assert workspace.migrate().backup is None


def test_an_earlier_backup_is_kept(workspace, release):
    earlier = Path(f"{workspace.path}.{CURRENT}.bak")
    earlier.write_text("earlier")
    release(ADD_COLUMN)
    before = workspace.path.read_bytes()
    assert workspace.migrate().backup.read_bytes() == before
    assert earlier.read_text() == "earlier"


def test_a_failed_revision_is_undone(workspace, release):
    release(f"{ADD_COLUMN}; op.execute('drop table nope')")
    with pytest.raises(ToolkitError, match=r"nope.*\.bak"):
        workspace.migrate()
    with connection.opened(workspace.path, write=False) as db:
        assert connection.revision(db) == CURRENT
        assert "note" not in [row[0] for row in db.execute("describe _store.datasets")]


def test_nothing_is_migrated_without_a_backup(workspace, release, monkeypatch):
    def full_disk(_source, target):
        target.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    release(ADD_COLUMN)
    before = workspace.path.read_bytes()
    monkeypatch.setattr(shutil, "copy", full_disk)
    with pytest.raises(ToolkitError, match="Nothing was migrated"):
        workspace.migrate()
    assert workspace.path.read_bytes() == before
    assert len(list(Path().iterdir())) == 1


def test_a_newer_format_is_refused_untouched(workspace):
    with duckdb.connect(workspace.path) as client:
        client.execute("update _store.alembic_version set version_num = '9999'")
    before = workspace.path.read_bytes()
    for call in (workspace.info, workspace.migrate, lambda: workspace.score("dep")):
        with pytest.raises(ToolkitError, match="format 9999, from a newer toolkit"):
            call()
    assert workspace.path.read_bytes() == before
