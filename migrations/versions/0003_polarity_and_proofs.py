"""Tokens have a polarity, and decisions have edits and overrulings."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute(
        "create table _store.scopes (parse_id integer, token integer, operator_token integer, "
        "phrase varchar, list varchar, reach varchar, effect varchar, is_negative boolean, "
        "is_root boolean)"
    )
    op.execute(
        "create table _store.edits (run_id integer, pair_key integer, position integer, "
        "edit varchar, text_words varchar, hypothesis_words varchar, relation varchar, "
        "polarity varchar, is_safe boolean, reason varchar)"
    )
    op.execute(
        "create table _store.overrulings (run_id integer, pair_key integer, model_label varchar, "
        "kind varchar, reason varchar)"
    )
