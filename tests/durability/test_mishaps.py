"""Ctrl-C, SIGKILL and a full disk lose nothing, and the same command then finishes the job."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import Workspace, assets
from toolkit.cli import main
from toolkit.db import connection
from toolkit.parsing import parsers, store
from toolkit.resources import pipelines

DB = "entailment.duckdb"
SIGNALS = ["ctrl-c", "kill"]
MISHAPS = [*SIGNALS, "full-disk"]
MORE = [
    (str(n), "IE", f"The {who} mended a gate.", f"A {who} repaired something.", "TRUE")
    for n, who in enumerate(["miller", "tailor", "porter", "sailor"], 1)
]
TEXTS = [pair[side] for side in (2, 3) for pair in MORE]
BUILD = ["build-db", "more.xml", "--system", "dep"]
SMALL_BATCHES = {"toolkit.parsing.workers._BATCH_TEXTS": 2}
EAGER_COMMITS = {"toolkit.parsing.store._COMMIT_SECONDS": -1}
WITH_WORKERS = {**SMALL_BATCHES, **EAGER_COMMITS, "toolkit.parsing.workers._CHARACTERS_PER_JOB": 9}


def rows(path=DB):
    """Each stored table's size and checksum, read without the toolkit."""
    with duckdb.connect(path, read_only=True) as client:
        tables = client.sql("select schema_name || '.' || table_name from duckdb_tables()")
        return {
            name: client.sql(f"select count(*), sum(hash(t)) from {name} as t").fetchone()
            for (name,) in tables.fetchall()
            if "wordnet" not in name
        }


def visible():
    """What a user sees of datasets, systems and runs."""
    with duckdb.connect(DB, read_only=True) as client:
        tables = ("_store.datasets", "_store.systems", "pairs", "runs", "predictions")
        return [client.sql(f"from {table} order by all").fetchall() for table in tables]


def assert_sound():
    workspace = Workspace(DB)
    assert [row for row in workspace.check() if row["problems"]] == []
    assert list(workspace.sql("select 1 as a", write=True)) == [{"a": 1}]


def suffer_unseen(suffer, function, command):
    """Each mishap in turn, none of which may change what a user sees."""
    before = visible()
    for mishap in MISHAPS:
        suffer(mishap, function, command)
        assert visible() == before, mishap
        assert_sound()


def files():
    return {path.name for path in Path().iterdir() if path.suffix != ".xml"}


def finish(command):
    with pytest.raises(SystemExit) as stop:
        main(command)
    assert stop.value.code == 0


@pytest.fixture(autouse=True)
def _sources(_no_default_database):
    write_rte(Path("more.xml"), MORE)
    write_rte(Path("changed.xml"), [*SAMPLE[:3], (*SAMPLE[3][:3], SAMPLE[0][3], "FALSE")])


@pytest.fixture(scope="module")
def undisturbed(sample, tmp_path_factory):
    """The rows that a command leaves in a copy of `sample` when nothing goes wrong."""
    known = {}

    def after(command):
        if tuple(command) not in known:
            folder = tmp_path_factory.mktemp("undisturbed")
            for source in Path().glob("*.xml"):
                shutil.copy(source, folder)
            with chdir(folder):
                shutil.copy(sample.path, DB)
                finish(command)
                known[tuple(command)] = rows()
        return known[tuple(command)]

    return after


@pytest.fixture
def resume(undisturbed, parsed):
    """Repeat a command, check that it ends as if undisturbed, and return what it parsed."""

    def again(command):
        assert_sound()
        expected = undisturbed(command)
        parsed.clear()
        finish(command)
        assert rows() == expected
        assert files() == {DB}
        return parsed

    return again


def test_creating_the_file(suffer):
    for mishap in ("kill", "ctrl-c", "full-disk", "kill"):
        # By now the schema is in the draft's log, but not yet in the draft.
        suffer(mishap, "toolkit.db.connection._upgraded", BUILD)
        assert files() == ({f".{DB}.draft"} if mishap == "kill" else set())
    finish(BUILD)
    assert files() == {DB}
    assert_sound()


@pytest.mark.parametrize(
    ("mishap", "constants"), [("ctrl-c", {}), ("kill", EAGER_COMMITS)], ids=SIGNALS
)
def test_parsing(workspace, suffer, resume, mishap, constants):
    before = visible()
    suffer(mishap, "toolkit.parsing.tokens.parse", BUILD, 3, {**SMALL_BATCHES, **constants})
    assert visible() == before
    assert resume(BUILD) == TEXTS[4:]


@pytest.mark.parametrize(
    ("mishap", "function", "finished"),
    [
        ("ctrl-c", "toolkit.parsing.store._commit", 2),
        ("kill", "toolkit.parsing.store._commit", 2),
        ("ctrl-c", "joblib.Parallel.__call__", 0),
    ],
    ids=[*SIGNALS, "ctrl-c-as-they-start"],
)
def test_parsing_in_workers(workspace, suffer, resume, mishap, function, finished):
    before = visible()
    suffer(mishap, function, [*BUILD, "--jobs", "2"], constants=WITH_WORKERS)
    assert visible() == before
    assert resume(BUILD) == TEXTS[finished:]


