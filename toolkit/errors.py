"""The failures that a user can mend. Every message gives the cause, then the remedy."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any


class ToolkitError(Exception):
    """Bad input, a missing resource or an unusable database."""


class UsageError(ToolkitError):
    """Arguments that cannot be right, whatever the database holds."""


class RequirementNotMet(ToolkitError):
    """A figure fell short of what the user required. `rows` is the `Result` that was checked."""

    def __init__(self, message: str, rows: Sequence[dict[str, Any]] = ()) -> None:
        super().__init__(message)
        self.rows: Any = rows


def unknown(kind: str, name: str, known: Iterable[str], *, remedy: str = "") -> ToolkitError:
    """The error for a name that is none of `known`."""
    names = list(known)
    message = f"There is no {kind} named {name!r}."
    if close := get_close_matches(name, names, n=1):
        message += f" Did you mean {close[0]!r}?"
    if names:
        message += f" Choose from: {', '.join(names[:30])}{', ...' if len(names) > 30 else ''}."
    return ToolkitError(f"{message} {remedy}".strip())
