"""Six pairs, and a system that is wrong on the first."""

import json
from pathlib import Path

E, N, C, NOT = "entailment", "neutral", "contradiction", "not_entailment"
PAIRS = [
    {"premise": premise, "hypothesis": hypothesis, "label": label}
    for premise, hypothesis, label in [
        ("A nurse opened the café.", "The café was opened.", E),
        ("A judge rode a horse.", "The judge bred the horse.", N),
        ("The well is dry.", "The well is full.", C),
        ("Three crows stole bread.", "Crows stole bread.", E),
        ("A boy paints a fence.", "The boy is paid.", N),
        ("The bell rang twice.", "The bell never rang.", C),
    ]
]
GOLDS = [pair["label"] for pair in PAIRS]
SAID = [C, *GOLDS[1:]]
IDS = ["k5", "k2", "k9", "k1", "k7", "k3"]
SHUFFLE = [2, 0, 4, 5, 1, 3]


def source(given, name="run"):
    """A text as a file's content, and anything else as data in memory."""
    if not isinstance(given, str):
        return given
    Path(name).write_text(given, encoding="utf-8", newline="")
    return Path(name)


def json_lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def shuffled(rows):
    return [rows[place] for place in SHUFFLE]
