"""Downloads from conda-forge, which is reachable from many networks where GitHub is not."""

import asyncio
import hashlib
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, BinaryIO, Literal, TypeVar

from rattler import Client, Gateway, RepoDataRecord, package_streaming

from toolkit import progress
from toolkit.errors import ToolkitError

CHANNEL = "conda-forge"
_T = TypeVar("_T")


def download(spec: str, subdir: Literal["noarch", "linux-64"], folder: Path) -> Path | None:
    """Save the newest package that matches `spec` in `folder`; None if the channel has none."""
    try:
        found = _wait(Gateway(cache_dir=folder / "index").query([CHANNEL], [subdir], [spec], False))
        records: list[RepoDataRecord] = [record for source in found for record in source]
        if not records:
            return None
        record = max(records, key=lambda each: (each.version, each.build_number))
        archive = folder / record.file_name
        with (
            archive.open("wb") as stream,
            progress.stage(f"Downloading {record.name.source}", record.size, "bytes") as advance,
        ):
            writer = _Writer(stream, advance)
            _wait(package_streaming.download_to_writer(Client.default_client(), record.url, writer))
    except Exception as error:  # rattler's errors share no base class
        raise ToolkitError(
            f"Could not download {spec} from {CHANNEL}: {' '.join(str(error).split())}. "
            "Check the network, the proxy settings and the free disk space, then try again."
        ) from error
    if writer.digest.digest() != record.sha256:
        raise ToolkitError(f"The download of {spec} does not match its checksum. Try again.")
    return archive


def extract(archive: Path, folder: Path) -> None:
    """Unpack a whole package."""
    if archive.suffix == ".conda":
        package_streaming.extract(archive, folder)
    else:
        package_streaming.extract_tar_bz2(archive, folder)


class _Writer:
    def __init__(self, stream: BinaryIO, advance: progress.Advance) -> None:
        self.digest = hashlib.sha256()
        self._stream = stream
        self._advance = advance

    def write(self, chunk: bytes) -> None:
        self._stream.write(chunk)
        self.digest.update(chunk)
        self._advance(len(chunk))


def _wait(work: Coroutine[Any, Any, _T]) -> _T:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(work)
    # A notebook's thread already runs a loop, and loops do not nest.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()
