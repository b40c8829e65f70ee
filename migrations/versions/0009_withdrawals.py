"""What was withdrawn from an annotation is remembered, so that an old file cannot bring it back."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("create table _store.withdrawals (pair_key integer, digest varchar)")
