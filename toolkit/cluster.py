"""Runs batches on an existing Dask cluster. Workers return rows; this process alone stores them."""

import logging
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from toolkit.errors import ToolkitError
from toolkit.version import __version__

_CONNECT_SECONDS = 10
_WORKERLESS_SECONDS = 60
_POLL_SECONDS = 2
_BATCHES_PER_THREAD = 3
_RESUME = "run the command again; it will resume."
_T = TypeVar("_T")

_client: ContextVar[Any] = ContextVar("client", default=None)


@contextmanager
def connected(address: str | None) -> Iterator[None]:
    """Send the work of `in_order` to the scheduler at `address`, if one is given."""
    if address is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError:
        raise ToolkitError(
            "--cluster needs Dask. In the toolkit's folder, run: pip install '.[cluster]'"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ToolkitError(
            f"No Dask scheduler answers at {address}: {str(error).rstrip('.')}. "
            "Check the address, such as tcp://host:8786, and that the scheduler runs."
        ) from error
    token = _client.set(client)
    try:
        _require_same_toolkit(client)
        yield
    finally:
        _client.reset(token)
        client.close()


def is_connected() -> bool:
    """Whether there is a cluster to send work to."""
    return _client.get() is not None


def in_order(
    task: Callable[..., _T], batches: Iterable[tuple[Any, ...]]
) -> Generator[_T, None, None]:
    """Each batch's result, in order. Dask runs a dead worker's batches again on another."""
    client, running = _client.get(), deque[Any]()
    for batch in batches:
        with _failures_named():
            running.append(client.submit(task, *batch, pure=False))
            threads = sum(client.nthreads().values())
        if len(running) > _BATCHES_PER_THREAD * max(1, threads):
            yield _result(client, running.popleft())
    while running:
        yield _result(client, running.popleft())


def _result(client: Any, future: Any) -> Any:
    last_worker = time.monotonic()
    with _failures_named():
        while time.monotonic() - last_worker < _WORKERLESS_SECONDS:
            try:
                # A copy: Arrow warns of buffers that lie unaligned in the message they came in.
                return pickle.loads(pickle.dumps(future.result(timeout=_POLL_SECONDS), protocol=4))
            except TimeoutError as error:
                if future.status == "error":  # the task's own failure, and not the end of our wait
                    raise future.exception() from error
                if client.nthreads():
                    last_worker = time.monotonic()
    raise ToolkitError(
        f"The cluster has had no worker for {_WORKERLESS_SECONDS} seconds. Start some with "
        f"`dask worker ADDRESS`, and {_RESUME}"
    )


@contextmanager
def _failures_named() -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except ToolkitError:
        raise
    except KilledWorker as error:
        raise ToolkitError(
            "One batch has killed several workers, most likely for lack of memory. "
            f"Give them more, and {_RESUME}"
        ) from error
    except Exception as error:  # whatever a worker raised, or the loss of the scheduler
        raise ToolkitError(
            f"The cluster failed: {error!r}. Check its logs, and {_RESUME}"
        ) from error


def _require_same_toolkit(client: Any) -> None:
    def installed() -> str | None:  # a local function travels by value, so it runs without us
        try:
            from toolkit.version import __version__ as theirs
        except ImportError:
            return None
        return theirs

    with _failures_named():
        # A worker that has just died is listed still, and is no reason to stop.
        releases = client.run(installed, on_error="ignore")
    for worker, found in releases.items():
        if found != __version__:
            raise ToolkitError(
                f"The worker {worker} has {f'toolkit {found}' if found else 'no toolkit'}, "
                f"and this is {__version__}. Install the same release on every worker."
            )
