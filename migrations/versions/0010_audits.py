"""Audits keep their checks and findings."""

from alembic import op

revision = "0010"
down_revision = "0009"

_CHECK = "dataset_id integer, run_id integer, system varchar, kind varchar"
_TABLES = {
    "audit_checks": "place integer, question varchar, outcome varchar, note varchar",
    "audit_inputs": "part varchar, input_dataset varchar, input_system varchar, stamp varchar",
    "findings": "finding_id varchar, finding varchar, advice varchar, n bigint, effect double, "
    "p_adjusted double",
    "finding_pairs": "finding_id varchar, place integer, pair_id varchar, label varchar, "
    "other_dataset varchar, other_pair_id varchar, other_gold varchar, other_text varchar, "
    "other_hypothesis varchar",
}


def upgrade() -> None:
    for name, columns in _TABLES.items():
        op.execute(f"create table _store.{name} ({_CHECK}, {columns})")
