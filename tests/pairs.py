"""Pairs written for the tests."""

from xml.sax.saxutils import escape, quoteattr

# id, task, text, hypothesis, label
SAMPLE = [
    ("1", "IE", "Yahoo bought Overture.", "Overture was purchased by Yahoo.", "TRUE"),
    ("2", "IE", "Yahoo bought Overture.", "Overture bought Yahoo.", "FALSE"),
    ("3", "IE", "The baker sold the shop.", "The baker sold the van.", "FALSE"),
    (
        "4",
        "QA",
        "Lisbon, the capital of Portugal, lies on a river.",
        "Lisbon is the capital of Portugal.",
        "TRUE",
    ),
    ("5", "QA", "The pilot claims that the engine failed.", "The engine failed.", "FALSE"),
    ("6", "QA", "The storm flattened the barn.", "The barn is no longer standing.", "TRUE"),
    (
        "7",
        "RC",
        "The bridge collapsed. Engineers blamed the frost.",
        "Engineers blamed the frost.",
        "TRUE",
    ),
    ("8", "RC", "The farmer bought an automobile.", "Cars", "TRUE"),
    ("9", "RC", "The nurse opened the window.", "The nurse opened a window.", None),
]


def write_rte(path, pairs):
    """Write pairs as RTE XML, and return the path."""
    lines = ["<entailment-corpus>"]
    for pair_id, task, text, hypothesis, label in pairs:
        fields = {"id": pair_id, "task": task, "value": label}
        attributes = "".join(f" {k}={quoteattr(v)}" for k, v in fields.items() if v is not None)
        lines.append(f"<pair{attributes}><t>{escape(text)}</t><h>{escape(hypothesis)}</h></pair>")
    path.write_text("\n".join([*lines, "</entailment-corpus>"]), encoding="utf-8")
    return path
