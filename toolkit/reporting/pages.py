"""What every page is made with: the templates, and the words that they explain."""

import unicodedata
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from toolkit import assets
from toolkit.errors import UsageError
from toolkit.reporting import glossary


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
    made.filters["direction"] = _direction
    made.filters["meaning"] = glossary.SIGNS.get
    made.globals.update(glossary=glossary, task_names=glossary.TASKS)
    return made


def _direction(text: str) -> str:
    """That of most of the words that are no names. `directionOf` in pair.js does the same.

    A name shows by a capital, where its script has any, and tends to stand first or last.
    """

    def vote(word: str) -> int:
        if {"R", "AL"} & set(map(unicodedata.bidirectional, word)):
            return 1
        return -1 if word == word.lower() else 0

    votes = [vote(word) for word in text.split() if any(map(str.isalpha, word))]
    return "rtl" if sum(votes[1:-1] if any(votes[1:-1]) else votes) > 0 else "ltr"
