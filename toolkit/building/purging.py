"""Deletes what is left of removed sentences. Paid verdicts on them are sealed, and stay."""

from toolkit.building.derived.index import INDEX
from toolkit.building.refresh import refresh
from toolkit.db import catalog, erasure
from toolkit.db.gateway import Database
from toolkit.systems import sealed

_VERDICTS = """
    select v.*, t.text, h.text as hypothesis from _store.verdicts as v
    join _store.texts as t on v.text_id = t.text_id
    join _store.texts as h on v.hypothesis_id = h.text_id
    where v.text_id in (select text_id from unused)
        or v.hypothesis_id in (select text_id from unused)
"""
# A rare name would be told by a list of words alone.
_VOCABULARY = {"terms": "term", "stems": "lemma", "vectors": "lemma"}
_WORDS_IN_USE = """
    select lemma from _store.words union select label from _store.links
    union select lemma from _store.nodes
"""


def purge(db: Database) -> None:
    """Delete the texts that nothing has, with their parses and words, down to the file's bytes."""
    with db.transaction(), db.lend("unused", db.select("catalog/unused_texts").to_arrow()):
        sealed.seal(db, db.table(_VERDICTS).to_pylist())
        for column in ("parse_id", "text_id", "hypothesis_id"):
            key = column.replace("hypothesis", "text")
            for table in catalog.tables_with(db, column):
                db.execute(
                    f"delete from _store.{table} where {column} in (select {key} from unused)"
                )
        for table, column in _VOCABULARY.items():
            db.execute(f"delete from _store.{table} where {column} not in ({_WORDS_IN_USE})")
        if db.installed("postings"):
            refresh(db, INDEX)
        erasure.request(db)
