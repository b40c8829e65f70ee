"""The failures that a user can mend. Every message gives the cause, then the remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class ToolkitError(Exception):
    """Bad input, a missing resource or an unusable database."""


class UsageError(ToolkitError):
    """Arguments that cannot be right, whatever the database holds."""


def unknown(kind: str, name: str, known: Iterable[str], *, remedy: str = "") -> ToolkitError:
    """The error for a name that is none of `known`."""
    names = list(known)
    message = f"There is no {kind} named {name!r}."
    if close := get_close_matches(name, names, n=1):
        message += f" Did you mean {close[0]!r}?"
    if names:
        message += f" Choose from: {', '.join(names[:30])}{', ...' if len(names) > 30 else ''}."
    return ToolkitError(f"{message} {remedy}".strip())
