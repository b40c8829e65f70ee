"""The XML of the RTE challenges."""

from collections.abc import Iterator
from pathlib import Path

from defusedxml import DefusedXmlException, ElementTree

from toolkit.errors import ToolkitError
from toolkit.readers.corpus import Pair

_LABELS = {
    "true": "entailment",
    "yes": "entailment",
    "false": "not_entailment",
    "no": "not_entailment",
    "": None,
}


def read(path: Path) -> Iterator[Pair]:
    """The pairs of one file."""
    try:
        root = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise ToolkitError(f"{path} is not well-formed XML: {error}. Mend it there.") from error
    for position, element in enumerate(root.iter("pair"), 1):
        fields = dict(element.attrib)
        pair_id = fields.pop("id", str(position))
        label = fields.pop("value", None) or fields.pop("entailment", "")
        if label.lower() not in _LABELS:
            raise ToolkitError(f"{path}: pair {pair_id} has the label {label!r}. Use YES or NO.")
        text, hypothesis = (element.findtext(side, "") for side in "th")
        yield Pair(
            pair_id, text, hypothesis, _LABELS[label.lower()], fields.pop("task", None), fields
        )
