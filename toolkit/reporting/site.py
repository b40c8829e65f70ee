"""The report: findings and an overview; applications, comparisons and rewrites; the explorer."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, TemplateError, TemplateSyntaxError

from toolkit import outputs
from toolkit.analysis import slices
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.reporting import answer_page, applications, comparisons, explorer, findings, probes
from toolkit.reporting.overview import overview
from toolkit.reporting.pages import environment
from toolkit.reporting.scope import Scope, choose, slug


def write_site(
    db: Database,
    out: Path,
    systems: Sequence[str] = (),
    datasets: Sequence[str] = (),
    slice_name: str | None = None,
    templates: Path | None = None,
) -> Path:
    """Write the pages, and return the index's path."""
    scope = choose(db, systems, datasets, slice_name)
    loaded = environment(templates)
    outputs.check(outputs.REPORT, out, ["index.html"])
    audit = findings.audit(db, scope)
    try:
        files = _pages(db, scope, audit, loaded) | explorer.files(db, scope, audit, loaded)
        files |= answer_page.files(db, scope, loaded)
    except (TemplateError, UnicodeDecodeError) as error:
        if templates is None:
            raise
        where = ""
        if isinstance(error, TemplateSyntaxError):
            where = f"{error.name}, line {error.lineno}: "
        cause = str(error).partition("\n")[0].rstrip(".")
        raise ToolkitError(
            f"A template in {templates} fails: {where}{cause}. Mend it, or leave out --templates."
        ) from error
    outputs.write(outputs.REPORT, out, files)
    return out / "index.html"


def page_name(task: str | None) -> str:
    """A file name that is safe on any system and distinct for each task."""
    if task is not None and re.fullmatch("[A-Z0-9]{1,20}", task):
        return f"task-{task}.html"
    return f"task-{slug(task)}.html"


def _pages(
    db: Database, scope: Scope, audit: findings.Audit, templates: Environment
) -> dict[str, str]:
    overviews = [overview(db, scope, dataset) for dataset in scope.datasets]
    compared = comparisons.comparisons(db, scope)
    probed = probes.probed(db, scope)
    shared = {
        "audit": audit,
        "probed": probed,
        "answer_pages": answer_page.names(scope),
        "scope": scope,
        "task_names": scope.task_names,
        "pages": {task: page_name(task) for task in scope.tasks},
        "descriptions": {row["name"]: row["description"] for row in slices.listing(db)},
    }

    def render(template: str, **context: object) -> str:
        return templates.get_template(template).render(shared | context)

    files = {"index.html": render("index.html", overviews=overviews, comparisons=compared)}
    by_task = {each.dataset.name: each.by_task for each in overviews}
    for task, sections in applications.sections(db, scope, by_task).items():
        files[page_name(task)] = render(
            "application.html", task=task, sections=sections, most_charted=applications.MOST_CHARTED
        )
    by_page = defaultdict(list)
    for each in compared:
        by_page[each.page].append(each)
    for name, parts in by_page.items():
        files[name] = render("comparison.html", comparisons=parts, most=comparisons.MOST_LISTED)
    if probed:
        files["probes.html"] = render(
            "probes.html", changes=probes.changes, most=probes.MOST_EXAMPLES
        )
    return files
