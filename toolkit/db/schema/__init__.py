"""The stored tables. Users read the views in `sql/views/`; these may change with a migration.

There are no keys or indexes: in DuckDB they slow bulk inserts severalfold and block most
`alter` statements. `sql/integrity/` checks what they would have enforced.
"""

from toolkit.db.schema import (
    answers,
    audits,
    corpora,
    features,
    given,
    lexicon,
    parses,
    questions,
    runs,
)
from toolkit.db.schema.declaring import STORE, metadata

__all__ = [
    "STORE",
    "answers",
    "audits",
    "corpora",
    "features",
    "given",
    "lexicon",
    "metadata",
    "parses",
    "questions",
    "runs",
]
