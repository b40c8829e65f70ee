"""Settings as a user gives them, in the form in which they are stored."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from toolkit import fingerprints
from toolkit.lexicon import lsa, verbocean
from toolkit.readers import labels


def stored_form(given: Mapping[str, Any]) -> dict[str, Any]:
    """Files become fingerprints of their content, and lists of names are sorted."""
    settings = {name: value for name, value in given.items() if value is not None}
    if "verbocean" in settings:
        settings["verbocean"] = verbocean.keep(Path(settings["verbocean"]))
    if "lsa_corpus" in settings:
        settings["lsa"] = lsa.space_of(Path(settings.pop("lsa_corpus")))
    if "model" in settings:
        folder = Path(settings["model"]).expanduser()
        is_local = (folder / "config.json").is_file()
        settings["checkpoint"] = str(folder.resolve()) if is_local else str(settings["model"])
        settings["revision"] = fingerprints.of_folder(folder) if is_local else None
        del settings["model"]
    if "labels" in settings:
        settings["labels"] = labels.named(settings["labels"])
    for name in settings.keys() & {"without", "skip_checks"}:
        names = settings[name]
        settings[name] = [names] if isinstance(names, str) else sorted(set(names))
    return settings
