"""Pairs with labels by lot, and systems with known faults."""

import random
from itertools import product

E, N, C = LABELS = "entailment", "neutral", "contradiction"
_WHO = ("farmer", "baker", "pilot", "nurse", "teacher", "sailor")
_DID = ("bought", "sold", "painted", "lost", "found")
_WHAT = ("car", "boat", "table", "clock", "lamp", "piano", "coat", "basket")


def _pairs():
    lot = random.Random(0)
    for number, (who, did, what) in enumerate(product(_WHO, _DID, _WHAT), 1):
        other = f"The {lot.choice(_WHO)} never {lot.choice(_DID)} that {lot.choice(_WHAT)}."
        yield {
            "id": str(number),
            "text": f"The {who} {did} a red {what}.",
            "hypothesis": lot.choice([f"The {who} {did} a {what}.", other]),
            "label": lot.choice(LABELS),
            "task": lot.choice(["news", "law", "chat"]),
        }


PAIRS = list(_pairs())


def erring(rate, seed=0, pairs=PAIRS):
    """The gold labels, with so many of them wrong at random."""
    lot = random.Random(seed)
    return [
        lot.choice([x for x in LABELS if x != p["label"]]) if lot.random() < rate else p["label"]
        for p in pairs
    ]


def bag(pairs):
    words = ([set(side.lower().strip(".").split()) for side in pair] for pair in pairs)
    return [E if hypothesis <= text else "not_entailment" for text, hypothesis in words]


def blind(pairs):
    return [C if "never" in hypothesis else E for _, hypothesis in pairs]


def kinds(rows):
    return [row["kind"] for row in rows]


def outcomes(audit, system=None):
    return {row["kind"]: row["outcome"] for row in audit.checks if row["system"] == system}


def ids(workspace, finding):
    """The pairs of a finding, by its own query."""
    rows = workspace.sql(finding["sql"])
    assert len(rows) == finding["n"]
    assert {row["dataset"] for row in rows} == {finding["dataset"]}
    return {row["pair_id"] for row in rows}
