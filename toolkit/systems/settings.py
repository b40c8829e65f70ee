"""Settings as a user gives them, in the form in which they are stored."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from toolkit.lexicon import lsa, verbocean


def stored_form(given: Mapping[str, Any]) -> dict[str, Any]:
    """Files become fingerprints of their content, and lists of names are sorted."""
    settings = {name: value for name, value in given.items() if value is not None}
    if "verbocean" in settings:
        settings["verbocean"] = verbocean.keep(Path(settings["verbocean"]))
    if "lsa_corpus" in settings:
        settings["lsa"] = lsa.space_of(Path(settings.pop("lsa_corpus")))
    for name in settings.keys() & {"without", "skip_checks"}:
        names = settings[name]
        settings[name] = [names] if isinstance(names, str) else sorted(set(names))
    return settings
