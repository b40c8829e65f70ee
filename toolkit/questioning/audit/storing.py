"""Keeps checks and their findings, each in the place of the earlier one."""

from collections.abc import Sequence

import pyarrow as pa

from toolkit import fingerprints
from toolkit.db import schema
from toolkit.db.gateway import Database
from toolkit.questioning.audit import kinds
from toolkit.questioning.audit.checks import Check
from toolkit.questioning.audit.sifting import Finding

_TABLES = ("audit_checks", "audit_inputs", "findings", "finding_pairs")
_FORGET = (
    "delete from _store.{} where dataset_id = ? and system is not distinct from ? and kind = ?"
)
_STAMP = """
    update _store.audit_inputs as i set stamp = s.stamp from _store.audit_stamps as s
    where i.stamp is null and i.part = s.part and i.input_dataset = s.input_dataset
        and i.input_system = s.input_system
"""
_PAIR_COLUMNS = {*schema.metadata.tables[f"{schema.STORE}.finding_pairs"].columns.keys()}


def store(db: Database, checks: Sequence[Check], findings: Sequence[Finding]) -> None:
    """All of them or none."""
    places = {name: place for place, name in enumerate(kinds.every(), 1)}
    outcomes = [
        _key(x)
        | {"place": places[x.kind.name], "question": x.kind.question, "outcome": x.outcome}
        | {"note": " ".join(x.notes) or None}
        for x in checks
    ]
    inputs = [_key(check) | each._asdict() for check in checks for each in sorted(check.inputs)]
    with db.transaction():
        for table in _TABLES:
            for check in checks:
                db.execute(_FORGET.format(table), check.dataset.id, check.system, check.kind.name)
        db.append("audit_checks", pa.Table.from_pylist(outcomes))
        db.append("audit_inputs", pa.Table.from_pylist(inputs))
        db.execute(_STAMP)
        for finding in findings:
            _store_finding(db, finding)


def _key(check: Check) -> dict[str, object]:
    where = {"dataset_id": check.dataset.id, "run_id": check.run_id}
    return where | {"system": check.system, "kind": check.kind.name}


def _store_finding(db: Database, finding: Finding) -> None:
    check, row, pairs = finding.check, finding.row, finding.pairs
    name = fingerprints.of_values(check.dataset.name, check.system, check.kind.name, row["topic"])
    key = _key(check) | {"finding_id": name}
    figures = {"n": len(pairs), "effect": row["effect"], "p_adjusted": finding.p_adjusted}
    words = {"finding": finding.sentence, "advice": row["advice"]}
    db.append("findings", pa.Table.from_pylist([key | figures | words]))
    pairs = pairs.select([each for each in pairs.column_names if each in _PAIR_COLUMNS])
    places = pa.array(range(1, len(pairs) + 1))
    db.append("finding_pairs", pairs.append_column("place", places), **key)
