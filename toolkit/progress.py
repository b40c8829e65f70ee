"""Progress of long stages. The library only announces them; a front end may draw them."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[int], None]
Display = Callable[[str, int | None, str], AbstractContextManager[Advance]]

display: ContextVar[Display | None] = ContextVar("display", default=None)


@contextmanager
def stage(description: str, total: int | None = None, unit: str = "") -> Iterator[Advance]:
    """Announce `total` units of work; call what is yielded with each amount done."""
    draw = display.get()
    if draw is None:
        yield lambda _amount: None
    else:
        with draw(description, total, unit) as advance:
            yield advance
