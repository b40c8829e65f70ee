"""Paid verdicts outlive their sentences, and what earlier releases deleted leaves the file."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.execute(
        "create table _store.sealed_verdicts "
        "(author varchar, hub_commit varchar, pair_hash varchar, content varchar)"
    )
    # Only a file that has been used has any state.
    op.execute("insert into _store.state select distinct 'erasure', 'due' from _store.state")
