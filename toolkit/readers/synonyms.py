"""A user's table of synonyms: two words to a row, and a part of speech if they like."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from toolkit.readers import formats
from toolkit.readers.formats.json_values import BARE_VALUE
from toolkit.readers.records import LIST, Unreadable, cell_text, simplified

_POS = {
    "": None,
    **dict.fromkeys(("n", "noun"), "n"),
    **dict.fromkeys(("v", "verb"), "v"),
    **dict.fromkeys(("a", "adj", "adjective"), "a"),
    **dict.fromkeys(("r", "adv", "adverb"), "r"),
}

Synonym = tuple[str, str, str | None]


def read(path: Path) -> list[Synonym]:
    """Each (lemma, synonym, part of speech or None)."""
    synonyms = []
    with formats.open_table(path, LIST, _is_header) as table:
        for record in table.records:
            if record.flaws:
                raise Unreadable(f"has a bad row: {record.problem}. Mend it.")
            named = {simplified(name): value for name, value in record.fields.items()}
            is_named = {"lemma", "synonym"} <= named.keys()
            values = (
                [named.get(n) for n in ("lemma", "synonym", "pos")] if is_named else named.values()
            )
            if len(named) == 1 and isinstance(pair := named.get(BARE_VALUE), list):
                values = pair
            cells = [unicodedata.normalize("NFC", cell_text(value)).lower() for value in values]
            lemma, synonym, pos = ("_".join(cell.split()) for cell in [*cells, "", "", ""][:3])
            if not (lemma and synonym and pos in _POS) or any(cells[3:]):
                raise Unreadable(
                    f"has no pair of synonyms at {table.unit} {record.line}. Give every row two "
                    "words, and either all rows or none a third cell: n, v, a, r or empty."
                )
            synonyms.append((lemma, synonym, _POS[pos]))
        if not synonyms:
            raise Unreadable("holds no synonyms. Check that it is the right file.")
    return synonyms


def _is_header(cells: Sequence[str]) -> bool:
    names = [simplified(cell) for cell in cells]
    return "synonym" in names[1:2] or {"lemma", "synonym"} <= {*names}
