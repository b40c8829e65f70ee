"""The report: an index, and a page for each application."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from toolkit import assets, fingerprints
from toolkit.analysis.explanation import Explanation, explain_run
from toolkit.analysis.metrics import evaluate
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.reporting import folder

# Every system's decision on one pair.
Decisions = list[Explanation]


def write_site(
    db: Database, out: Path, systems: Sequence[str] = (), datasets: Sequence[str] = ()
) -> Path:
    """Write the pages, and return the index's path."""
    runs = catalog.scored_runs(db, systems, datasets)
    if not runs:
        raise ToolkitError("There is no run to report on. Make one with `toolkit score dep`.")
    pairs = _pairs_by_task(db, runs)
    pages = {task: page_name(task) for task in sorted(pairs, key=lambda t: (t is None, t))}
    order = list(dict.fromkeys(run.system for run in runs))
    by_task = list(evaluate(db, order, datasets, by="task"))

    templates = _templates()
    files = {
        "index.html": templates.get_template("index.html").render(
            pages=pages, overall=list(evaluate(db, order, datasets)), by_task=by_task, runs=runs
        )
    }
    for task, name in pages.items():
        files[name] = templates.get_template("application.html").render(
            pages=pages,
            task=task,
            metrics=[row for row in by_task if row["task"] == task],
            pairs=_errors_first(pairs[task]),
        )
    folder.write(out, files)
    return out / "index.html"


def page_name(task: str | None) -> str:
    """A file name that is safe on any system and distinct for each task."""
    if task is not None and re.fullmatch("[A-Z0-9]{1,20}", task):
        return f"task-{task}.html"
    slug = re.sub("[^a-z0-9]+", "-", (task or "none").lower()).strip("-")[:40]
    return f"task-{slug}-{fingerprints.of_values(task)[:8]}.html"


def _pairs_by_task(db: Database, runs: Sequence[catalog.Run]) -> dict[str | None, list[Decisions]]:
    pairs: dict[tuple[str | None, str | None], Decisions] = defaultdict(list)
    for run in runs:
        for each in explain_run(db, run):
            pairs[each.dataset, each.pair_id].append(each)
    by_task: dict[str | None, list[Decisions]] = defaultdict(list)
    for decisions in pairs.values():
        by_task[decisions[0].task].append(decisions)
    return by_task


def _errors_first(pairs: Iterable[Decisions]) -> list[Decisions]:
    """By the first system's decision: wrong, right, then unlabelled; the surest first in each."""
    outcomes = (False, True, None)
    return sorted(pairs, key=lambda each: (outcomes.index(each[0].correct), -each[0].confidence))


def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(assets.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["figure"] = lambda value: "" if value is None else f"{value:.3f}"
    templates.filters["application"] = lambda task: task or "No application"
    return templates
