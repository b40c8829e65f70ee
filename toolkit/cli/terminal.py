"""Notices and progress bars, all on standard error."""

import logging
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from toolkit.progress import Advance

# Control characters but tab and newline, and the marks that reorder a line's text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """Text with its control characters spelled out, so that a terminal does not obey them."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(message: str) -> None:
    """Print a line that is not part of the result."""
    sys.stderr.write(f"{inert(message)}\n")


class Notices(logging.Handler):
    """Prints what the library logs."""

    def emit(self, record: logging.LogRecord) -> None:
        say(self.format(record))


@contextmanager
def draw_progress(description: str, total: int | None, unit: str) -> Iterator[Advance]:
    """A bar with the rate and the time left, which vanishes when the stage ends."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[status]}", markup=False),
        TimeRemainingColumn(),
    )
    scale, unit = (1e6, "MB") if unit == "bytes" else (1, unit)
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(inert(description), total=total, status="")
        done, started = 0, time.monotonic()

        def advance(amount: int) -> None:
            nonlocal done
            done += amount
            rate = done / scale / max(time.monotonic() - started, 1e-3)
            of_total = f" of {total / scale:,.0f}" if total else ""
            bar.update(
                task, completed=done, status=f"{done / scale:,.0f}{of_total} {unit}, {rate:,.0f}/s"
            )

        yield advance
