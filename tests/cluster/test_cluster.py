"""Builds on a real Dask scheduler and worker processes, all on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from itertools import product

import pytest

from toolkit import ToolkitError, Workspace, cluster

pytestmark = pytest.mark.skipif(
    os.environ.get("TOOLKIT_TEST_CLUSTER") != "1", reason="run by `make test-cluster`"
)

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PATIENCE_SECONDS = 120
WORDS = (
    ("baker", "pilot", "judge", "nurse", "farmer", "tailor", "miner", "clerk"),
    ("sold", "painted", "found", "repaired", "hid", "borrowed"),
    ("boat", "clock", "fence", "wagon", "lamp", "chair"),
    ("Oslo", "Lima", "Cairo", "Perth", "Quito"),
)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        if time.monotonic() > deadline:
            pytest.fail("The cluster did not get there.")
        time.sleep(0.02)
    return found


@pytest.fixture
def start():
    """Start a Python module as a process that ends with the test."""
    processes = []

    def run(*arguments, **environment):
        command = [sys.executable, "-m", *map(str, arguments)]
        processes.append(subprocess.Popen(command, env=os.environ | environment))
        return processes[-1]

    yield run
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def scheduler(start, tmp_path):
    file = tmp_path / "scheduler.json"
    process = start("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file)
    wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    process.address = json.loads(file.read_text())["address"]
    return process


@pytest.fixture
def worker(start, scheduler, tmp_path):
    def run(**environment):
        options = ("--nthreads", 1, "--no-nanny", "--local-directory", tmp_path)
        return start("dask", "worker", scheduler.address, *LOOPBACK, *options, **environment)

    return run


@pytest.fixture
def corpus(tmp_path):
    file = tmp_path / "town.txt"
    file.write_text(" ".join("The {} {} a {} in {}.".format(*each) for each in product(*WORDS)))
    return file


def test_a_build_that_loses_a_worker_stores_the_rows_of_a_local_one(
    start, scheduler, worker, corpus, tmp_path, capfd
):
    from distributed import Client

    remote, local = Workspace(tmp_path / "remote.duckdb"), Workspace(tmp_path / "local.duckdb")
    workers = [worker(), worker()]
    with Client(scheduler.address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=PATIENCE_SECONDS)
        (doomed,) = (name for name, pid in client.run(os.getpid).items() if pid == workers[0].pid)
        options = ("--corpus", corpus, "--db", remote.path, "--cluster", scheduler.address)
        build = start("toolkit", "build-db", *options)
        wait_for(lambda: client.processing()[doomed])
        workers[0].kill()
        local.build_db(corpus=corpus, jobs=1)
        assert build.wait(PATIENCE_SECONDS) == 0
        assert len(client.nthreads()) == 1
    assert "poorly aligned" not in capfd.readouterr().err
    for table in ("texts", "parses", "tokens", "triplets", "sentences", "passages", "postings"):
        query = f"select * from _store.{table} order by all"
        rows = remote.sql(query).to_arrow()
        assert len(rows) >= 1440
        assert rows.equals(local.sql(query).to_arrow()), table


def test_a_worker_with_another_parser_is_refused(scheduler, worker, corpus, tmp_path):
    # The parser's signature covers spaCy's release, which this makes the worker misread.
    (release := tmp_path / "site" / "spacy-3.8.999.dist-info").mkdir(parents=True)
    (release / "METADATA").write_text("Metadata-Version: 2.1\nName: spacy\nVersion: 3.8.999\n")
    worker(PYTHONPATH=str(release.parent))
    with pytest.raises(ToolkitError, match=r"A worker has the parser \S+, and this machine has"):
        Workspace().build_db(corpus=corpus, cluster=scheduler.address)
    assert list(Workspace().sql("select * from sentences")) == []


def test_a_cluster_without_workers_is_given_up(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "_WORKERLESS_SECONDS", 1)
    with cluster.connected(scheduler.address), pytest.raises(ToolkitError, match="no worker"):
        list(cluster.in_order(abs, [(1,)]))


def test_a_lost_scheduler_is_reported(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 3)
    with cluster.connected(scheduler.address):
        scheduler.kill()
        scheduler.wait()
        with pytest.raises(ToolkitError, match="The cluster failed"):
            list(cluster.in_order(abs, [(1,)]))


def test_an_unreachable_scheduler_is_named(corpus, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 1)
    with socket.socket() as closed:  # bound so that nothing else takes the port, but not listening
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(ToolkitError, match=f"No Dask scheduler answers at {address}"):
            Workspace().build_db(corpus=corpus, cluster=address)
    assert not Workspace().path.exists()
