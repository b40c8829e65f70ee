"""Times whole processes, and words a figure."""

import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import psutil

_SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Measurement:
    """A figure, with its baseline or its data in `detail`."""

    title: str
    value: float
    unit: str
    detail: str

    def __str__(self) -> str:
        return f"{self.title} {self.value:.2f}{self.unit} ({self.detail})"


@dataclass(frozen=True)
class Cost:
    """A process's wall time, and the peak resident memory of it and its descendants together."""

    seconds: float
    gigabytes: float


def python(*arguments: str | Path) -> Cost:
    """Run a new interpreter to its end."""
    peak = 0
    with TemporaryFile() as log:
        started = time.perf_counter()
        process = psutil.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=log)
        while process.poll() is None:
            peak = max(peak, _resident_bytes(process))
            time.sleep(_SAMPLE_SECONDS)
        seconds = time.perf_counter() - started
        if process.returncode:
            log.seek(0)
            raise RuntimeError(f"{arguments} failed:\n{log.read().decode(errors='replace')}")
    return Cost(seconds, peak / 1e9)


def _resident_bytes(root: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total