@pytest.fixture
def ready(workspace):
    """`workspace` with the new texts parsed, which spares a child the loading of spaCy."""
    with connection.writing(workspace.path) as db:
        store.parse(db, parsers.find(pipelines.DEFAULT), pa.chunked_array([TEXTS]))
    return workspace


@pytest.mark.parametrize(
    "function",
    ["toolkit.db.working.Batch.store", "toolkit.db.gateway.Database.append"],
    ids=["deriving", "publishing"],
)
def test_before_the_dataset_appears(ready, suffer, resume, function):
    suffer_unseen(suffer, function, BUILD)
    assert resume(BUILD) == []


def test_scoring_a_new_dataset(ready, suffer, resume):
    before = ready.eval()
    for mishap in MISHAPS:
        suffer(mishap, "toolkit.systems.containment.Containment.score", BUILD)
        assert ready.eval(datasets="sample") == before
        assert not ready.sql("from runs where dataset = 'more'")
        assert len(ready.sql("from pairs where dataset = 'more'")) == len(MORE)
    assert resume(BUILD) == []


def test_replacing(workspace, suffer):
    workspace.remove(systems={row["system"] for row in workspace.eval()} - {"dep"})
    command = ["build-db", "changed.xml", "--name", "sample", "--replace", "--system", "dep"]
    suffer_unseen(suffer, "toolkit.building.replacement.take_over", command)
    suffer("kill", "toolkit.systems.containment.Containment.score", command)
    assert not workspace.sql("from predictions")
    assert_sound()
    finish(command)
    assert [(row["system"], row["n"]) for row in workspace.eval()] == [("dep", 4)]


def test_score(workspace, suffer, resume):
    command = ["score", "dep", "--threshold", "0.9"]
    suffer_unseen(suffer, "toolkit.systems.containment.Containment.score", command)
    assert resume(command) == []


def test_train(workspace, suffer):
    sides = [(text[2], hypothesis[3]) for text in SAMPLE[1:7] for hypothesis in SAMPLE[:4]]
    pairs = [(str(n), "IE", *each, ("TRUE", "FALSE")[n % 2]) for n, each in enumerate(sides)]
    workspace.build_db(write_rte(Path("many.xml"), pairs), systems="always-true")
    calm = shutil.copy(DB, "calm.duckdb")
    command = ["train", "bow", "--dataset", "many", "--as", "mine"]
    suffer_unseen(suffer, "toolkit.building.keeping.keep", command)
    finish(command)
    finish([*command, "--db", calm])
    assert rows() == rows(calm)


def test_migrate(workspace, suffer, tmp_path_factory, monkeypatch):
    current = connection.revisions()[-1]
    release = shutil.copytree(assets.MIGRATIONS, tmp_path_factory.mktemp("next") / "migrations")
    (release / "versions" / "9999_next.py").write_text(
        f"from alembic import op\nrevision = '9999'\ndown_revision = '{current}'\n"
        "def upgrade():\n    op.execute('create table _store.notes as select 1 as a')\n"
    )
    workspace.sql("create table mine as select 42 as a", write=True)
    before = rows()

    for mishap, function in [
        ("full-disk", "toolkit.db.connection.revision"),
        *((mishap, "shutil.copy") for mishap in SIGNALS),
        *((mishap, "toolkit.db.views.install") for mishap in MISHAPS),
    ]:
        suffer(mishap, function, ["migrate"], constants={"toolkit.assets.MIGRATIONS": release})
        assert rows() == before, (mishap, function)
        assert_sound()

    monkeypatch.setattr(assets, "MIGRATIONS", release)
    done = workspace.migrate()
    assert files() == {DB, f"{DB}.{current}.bak"}
    assert rows(done.backup) == before
    assert {name for name, found in rows().items() if found != before.get(name)} == {
        "_store.alembic_version",
        "_store.notes",
    }


def test_verify(workspace, suffer):
    answers = [{"id": n, "source": text, "answer": said} for n, _, text, said, _ in MORE]
    Path("set.json").write_text(json.dumps(answers))
    calm = shutil.copy(DB, "calm.duckdb")
    command = ["verify", "--file", "set.json", "--system", "evidence"]
    one_by_one = {"toolkit.questioning.verify.checking._ROUND_CHARACTERS": 1}
    suffer("kill", "toolkit.questioning.verify.storing.store", command, 3, one_by_one)
    assert len(workspace.sql("from checked_answers")) == 2
    finish(command)
    finish([*command, "--db", calm])
    assert_sound()
    claims = "from claims order by answer_id"
    assert list(workspace.sql(claims)) == list(Workspace(calm).sql(claims))
