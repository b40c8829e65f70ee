"""The texts that `search` can find, and their postings."""

from toolkit import fingerprints, progress
from toolkit.building.derived import Derived
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe

_MOST_GROWTH = 1.25
_DROP_POSTINGS = """
    delete from _store.postings where parse_id not in (select parse_id from _store.passages)
"""


def _update(db: Database, rules: str) -> None:
    held = db.select("search/collections")
    texts = fingerprints.of_values(sorted({(row["data_hash"], row["parser"]) for row in held}))
    passages = fingerprints.of_values(rules, list(held))
    with db.transaction():
        if db.installed("passages") != passages:
            db.execute("delete from _store.passages")
            db.insert("passages", "search/passages")
            db.mark_installed("passages", passages)
        if db.installed("postings") != rules + texts:
            with progress.stage("Indexing for search"):
                _post(db, rules)
            db.mark_installed("postings", rules + texts)


def _post(db: Database, rules: str) -> None:
    """Each addition is sorted apart, which searches pay for. So all is sorted anew now and then."""
    size = db.value("select count(*) from _store.passages")
    sorted_rules, _, sorted_size = (db.installed("sorted postings") or "").partition(":")
    if sorted_rules == rules and size <= _MOST_GROWTH * int(sorted_size):
        db.execute(_DROP_POSTINGS)
    else:
        db.execute("delete from _store.postings")
        db.mark_installed("sorted postings", f"{rules}:{size}")
    db.insert("postings", "search/postings")


INDEX = Derived(
    ("passages", "postings"), Recipe(("search/passages", "search/postings"), version=1), _update
)
