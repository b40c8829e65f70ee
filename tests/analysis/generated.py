"""Databases of generated decisions, made without parsing."""

import json

from tests.rows import add
from toolkit.db import connection
from toolkit.db.traits import Traits


def database(golds, runs, *, metas=None, phenomena=()):
    """The dataset `d`. A run maps pair numbers, from 0, to (label, score, confidence)."""
    db, keys = connection.in_memory(), range(len(golds))
    metas = metas or [{}] * len(golds)
    add(db, "parsers", "parser_id signature", [(1, "generated")])
    add(db, "datasets", "dataset_id name parser_id", [(1, "d", 1)])
    add(db, "texts", "text_id text", [(1, "A text.")])
    add(
        db,
        "pairs",
        "pair_key dataset_id position pair_id text_id hypothesis_id task gold meta",
        [(k, 1, k + 1, str(k), 1, 1, "AB"[k % 2], golds[k], json.dumps(metas[k])) for k in keys],
    )
    measures = [(k, k % 70, k % 23, k % 11 / 10) for k in keys]
    add(db, "measures", "pair_key text_length hypothesis_length overlap", measures)
    add(db, "phenomena", "pair_key name", list(phenomena))
    for run_id, (system, decisions) in enumerate(runs.items(), 1):
        is_three_way = any(each[0] in ("neutral", "contradiction") for each in decisions.values())
        traits = Traits(classes=3 if is_three_way else 2)
        run = (run_id, system, 1, "imported", "{}", "generated", traits.to_json())
        add(db, "runs", "run_id system dataset_id kind settings signature traits", [run])
        rows = [(run_id, key, *decision) for key, decision in decisions.items()]
        add(db, "predictions", "run_id pair_key label score confidence", rows)
    return db


def erring(errors):
    """A run that errs where it is told to, if every pair is entailed."""
    return {k: ("not_entailment" if e else "entailment", 0.5, None) for k, e in enumerate(errors)}
