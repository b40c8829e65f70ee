"""What every page is made with: the templates, and the SQL that it shows its reader."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from toolkit import assets
from toolkit.db.gateway import sql_of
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


def shown_sql(step: str, **variables: object) -> str:
    """A step with its variables, as a script for `toolkit sql`."""
    # None resets, since a shell keeps the variables of whatever was pasted before.
    lines = [
        f'reset variable "{name}";\n'
        if value is None
        else f'set variable "{name}" = {_literal(value)};\n'
        for name, value in variables.items()
    ]
    return "".join(lines) + sql_of(step)


def _literal(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool | int | float):
        return repr(value).lower()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    # A browser would turn a carriage return into a line feed, and drop a null.
    quoted = str(value).replace("'", "''")
    return "'" + quoted.replace("\r", "' || chr(13) || '").replace("\0", "' || chr(0) || '") + "'"
