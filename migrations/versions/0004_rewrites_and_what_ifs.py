"""Pairs can be rewrites of others, and systems are asked about edited pairs."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute(
        "create table _store.rewrites (pair_key integer, parent_dataset varchar, "
        "parent_pair_id varchar, parent_sentences varchar, parent_gold varchar, kind varchar, "
        "family varchar, seed bigint)"
    )
    op.execute(
        "create table _store.what_ifs (system varchar, fingerprint varchar, parser_id integer, "
        "pair_key integer, side varchar, edit varchar, tokens integer[], head integer, "
        "words varchar, replacement varchar, text_id integer, hypothesis_id integer, "
        "label varchar, score double, support double)"
    )
