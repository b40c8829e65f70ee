"""What every page is made with: the templates, and the SQL that it shows its reader."""

import re
import textwrap
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from toolkit import assets
from toolkit.db import steps
from toolkit.errors import UsageError


def environment(templates: Path | None = None) -> Environment:
    """The templates of `reports/`. A file in the folder `templates` hides its namesake there."""
    if templates is not None and not templates.is_dir():
        raise UsageError(f"{templates} is no folder. Give --templates a folder of templates.")
    made = Environment(
        loader=FileSystemLoader([each for each in (templates, assets.TEMPLATES) if each]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["figure"] = lambda value: "" if value is None else f"{value:.3f}"
    made.filters["application"] = lambda task: task or "No application"
    return made


def shown_sql(name: str, **values: object) -> str:
    """A step with its parameters' values written in, as one statement for a reader to run."""
    step = steps.step(name)
    literals = {key: _literal(value) for key, value in step.bound(values).items()}
    body = step.sql.split("\n", len(step.header))[-1]
    about = " ".join(step.header).partition("Parameters:")[0]
    opening = textwrap.fill(about, 100, initial_indent="-- ", subsequent_indent="-- ")
    return f"{opening}\n" + re.sub(r"\$(\w+)", lambda found: literals[found[1]], body)


def _literal(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool | int | float):
        return repr(value).lower()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    # A browser would turn a carriage return into a line feed, and drop a null.
    quoted = str(value).replace("'", "''")
    spliced = quoted.replace("\r", "' || chr(13) || '").replace("\0", "' || chr(0) || '")
    return f"'{spliced}'" if spliced == quoted else f"('{spliced}')"
