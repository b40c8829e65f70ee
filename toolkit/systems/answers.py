"""The stored answers of costly systems."""

import logging
import time

from toolkit import progress
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.readers.records import counted
from toolkit.systems.protocol import Costly

log = logging.getLogger(__name__)

_QUIET_SECONDS = 30


def collect(db: Database, system: Costly, name: str, dataset: Dataset) -> None:
    """Ask about the pairs that it has not answered, and store each batch as it returns."""
    pairs = [
        row | {"pair": dataset.title_of(row["pair_id"])}
        for row in db.select("score/unanswered", author=system.author, dataset_id=dataset.id)
    ]
    if not pairs:
        return
    title, done, told = f"Asking {name} about {dataset.name}", 0, time.monotonic()
    if dataset.is_stored:
        log.info(
            "%s: %s of %s pairs to go.", title, f"{len(pairs):,}", f"{len(dataset.pair_keys):,}"
        )
    try:
        with progress.stage(title, len(pairs), "pairs") as advance:
            for rows in system.answer(pairs):
                db.append("answers", rows, author=system.author)
                advance(len(rows))
                done += len(rows)
                if not progress.display.get() and time.monotonic() - told > _QUIET_SECONDS:
                    log.info("%s: %s of %s answered.", title, f"{done:,}", f"{len(pairs):,}")
                    told = time.monotonic()
    finally:
        if dataset.is_stored and 0 < done < len(pairs):
            log.info("Stored %s of %s before it stopped.", counted(done, "new answer"), name)


def commits(db: Database, system: Costly, dataset: Dataset) -> str:
    """The hub commits behind its answers on a dataset; empty if none is known."""
    rows = db.select("score/answer_commits", author=system.author, dataset_id=dataset.id)
    found = [row["hub_commit"] for row in rows]
    return "+".join(each or "unrecorded" for each in found) if any(found) else ""


def count(db: Database, author: str) -> int:
    """How many answers are stored."""
    return int(db.value("select count(*) from _store.answers where author = ?", author))


def forget(db: Database, author: str) -> None:
    """Delete the answers."""
    db.execute("delete from _store.answers where author = ?", author)
