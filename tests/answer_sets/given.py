"""A small labelled set, in which the checker is right, wrong and unsure."""

BRIDGE = "Engineers found 14 cracks. The council closed the bridge. Repairs start in May."
TRIP = "The mayor flew to Porto. She met the harbour master."
SHOP = {"name": "Corner Bakery", "opens": "7 am", "loaves": 120}


def _row(number, model, source, answer, *wrong, supported=None):
    spans = [{"start": (at := answer.index(words)), "end": at + len(words)} for words in wrong]
    row = {"id": f"a{number}", "model": model, "source": source, "answer": answer}
    row["supported"] = not wrong if supported is None else supported
    return row | {"unsupported_spans": spans or None}


ROWS = [
    _row(1, "old", BRIDGE, "Engineers found 14 cracks."),
    _row(2, "new", BRIDGE, "Engineers found 40 cracks. Repairs start in May.", "40 cracks", "40"),
    _row(3, "old", TRIP, "The mayor flew to Lisbon. She ate fish.", "Lisbon", "ate fish"),
    _row(4, "new", [TRIP, BRIDGE], " The café's owner cheered. The mayor flew to Porto.\n", "café"),
    _row(5, "old", TRIP, "The mayor visited Portugal."),
    _row(6, "new", BRIDGE, "The council closed the bridge.", "council"),
    _row(7, "old", BRIDGE, "Repairs start in June.", supported=False),
    _row(8, "new", BRIDGE, "The bridge is shut. Engineers found cracks."),
    _row(9, "old", SHOP, "Corner Bakery bakes 120 loaves."),
    _row(10, "new", TRIP, "Sure! Here is a summary:"),
]
GOLDS = [row["supported"] for row in ROWS]
SCORES = [0.9, 0.5, 0.0, 0.25, 0.75, 0.8, 0.1, 1.0, 0.4, 1.0]
