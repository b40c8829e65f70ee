"""Makes a run on a set of answers, a round at a time, so that it resumes where it stopped."""

import json
import logging
from collections.abc import Sequence
from typing import cast

import pyarrow as pa

from toolkit.building import answer_sets, stamps
from toolkit.db import catalog
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.questioning.verify.checking import Checker
from toolkit.readers.records import counted
from toolkit.result import Row
from toolkit.systems import verdicts
from toolkit.systems.definitions import Definition
from toolkit.systems.protocol import Costly
from toolkit.systems.verification.results import Checked
from toolkit.systems.verification.system import Verification

log = logging.getLogger(__name__)

_VERDICT = ("text_id", "hypothesis_id", "label", "score", "rationale")
_DIGESTS = """
    select p.pair_key, a.digest from _store.answers as a join _store.pairs as p
    using (dataset_id, pair_id) where a.dataset_id = ?
"""


def make(db: Database, definition: Definition, dataset: Dataset, checker: Checker) -> None:
    """Check the answers that have no result from this very system."""
    old = next(iter(catalog.among(catalog.runs(db), [definition.name], [dataset.name])), None)
    is_current = (
        old is not None and old.fingerprint == stamps.stamp(db, definition, dataset).fingerprint
    )
    if old and not is_current:
        log.info(
            "Verifying %s with %s anew: its settings, inputs or rules have changed.",
            dataset.name,
            old.system,
        )
    run_id = old.id if old else db.next_id("runs", "run_id")
    left = answer_sets.unchecked(db, dataset, run_id if is_current else 0)
    log.info(
        "Verifying %s with %s: %s to go.",
        dataset.name,
        definition.name,
        counted(len(left), "answer"),
    )
    keys, digests = (
        {answer.id: key for key, answer in left.items()},
        dict(db.execute(_DIGESTS, dataset.id)),
    )
    for some in checker.check(list(left.values())):
        with db.transaction():
            if not is_current:  # only now, so that a judge that fails costs no earlier result
                begin(db, run_id, definition, dataset, checker.asker.systems[0])
                is_current = True
            own = [keys[each.answer.id] for each in some]
            store(db, run_id, some, own, [digests[key] for key in own])
    if model := cast(Verification, definition.system).model:
        with db.transaction():
            db.execute("delete from _store.seen where run_id = ?", run_id)
            db.insert(
                "seen",
                "train/seen",
                run_id=run_id,
                dataset_id=dataset.id,
                digests=model.training.digests,
            )


def begin(
    db: Database, run_id: int, definition: Definition, dataset: Dataset, judge: Definition
) -> None:
    """Put an empty run in the place of any earlier one."""
    commit = verdicts.commit(db, judge.system.author) if isinstance(judge.system, Costly) else None
    stamp = stamps.stamp(db, definition, dataset, **({"commit": commit} if commit else {}))
    run = Run(
        *(run_id, definition.name, dataset.name, definition.kind, dict(definition.settings)),
        *(stamp.signature, definition.system.traits),
        inputs=stamps.inputs(db, definition, dataset),
        fingerprint=stamp.fingerprint,
    )
    catalog.delete_rows(db, "run_id", run_id)
    catalog.record(db, run, dataset)


def store(
    db: Database, run_id: int, some: Sequence[Checked], keys: Sequence[int], digests: Sequence[str]
) -> None:
    """Add the decisions on some answers, with their evidence."""
    tables: dict[str, list[Row]] = {
        name: []
        for name in (
            "predictions",
            "verifications",
            "claims",
            "claim_verdicts",
            "unsupported_spans",
        )
    }
    for checked, key, digest in zip(some, keys, digests, strict=True):
        own = {"pair_key": key}
        tables["predictions"].append(own | checked.decision())
        tables["verifications"].append(
            own | {"digest": digest, "passed_over": json.dumps(checked.passed_rows())}
        )
        for row in checked.claim_rows():
            tables["unsupported_spans"] += [own | span for span in row.pop("spans")]
            tables["claim_verdicts"] += [
                own
                | {"start_offset": row["start_offset"]}
                | {name: each[name] for name in _VERDICT}
                for each in row.pop("verdicts")
            ]
            tables["claims"].append(own | row)
    for name, rows in tables.items():
        if rows:
            db.append(name, pa.Table.from_pylist(rows), run_id=run_id)
