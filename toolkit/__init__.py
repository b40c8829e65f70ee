"""Textual entailment that shows its evidence. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from toolkit.errors import RequirementNotMet, ToolkitError, UsageError
from toolkit.version import __version__

if TYPE_CHECKING:
    from toolkit.analysis.explanation import Explanation
    from toolkit.analysis.verified import Verified
    from toolkit.decision import Decision
    from toolkit.result import Result
    from toolkit.systems.function.replies import read_reply
    from toolkit.workspace import Workspace

__all__ = [
    "Decision",
    "Explanation",
    "RequirementNotMet",
    "Result",
    "ToolkitError",
    "UsageError",
    "Verified",
    "Workspace",
    "__version__",
    "read_reply",
]

# Imported on first use, so that `--help` and worker processes do not load DuckDB.
_HOMES = {
    "Decision": "decision",
    "Explanation": "analysis.explanation",
    "Result": "result",
    "Verified": "analysis.verified",
    "Workspace": "workspace",
    "read_reply": "systems.function.replies",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'toolkit' has no attribute {name!r}")
    return getattr(import_module(f"toolkit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
