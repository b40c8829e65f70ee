"""Short content hashes, by which derived data knows that its inputs have changed."""

import hashlib
import json
from pathlib import Path

LENGTH = 12


def of_values(*values: object) -> str:
    """A fingerprint of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:LENGTH]


def of_folder(folder: Path) -> str:
    """A fingerprint of every file under `folder`, the same wherever the folder lies."""
    digests = {}
    for path in folder.rglob("*"):
        if path.is_file() and "__pycache__" not in path.parts:
            with path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
            digests[path.relative_to(folder).as_posix()] = digest
    return of_values(digests)
