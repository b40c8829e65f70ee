"""Ctrl-C during a query that would never end. A process of its own keeps a hang from the suite."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from toolkit import assets
from toolkit.db import connection

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the signal is sent by POSIX's means")

# Wide enough for DuckDB to hand it to its own threads.
ENDLESS = """
    with recursive t (n) as (from range(300000) union all select n + 1 from t)
    select count(*) from t
"""
LATE_ROWS = "from range(1000000000000) where range < 1000000 or hash(range) = 1"
CHILD = """
import faulthandler, json, os, signal, sys, threading
from pathlib import Path
import pyarrow as pa
from toolkit import Workspace, assets
from toolkit.db import connection

signal.signal(signal.SIGINT, signal.default_int_handler)
ENDLESS, LATE_ROWS, code, times = json.loads(sys.argv[1])
workspace = Workspace()

def soon(query):
    faulthandler.dump_traceback_later(10, exit=True)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    return query

for _ in range(times):
    try:
        exec(code)
    except KeyboardInterrupt:
        print("stopped")
"""
WRITING = """
with connection.writing(workspace.path) as db, db.transaction():
    db.execute("set threads = 8; delete from _store.pairs")
    {}
"""
PLACES = {
    "a step": WRITING.format("db.execute(soon(ENDLESS))"),
    "a transaction": WRITING.format("db.connection.execute(soon(ENDLESS))"),
    "lent rows": WRITING.format(
        "with db.lend('x', pa.table({'a': [1]})): db.connection.execute(soon(ENDLESS))"
    ),
    "a slice's condition": WRITING.format(
        "with db.as_user(): db.connection.sql(soon(ENDLESS)).to_arrow_table()"
    ),
    "a reader": """
with connection.reading(workspace.path) as db:
    db.execute("set threads = 8")
    db.connection.execute(soon(ENDLESS))
""",
    "a user's script": """
workspace.sql(soon(f"set threads = 8; delete from _store.pairs; {ENDLESS}"), write=True)
""",
    "rows that are slow to come": "workspace.sql(soon(LATE_ROWS))",
}


def interrupt(code, times):
    plan = json.dumps([ENDLESS, LATE_ROWS, code, times])
    done = subprocess.run([sys.executable, "-c", CHILD, plan], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["stopped"] * times, "")


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES)
def test_ctrl_c_ends_the_query_and_leaves_the_file_whole(workspace, place):
    before = workspace.sql("from pairs order by position")
    interrupt(PLACES[place], times=2)
    assert workspace.sql("from pairs order by position") == before


@pytest.mark.slow
def test_ctrl_c_ends_a_migration(workspace):
    versions = shutil.copytree(assets.MIGRATIONS, workspace.path.with_name("next")) / "versions"
    (versions / "9999_next.py").write_text(
        "from __main__ import ENDLESS, soon\nfrom alembic import op\n"
        f"revision, down_revision = '9999', '{connection.revisions()[-1]}'\n"
        "def upgrade():\n    op.execute('set threads = 8')\n    op.execute(soon(ENDLESS))\n"
    )
    before = workspace.path.read_bytes()
    interrupt("assets.MIGRATIONS = Path('next'); workspace.migrate()", times=3)
    assert workspace.path.read_bytes() == before


def test_ctrl_c_is_not_lost_while_pandas_is_imported(workspace):
    code = """
class Interrupting:
    def find_spec(self, name, *_):
        if name == "pandas":
            sys.meta_path.remove(self)
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupting())
workspace.sql("select $a", {"a": 1})
"""
    interrupt(code, times=1)
