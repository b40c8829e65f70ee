"""Keeps a slice of ids on its pairs when their dataset is replaced, or removed and loaded again."""

import logging
from collections import Counter

import pyarrow as pa

from toolkit.db.gateway import Database
from toolkit.readers.records import counted

log = logging.getLogger(__name__)


def follow(db: Database, dataset: str, renamed: pa.Table, *, ids_hold: bool) -> None:
    """Put `new_id` for `old_id`. Any other id stays only if it cannot mean another pair now."""
    with db.lend("renamed", renamed):
        lost = db.execute(
            "delete from _store.slice_ids where dataset = ? and not ? "
            "and pair_id not in (select old_id from renamed) returning slice",
            *(dataset, ids_hold),
        )
        db.execute(
            "update _store.slice_ids set pair_id = new_id from renamed "
            "where dataset = ? and pair_id = old_id",
            dataset,
        )
    for (name,), count in sorted(Counter(lost).items()):
        log.warning(
            "The slice %s loses %s whose sentences %s no longer has.",
            *(name, counted(count, "pair"), dataset),
        )


def remember(db: Database, dataset: str) -> None:
    """Note the sentences that the ids stand for, before the dataset is removed."""
    db.execute(
        "update _store.slice_ids as s set sentences = _store.sentences_hash(p.text, p.hypothesis) "
        "from pairs as p where s.dataset = $1 and p.dataset = $1 and s.pair_id = p.pair_id",
        dataset,
    )


def find_again(db: Database, dataset: str, *, has_ids: bool) -> None:
    """Look for those sentences in a new dataset of that name."""
    if db.value("select count(sentences) from _store.slice_ids where dataset = ?", dataset):
        renamed = db.select("catalog/listed_again", dataset=dataset).to_arrow()
        follow(db, dataset, renamed, ids_hold=has_ids and renamed["old_id"] == renamed["new_id"])
        db.execute("update _store.slice_ids set sentences = null where dataset = ?", dataset)
