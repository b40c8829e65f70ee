"""The report: an index, and a page for each application."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from toolkit import assets, fingerprints
from toolkit.analysis.explanation import Explanation, explain_run
from toolkit.analysis.metrics import evaluate
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.reporting import folder


def write_site(
    db: Database, out: Path, systems: Sequence[str] = (), datasets: Sequence[str] = ()
) -> Path:
    """Write the pages, and return the index's path."""
    runs = catalog.scored_runs(db, systems, datasets)
    if not runs:
        raise ToolkitError("There is no run to report on. Make one with `toolkit score dep`.")
    pairs: dict[str | None, dict[object, list[Explanation]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for run in runs:
        for each in explain_run(db, run):
            pairs[each.task][each.dataset, each.pair_id].append(each)
    pages = {task: page_name(task) for task in sorted(pairs, key=str)}
    by_task = list(evaluate(db, systems, datasets, by="task"))

    templates = Environment(
        loader=FileSystemLoader(assets.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["pages"] = pages
    files = {
        "index.html": templates.get_template("index.html").render(
            overall=evaluate(db, systems, datasets), by_task=by_task, runs=runs
        )
    }
    for task, name in pages.items():
        files[name] = templates.get_template("application.html").render(
            task=task,
            metrics=[row for row in by_task if row["task"] == task],
            pairs=sorted(
                pairs[task].values(),
                key=lambda each: (each[0].correct is not False, -each[0].confidence),
            ),
        )
    folder.write(out, files)
    return out / "index.html"


def page_name(task: str | None) -> str:
    """A file name that is safe on any system and distinct for each task."""
    if task is not None and re.fullmatch("[A-Z0-9]{1,20}", task):
        return f"task-{task}.html"
    slug = re.sub("[^a-z0-9]+", "-", (task or "none").lower()).strip("-")[:40]
    return f"task-{slug}-{fingerprints.of_values(task)[:8]}.html"
