"""The common words of English, from LemmInflect's table, which is read without importing it."""

import csv
import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def parts_of_speech(word: str) -> frozenset[str]:
    """Those of `noun`, `verb`, `aux`, `adj` and `adv` that a form can be. Names have capitals."""
    return _forms().get(word, frozenset())


@cache
def _forms() -> dict[str, frozenset[str]]:
    spec = find_spec("lemminflect")
    assert spec and spec.origin
    forms: dict[str, frozenset[str]] = {}
    table = Path(spec.origin).parent / "resources" / "lemma_lu.csv.gz"
    with gzip.open(table, "rt", encoding="utf-8") as rows:
        for form, part, _ in csv.reader(rows):
            forms[form] = forms.get(form, frozenset()) | {part}
    return forms
