"""Finds amounts, dates, times and identifiers in plain text, and compares them by value."""

from toolkit.systems.verification.values.checking import Finding, Status, check
from toolkit.systems.verification.values.comparing import follows
from toolkit.systems.verification.values.finding import find
from toolkit.systems.verification.values.ties import Line
from toolkit.systems.verification.values.value import Value

__all__ = ["Finding", "Line", "Status", "Value", "check", "find", "follows"]
