"""The view of one pair as a page that needs no other file."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from toolkit.analysis.explanation import Drawing, Explanation
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.reporting import pair_data
from toolkit.systems.registry import Definition

_SEAL = b"\n<!-- Written by toolkit: "


def drawable(
    db: Database,
    explanation: Explanation,
    runs: Sequence[catalog.Run],
    definitions: Mapping[str, Definition],
) -> Explanation:
    """A stored pair's explanation, able to draw itself beside the verdicts of `runs`."""
    tables = pair_data.fetch(db, runs, [str(explanation.pair_id)])
    tables["runs"] = pair_data.described(runs, definitions)
    return replace(explanation, drawing=Drawing(tables, render))


def render(explanations: Sequence[Explanation]) -> str:
    """The page for decisions on one pair. It opens on the first one's evidence."""
    from toolkit.reporting.pages import environment  # Jinja is slow to load, and rarely needed

    parts: list[pair_data.Tables] = []
    shown: set[str] = set()
    for each in explanations:
        if each.drawing and each.system not in shown:
            tables = each.drawing.tables
            shown.update(tables["runs"]["system"].to_pylist())
            parts.append(
                {
                    n: rows
                    for n, rows in tables.items()
                    if not parts or "system" in rows.column_names
                }
            )
    template = environment().get_template("explanation.html")
    return template.render(
        explanations=explanations, packed=pair_data.packed(pair_data.joined(parts))
    )


def write(path: Path, explanations: Sequence[Explanation]) -> None:
    """Write the page. A file is replaced only while it is as an earlier call left it."""
    try:
        if path.is_symlink() or (path.exists() and not _is_ours(path)):
            raise ToolkitError(
                f"{path} exists, and the toolkit did not write it or it has changed since. "
                "Move it, or give --html another path."
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".toolkit-draft-", dir=path.parent) as drafts:
            draft = Path(drafts, "page.html")
            draft.write_bytes(_sealed(render(explanations).encode()))
            draft.replace(path)
    except OSError as error:
        raise ToolkitError(
            f"Cannot write {path}: {error.strerror}. Give --html a path in a writable folder."
        ) from error


def _sealed(page: bytes) -> bytes:
    return page + _SEAL + hashlib.sha256(page).hexdigest().encode() + b" -->\n"


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        if stream.read(2) != b"<!":  # so that a database named by mistake is not read whole
            return False
    content = path.read_bytes()
    return content == _sealed(content.rpartition(_SEAL)[0])
