"""Generated answers are checked against their sources."""

from alembic import op

revision = "0005"
down_revision = "0004"

_ANSWER = "dataset varchar, answer_id varchar"
_CHECKED = f"system varchar, {_ANSWER}"
_SPAN = "start_offset integer, end_offset integer"
_TABLES = {
    "given_answers": f"{_ANSWER}, position integer, answer varchar, source varchar, meta varchar",
    "given_sources": "dataset varchar, source varchar, documents varchar[]",
    "verifications": f"{_CHECKED}, base varchar, signature varchar",
    "claims": f"{_CHECKED}, {_SPAN}, hypothesis varchar, label varchar, score double, "
    "passage varchar, documents varchar[], match_starts integer[], match_ends integer[], "
    "measures varchar",
    "claim_verdicts": f"{_CHECKED}, start_offset integer, text_id integer, hypothesis_id integer, "
    "label varchar, score double, rationale varchar",
    "unsupported_spans": f"{_CHECKED}, {_SPAN}, kind varchar, reason varchar",
}


def upgrade() -> None:
    for name, columns in _TABLES.items():
        op.execute(f"create table _store.{name} ({columns})")
