"""Files from other releases. A later release is played by further revisions."""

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
    def with_revision(*bodies):
        folder = shutil.copytree(assets.MIGRATIONS, tmp_path_factory.mktemp("next") / "100% new")
        names = [CURRENT, *map(str, range(10_000 - len(bodies), 10_000))]
        for earlier, name, body in zip(names, names[1:], bodies, strict=False):
            (folder / "versions" / f"{name}_next.py").write_text(
                f"from alembic import op\nrevision = '{name}'\ndown_revision = '{earlier}'\n"
                f"def upgrade():\n    {body}\n"
            )
        monkeypatch.setattr(assets, "MIGRATIONS", folder)

    return with_revision


@pytest.mark.slow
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


@pytest.mark.slow
def test_an_earlier_backup_is_kept(workspace, release):
    earlier = Path(f"{workspace.path}.{CURRENT}.bak")
    earlier.write_text("earlier")
    release(ADD_COLUMN)
    before = workspace.path.read_bytes()
    assert workspace.migrate().backup.read_bytes() == before
    assert earlier.read_text() == "earlier"


def test_a_failed_revision_is_undone(workspace, release):
    release(ADD_COLUMN, "op.execute('drop table nope')")
    before = workspace.path.read_bytes()
    with pytest.raises(ToolkitError, match=r"nope.*The file is as it was"):
        workspace.migrate()
    assert workspace.path.read_bytes() == before
    assert len(list(Path().iterdir())) == 1


@pytest.mark.slow
def test_a_revision_may_alter_a_table_whose_rows_an_earlier_one_changed(workspace, release):
    release("op.execute(\"update _store.datasets set source = 'moved'\")", ADD_COLUMN)
    workspace.migrate()
    rows = workspace.sql("select source, note from _store.datasets")
    assert list(rows) == [{"source": "moved", "note": None}]


def test_nothing_is_migrated_without_a_backup(workspace, release, monkeypatch):
    def full_disk(_source, target):
        target.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    release(ADD_COLUMN)
    before = workspace.path.read_bytes()
    monkeypatch.setattr(shutil, "copy", full_disk)
    with pytest.raises(ToolkitError, match=r"The file is as it was.*Free some disk space"):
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
