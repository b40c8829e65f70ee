"""The stored answers of costly systems."""

import logging
import time
from collections.abc import Sequence

import pyarrow as pa

from toolkit import progress
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.db.working import Batch
from toolkit.readers.labels import LABELS, meanings
from toolkit.readers.predictions import decisions, rows
from toolkit.readers.records import counted
from toolkit.result import Row
from toolkit.systems.protocol import Costly

log = logging.getLogger(__name__)

_QUIET_SECONDS = 30


def collect(db: Database, system: Costly, name: str, dataset: Dataset) -> None:
    """Ask about the pairs that it has not answered."""
    pairs = [
        row | {"pair": dataset.title_of(row["pair_id"])}
        for row in db.select("score/unanswered", author=system.author, dataset_id=dataset.id)
    ]
    if not pairs:
        return
    system.require_ready()
    title = f"Asking {name} about {dataset.name}"
    if dataset.is_stored:
        log.info(
            "%s: %s of %s pairs to go.", title, f"{len(pairs):,}", f"{len(dataset.pair_keys):,}"
        )
    ask(db, system, name, pairs, title, is_kept=dataset.is_stored)


def ask(
    db: Database, system: Costly, name: str, pairs: list[Row], title: str, *, is_kept: bool = True
) -> None:
    """Ask about pairs as `Costly.answer` takes them, and store each batch as it returns."""
    done, told = 0, time.monotonic()
    try:
        with progress.stage(title, len(pairs), "pairs") as advance:
            for some in system.answer(pairs):
                db.append("answers", some, author=system.author)
                advance(len(some))
                done += len(some)
                if not progress.display.get() and time.monotonic() - told > _QUIET_SECONDS:
                    log.info("%s: %s of %s answered.", title, f"{done:,}", f"{len(pairs):,}")
                    told = time.monotonic()
    finally:
        if is_kept and 0 < done < len(pairs):
            log.info("Stored %s of %s before it stopped.", counted(done, "new answer"), name)


def commits(db: Database, system: Costly, dataset: Dataset) -> str:
    """The hub commits behind its answers on a dataset; empty if none is known."""
    rows = db.select("score/answer_commits", author=system.author, dataset_id=dataset.id)
    found = [row["hub_commit"] for row in rows]
    return "+".join(each or "unrecorded" for each in found) if any(found) else ""


def store_decisions(batch: Batch, author: str, basis: str, threshold: float | None = None) -> None:
    """Store the predictions that follow from the batch's answers."""
    stored = batch.select("score/batch_answers", author=author)
    table = stored.to_arrow().drop_columns(["label", "p_not_entailment"])
    made = pa.Table.from_pylist(decided(list(stored), threshold))
    for name in made.column_names:
        table = table.append_column(name, made[name])
    batch.append("predictions", table.append_column("basis", pa.repeat(basis, len(table))))


def decided(stored: Sequence[Row], threshold: float | None = None) -> list[Row]:
    """Each answer's label, score and confidence, by the rules for an imported run."""
    stated = [
        rows.Row(
            spelling=row["label"],
            classes=[(each, p) for each in LABELS if (p := row[f"p_{each}"]) is not None],
        )
        for row in stored
    ]
    made = decisions.decided(stated, meanings({row["label"] for row in stored if row["label"]}))
    if threshold is not None:
        made = decisions.at_threshold(made, threshold)
    return [{"label": x.label, "score": x.score, "confidence": x.confidence} for x in made]


def count(db: Database, author: str) -> int:
    """How many answers are stored."""
    return int(db.value("select count(*) from _store.answers where author = ?", author))


def forget(db: Database, author: str) -> None:
    """Delete the answers."""
    db.execute("delete from _store.answers where author = ?", author)
