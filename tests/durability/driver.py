"""Runs commands, each in a process that meets with a mishap as a function's nth call returns.

Plans arrive as lines of JSON, and outcomes leave likewise. Forking spares each the slow imports.
"""

import gc
import importlib
import json
import os
import pkgutil
import resource
import select
import signal
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

# Not the toolkit: importing DuckDB starts threads, which a fork would lose.
SLOW_IMPORTS = [
    "alembic.command",
    "joblib",
    "pandas",
    "pyarrow.dataset",
    "scipy.stats",
    "spacy",
    "sqlalchemy.dialects.postgresql",
    "typer",
]
PATIENCE_SECONDS = 120


def ctrl_c():
    os.killpg(os.getpid(), signal.SIGINT)  # as a terminal does: to the workers too
    while True:  # ended by the signal, whichever thread takes it
        time.sleep(0.01)


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def full_disk():
    """Leave room for a few bytes of the log, so that its next entry is torn."""
    limit = sum(each.stat().st_size for each in Path().rglob("*.wal")) + 16
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))


def locate(name):
    owner, _, attribute = name.rpartition(".")
    return pkgutil.resolve_name(owner), attribute


def run(mishap, function, nth, constants, command):
    from toolkit.cli import main

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    for name, value in constants.items():
        kind = Path if isinstance(getattr(*locate(name)), Path) else type(value)
        setattr(*locate(name), kind(value))
    original, calls = getattr(*locate(function)), count(1)

    def wrapped(*args, **kwargs):
        result = original(*args, **kwargs)
        if next(calls) == nth:
            {"ctrl-c": ctrl_c, "kill": kill, "full-disk": full_disk}[mishap]()
        return result

    setattr(*locate(function), wrapped)
    main(command)


def outcome(child, pipe):
    """Workers inherit the pipe, so it closes only once the last of them is gone."""
    output = b""
    while is_ready := bool(select.select([pipe], [], [], PATIENCE_SECONDS)[0]):
        if not (chunk := os.read(pipe, 4096)):
            break
        output += chunk
    else:
        os.killpg(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {"code": code, "output": output.decode(), "all_ended": is_ready}


def serve():
    sys.dont_write_bytecode = True  # a full disk would leave it torn
    for module in SLOW_IMPORTS:
        importlib.import_module(module)
    gc.freeze()
    for line in sys.stdin:
        plan, (source, sink) = json.loads(line), os.pipe()
        if not (child := os.fork()):
            os.setsid()
            os.dup2(sink, 1)
            os.dup2(sink, 2)
            os.chdir(plan.pop("folder"))
            tempfile.tempdir = os.environ["TMPDIR"] = plan.pop("scratch")
            sys.exit(run(**plan))
        os.close(sink)
        os.write(1, f"{json.dumps(outcome(child, source))}\n".encode())
        os.close(source)


if __name__ == "__main__":
    serve()
