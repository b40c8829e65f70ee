"""Downloads from conda-forge, which is reachable from many networks where GitHub is not."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO, Literal, TypeVar

from rattler import Client, Gateway, RepoDataRecord, package_streaming

from toolkit import progress
from toolkit.errors import ToolkitError

log = logging.getLogger(__name__)

CHANNEL = "conda-forge"
_INDEX_SECONDS = 120.0
# rattler's own timeout is for a whole request, which would cut off a large file on a slow line.
_SILENT_SECONDS = 30.0
_PAUSES = (1.0, 4.0)  # in seconds, before each further try
_T = TypeVar("_T")


def download(spec: str, subdir: Literal["noarch", "linux-64"], folder: Path) -> Path | None:
    """Save the newest package that matches `spec` in `folder`; None if the channel has none."""
    record = _retried(spec, lambda: _newest(spec, subdir, folder))
    if record is None:
        return None
    archive = folder / record.file_name
    if _retried(spec, lambda: _save(record, archive)) != record.sha256:
        raise ToolkitError(f"The download of {spec} does not match its checksum. Try again.")
    return archive


def extract(archive: Path, folder: Path) -> None:
    """Unpack a whole package."""
    if archive.suffix == ".conda":
        package_streaming.extract(archive, folder)
    else:
        package_streaming.extract_tar_bz2(archive, folder)


def _retried(spec: str, attempt: Callable[[], _T]) -> _T:
    pauses = iter(_PAUSES)
    while True:
        try:
            return attempt()
        except Exception as error:  # rattler's errors share no base class
            cause = " ".join(str(error).split()).rstrip(".") or "the server does not answer"
            fault = f"Could not download {spec} from {CHANNEL}: {cause}."
            if (pause := next(pauses, None)) is None:
                raise ToolkitError(
                    f"{fault} Check the network, the proxy settings and the free disk space, "
                    "then try again."
                ) from error
        log.warning("%s Trying again.", fault)
        time.sleep(pause)


def _newest(
    spec: str, subdir: Literal["noarch", "linux-64"], folder: Path
) -> RepoDataRecord | None:
    query = Gateway(cache_dir=folder / "index").query([CHANNEL], [subdir], [spec], False)
    found = _wait(asyncio.wait_for(query, _INDEX_SECONDS))
    records = [record for source in found for record in source]
    return max(records, key=lambda each: (each.version, each.build_number), default=None)


def _save(record: RepoDataRecord, archive: Path) -> bytes:
    """Write the package, and return its digest."""
    with (
        archive.open("wb") as stream,
        progress.stage(f"Downloading {record.name.source}", record.size, "bytes") as advance,
    ):
        writer = _Writer(stream, advance)
        _wait(writer.fill_from(record.url))
    return writer.digest.digest()


class _Writer:
    def __init__(self, stream: BinaryIO, advance: progress.Advance) -> None:
        self.digest = hashlib.sha256()
        self._stream = stream
        self._advance = advance
        self._last_heard = time.monotonic()

    async def fill_from(self, url: str) -> None:
        client = Client.default_client(max_retries=0)
        task = asyncio.create_task(package_streaming.download_to_writer(client, url, self))
        try:
            while not task.done():
                if (left := self._last_heard + _SILENT_SECONDS - time.monotonic()) <= 0:
                    raise TimeoutError(f"nothing arrived for {_SILENT_SECONDS:g} seconds")
                await asyncio.wait([task], timeout=left)
        finally:
            task.cancel()
        task.result()

    def write(self, chunk: bytes) -> None:
        self._stream.write(chunk)
        self.digest.update(chunk)
        self._advance(len(chunk))
        self._last_heard = time.monotonic()


def _wait(work: Coroutine[Any, Any, _T]) -> _T:
    # A notebook's thread already runs a loop, and loops do not nest.
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(work)
        try:
            return thread.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)  # after Ctrl-C it is still running
