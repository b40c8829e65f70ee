"""The view of one pair as a page that needs no other file."""

from collections.abc import Sequence
from pathlib import Path

from toolkit import outputs
from toolkit.analysis.drawing import Tables
from toolkit.analysis.explanation import Explanation


def render(explanations: Sequence[Explanation]) -> str:
    """The page for decisions on one pair. It opens on the first one's evidence."""
    from toolkit.reporting import packing
    from toolkit.reporting.pages import environment  # Jinja is slow to load, and rarely needed

    parts: list[Tables] = []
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
    return template.render(explanations=explanations, packed=packing.packed(packing.joined(parts)))


def write(path: Path, explanations: Sequence[Explanation]) -> None:
    """Write the page."""
    outputs.write(outputs.PAGE, path.parent, {path.name: render(explanations)})
