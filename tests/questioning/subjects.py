"""Pairs and functions to question."""

import json
import re
from pathlib import Path

SHOP = [
    {"id": pair_id, "text": text, "hypothesis": hypothesis, "label": label}
    for pair_id, text, hypothesis, label in [
        ("van", "The baker sold the old van.", "The baker sold the van.", "entailment"),
        ("goat", "The vet examined a goat today.", "The vet examined a goat.", "entailment"),
        ("thanks", "The nurse thanked the pilot twice.", "The nurse thanked the pilot.", "entailment"),
        ("car", "The farmer bought an automobile.", "A peasant purchased some car.", "entailment"),
        ("shut", "The shop is shut.", "A crowd is not leaving.", "neutral"),
    ]
]  # fmt: skip


def bag(pairs):
    """Entailment where the text has every word of the hypothesis. It logs each call to a file."""
    with Path("calls.jsonl").open("a") as log:
        log.write(json.dumps(pairs) + "\n")
    if Path("fail after").exists() and len(batches()) > int(Path("fail after").read_text()):
        raise ConnectionError("the server is down")
    bags = ([set(re.findall(r"\w+", side.lower())) for side in pair] for pair in pairs)
    return ["entailment" if h <= t else "neutral" for t, h in bags]


def batches():
    """What `bag` was called with, in the current folder."""
    log = Path("calls.jsonl")
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def asked():
    return [tuple(pair) for batch in batches() for pair in batch]


def wary(pairs):
    """Its score hangs on "old" in the text, and a little on "van" in the hypothesis."""
    chances = [0.1 + 0.6 * (" old" in f" {t}") + 0.1 * ("van" in h) for t, h in pairs]
    return [{"entailment": p, "not_entailment": 1 - p} for p in chances]
