"""The Python API. Each method imports what it needs, so that a query never waits for a parser."""

from toolkit.workspace.analysing import Analysing
from toolkit.workspace.asking import Asking
from toolkit.workspace.building import Building
from toolkit.workspace.managing import Managing
from toolkit.workspace.publishing import Publishing
from toolkit.workspace.searching import Searching


class Workspace(Building, Asking, Searching, Analysing, Publishing, Managing):
    """One database file. Its methods are the commands of the same names.

    The file is open only during a call, so a Workspace left in a notebook blocks nobody.
    """
