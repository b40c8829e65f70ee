"""Files with awkward paths, and files that cannot be changed."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from toolkit import ToolkitError, Workspace, assets
from toolkit.db import connection, files

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these are POSIX's names and modes")

AWKWARD = ["what? #1 100%: 'a' \"b\"?.duckdb", "why? #2 %20/md:it's [*]?/pairs.duckdb"]


@pytest.mark.slow
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_path_is_created_read_and_migrated(name, monkeypatch):
    workspace = Workspace(name)
    with connection.writing(workspace.path, create=True):
        pass
    workspace.sql("create table mine as select 42 as a", write=True)
    folder = shutil.copytree(assets.MIGRATIONS, Path("next").resolve())
    (folder / "versions" / "9999_next.py").write_text(
        f"revision, down_revision = '9999', '{connection.revisions()[-1]}'\ndef upgrade(): pass"
    )
    monkeypatch.setattr(assets, "MIGRATIONS", folder)

    backup = workspace.migrate().backup

    assert list(workspace.sql("from mine")) == [{"a": 42}]
    left = [each for each in Path().rglob("*") if each.parts[0] != "next"]
    assert {each for each in left if each.is_file()} == {workspace.path, backup}
    assert not [each for each in left if "draft" in each.name]


@pytest.mark.slow
@pytest.mark.parametrize("name", AWKWARD)
def test_work_committed_before_a_kill_is_found_under_an_awkward_path(sample, name):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(sample.path, path)
    killed = (
        "import os, pathlib, sys; from toolkit.db import connection\n"
        "with connection.writing(pathlib.Path(sys.argv[1])) as db:\n"
        "    db.execute('create table main.mine as select 42 as a'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed, name], check=True)
    assert files.log_of(path).is_file()
    assert list(Workspace(path).sql("from mine")) == [{"a": 42}]


# Root may write anywhere, so the child becomes another user, once it has imported what it needs.
CHILD = """
import json, os, sys
from toolkit import ToolkitError, Workspace

def outcome(call, workspace):
    try:
        return len(eval(call, {"w": workspace}))
    except ToolkitError as error:
        return str(error)

calls, paths = json.loads(sys.argv[1])
for call in calls:
    outcome(call, Workspace())
if os.getuid() == 0:
    os.setuid(65534)
print(json.dumps({each: [outcome(call, Workspace(each)) for call in calls] for each in paths}))
"""
SPILLING = "select max(r) from (select row_number() over (order by md5(i::text)) as r from range(1500000) as t (i))"
CALLS = ["w.eval('dep')", f"w.sql({SPILLING!r})", "w.sql('create table t (a int)', write=True)"]


@pytest.fixture
def open_to_all():
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are private
        Path(folder).chmod(0o755)
        yield Path(folder).resolve()


@pytest.mark.slow
def test_what_is_read_only_is_named_and_can_be_read(workspace, open_to_all):
    paths = []
    for folder_mode, file_mode in [(0o555, 0o666), (0o777, 0o444), (0o777, 0o000)]:
        folder = open_to_all / str(len(paths))
        folder.mkdir()
        paths.append(shutil.copyfile(workspace.path, folder / "pairs.duckdb"))
        paths[-1].chmod(file_mode)
        folder.chmod(folder_mode)
    done = subprocess.run(
        [sys.executable, "-c", CHILD, json.dumps([CALLS, [str(each) for each in paths]])],
        env={**os.environ, "TOOLKIT_MEMORY_LIMIT": "60MB"},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()

    in_folder, of_file, unreadable = json.loads(done.stdout).values()
    assert in_folder[:2] == of_file[:2] == [1, 1]
    assert f"the folder {paths[0].parent}, where its log goes, is read-only" in in_folder[2]
    assert "the file is read-only" in of_file[2]
    assert all("Permission denied. Ask its owner" in each for each in unreadable)


def test_a_file_named_as_a_schema_is_refused():
    with pytest.raises(ToolkitError, match="another name"):
        Workspace("_store.duckdb").build_db([{"t": "a", "h": "a"}], systems="always-true")
    assert list(Path().iterdir()) == []
