"""The view of one pair as a page that needs no other file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from toolkit import outputs
from toolkit.analysis.explanation import Drawing, Explanation
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.reporting import pair_data
from toolkit.systems.registry import Definition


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
    """Write the page."""
    outputs.write(outputs.PAGE, path.parent, {path.name: render(explanations)})
