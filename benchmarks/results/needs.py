"""What some sections need beyond the toolkit's own downloads."""

import os
from importlib.util import find_spec
from pathlib import Path


class MissingError(Exception):
    """A section cannot run here, and keeps the text that it has. The message is what it needs."""


def public_file(name: str) -> Path:
    """A file in the folder that `TOOLKIT_TEST_DATA` names."""
    folder = os.environ.get("TOOLKIT_TEST_DATA")
    if not folder or not (Path(folder) / name).is_file():
        raise MissingError(f"{name} in the folder that TOOLKIT_TEST_DATA names")
    return Path(folder) / name


def packages(*names: str) -> None:
    """Require that these can be imported."""
    if absent := [name for name in names if not find_spec(name)]:
        raise MissingError(f"the packages {', '.join(absent)}")
