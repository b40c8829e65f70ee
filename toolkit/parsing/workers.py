"""Spreads batches of texts over processes."""

import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Generator, Iterator
from contextlib import contextmanager

import pyarrow as pa

from toolkit import cluster
from toolkit.errors import ToolkitError
from toolkit.parsing import remote, tokens
from toolkit.parsing.parsers import Parser

_BATCH_TEXTS = 128
_BATCH_CHARACTERS = 40_000  # the parser's memory grows with a batch's length
# Less than this is parsed before another process could load the pipeline.
_CHARACTERS_PER_JOB = 50_000

Batch = tuple[list[int], list[str]]


def parse_all(parser: Parser, texts: pa.Table, jobs: int | None) -> Generator[pa.Table, None, None]:
    """The tokens of `texts` (text_id, text), in batches and in order, whatever `jobs` is."""
    if cluster.is_connected() and not parser.is_file:
        batches = ((parser.source, parser.signature, *batch) for batch in _batches(texts))
        return cluster.in_order(remote.parse, batches)
    characters = texts["text"].nbytes
    if jobs == 1 or parser.is_file or characters < 2 * _CHARACTERS_PER_JOB:
        return (tokens.parse(parser, *batch) for batch in _batches(texts))
    return _in_processes(parser, texts, jobs, characters // _CHARACTERS_PER_JOB)


def _in_processes(
    parser: Parser, texts: pa.Table, jobs: int | None, most: int
) -> Generator[pa.Table, None, None]:
    import joblib
    from joblib.externals.loky.process_executor import BrokenProcessPool

    # loky starts fresh interpreters, so it is safe beside DuckDB's threads, and unlike
    # multiprocessing's spawn it does not run the user's script again.
    with joblib.parallel_config(
        "loky", inner_max_num_threads=1, initializer=_serve, initargs=(os.getpid(),)
    ):
        pool = joblib.Parallel(
            min(jobs or joblib.cpu_count(), most), return_as="generator", batch_size=1
        )
    # joblib would count, in a warning, the batches that an interruption cancels.
    warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")
    try:
        with _ctrl_c_blocked():
            results = pool(joblib.delayed(tokens.parse)(parser, *each) for each in _batches(texts))
        yield from results
    except BrokenProcessPool as error:
        raise ToolkitError(
            "A parser process was killed, most likely for lack of memory. Run the command again "
            "with fewer --jobs; it will resume."
        ) from error


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Processes started here inherit the block, which covers them until `_serve` has run."""
    if os.name != "posix":
        yield
        return
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as loky_tracker

    for tracker in (resource_tracker, loky_tracker):
        tracker.ensure_running()  # starting one would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _batches(texts: pa.Table) -> Iterator[Batch]:
    ids: list[int] = []
    batch: list[str] = []
    size = 0
    for chunk in texts.to_batches(max_chunksize=4096):
        for text_id, text in zip(*chunk.to_pydict().values(), strict=True):
            if batch and (len(batch) == _BATCH_TEXTS or size + len(text) > _BATCH_CHARACTERS):
                yield ids, batch
                ids, batch, size = [], [], 0
            ids.append(text_id)
            batch.append(text)
            size += len(text)
    if batch:
        yield ids, batch


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(20_000)  # a search for cycles walks the whole pipeline, and finds few
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
