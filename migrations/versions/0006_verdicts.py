"""A system's output on a pair is a verdict, and a function's version is a hash of its source."""

import json

from alembic import op
from sqlalchemy import text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("alter table _store.answers rename to verdicts")
    op.execute("alter table _store.verdicts add column is_widened boolean")
    db = op.get_bind()
    for table in ("_store.systems", "_store.runs"):
        query = f"select distinct kind, settings from {table} where kind in ('function', 'neural')"
        update = text(f"update {table} set settings = :new where kind = :kind and settings = :old")
        for kind, old in db.execute(text(query)).all():
            settings = json.loads(old)
            if kind == "function":  # the earlier versions cannot be computed any more
                settings |= {"origin": settings.pop("source"), "version": "unrecorded"}
            else:
                settings.setdefault("precision", "float32")
            new = json.dumps(settings, sort_keys=True)
            db.execute(update, {"new": new, "kind": kind, "old": old})
    # These settings are no change by the user.
    op.execute("update _store.runs set inputs = null where kind in ('function', 'neural')")
