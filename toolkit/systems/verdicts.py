"""The stored verdicts of costly systems."""

import logging
import time
from collections.abc import Iterator, Sequence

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

TABLES = ("verdicts", "sealed_verdicts")
_QUIET_SECONDS = 30
_COLUMNS = pa.schema(
    dict.fromkeys(("text_id", "hypothesis_id"), pa.int32())
    | dict.fromkeys((f"p_{label}" for label in LABELS), pa.float64())
    | dict.fromkeys(("label", "rationale", "hub_commit"), pa.string())
    | dict.fromkeys(("truncated", "is_widened"), pa.bool_())
)
# A model's other precisions and labels follow its name after a plus.
_COMMIT = """
    select arg_max(hub_commit, (author = $1, hub_commit))
    from (from _store.verdicts union all by name from _store.sealed_verdicts)
    where split_part(author, '+', 1) = split_part($1, '+', 1)
"""


def missing(db: Database, system: Costly, dataset: Dataset) -> list[Row]:
    """The pairs of a dataset that it has not been asked about."""
    keys = None if dataset.wanted is None else list(dataset.wanted)
    found = db.select(
        "score/undecided", author=system.author, dataset_id=dataset.id, pair_keys=keys
    )
    return [row | {"pair": dataset.title_of(row["pair_id"])} for row in found]


def collect(db: Database, system: Costly, name: str, dataset: Dataset) -> None:
    """Ask about those pairs."""
    if pairs := missing(db, system, dataset):
        system.require_ready()
        title = f"Asking {name} about {dataset.name}"
        size = len(dataset.wanted or dataset.pair_keys)
        log.info("%s: %s of %s pairs to go.", title, f"{len(pairs):,}", f"{size:,}")
        for _ in ask(db, system, name, pairs, title):
            pass


def ask(
    db: Database | None,
    system: Costly,
    name: str,
    pairs: list[Row],
    title: str,
    *,
    is_storing: bool = True,
) -> Iterator[Row]:
    """Each pair with its verdict. Each batch is stored as it returns."""
    done, told = 0, time.monotonic()
    try:
        with progress.stage(title, len(pairs), "pairs") as advance:
            for some in system.decide(pairs, commit(db, system.author)):
                if db and is_storing:
                    store(db, system.author, some)
                advance(len(some))
                done += len(some)
                if not progress.display.get() and time.monotonic() - told > _QUIET_SECONDS:
                    log.info("%s: %s of %s done.", title, f"{done:,}", f"{len(pairs):,}")
                    told = time.monotonic()
                yield from some
    finally:
        if db and is_storing and 0 < done < len(pairs):
            log.info("Stored %s of %s before it stopped.", counted(done, "new verdict"), name)


def store(db: Database, author: str, some: Sequence[Row]) -> None:
    """Add verdicts, each with the ids of its text and hypothesis."""
    db.append("verdicts", pa.Table.from_pylist(list(some), _COLUMNS), author=author)


def commit(db: Database | None, author: str) -> str | None:
    """A name on the hub is a moving branch, so a database keeps to the commit that it has."""
    return db.value(_COMMIT, author) if db else None


def provenance(db: Database, system: Costly, dataset: Dataset) -> dict[str, str]:
    """What a signature says of where its verdicts on a dataset came from."""
    (row,) = db.select("score/provenance", author=system.author, dataset_id=dataset.id)
    parts = {"commit": row["commits"], "float32": row["widened"]}
    return {name: str(value) for name, value in parts.items() if value}


def store_decisions(batch: Batch, author: str, basis: str, threshold: float | None = None) -> None:
    """Store the predictions that follow from the batch's verdicts."""
    stored = batch.select("score/batch_verdicts", author=author)
    table = stored.to_arrow().drop_columns(["label", "p_not_entailment"])
    made = pa.Table.from_pylist(decided(list(stored), threshold))
    for name in made.column_names:
        table = table.append_column(name, made[name])
    batch.append("predictions", table.append_column("basis", pa.repeat(basis, len(table))))


def chances(verdict: Row) -> dict[str, float]:
    """The probabilities that a verdict gives, by label. A two-way model stores only one."""
    given = {label: p for label in LABELS if (p := verdict[f"p_{label}"]) is not None}
    if given.keys() == {"entailment"} and not verdict["label"]:
        given["not_entailment"] = 1 - given["entailment"]
    return given


def decided(stored: Sequence[Row], threshold: float | None = None) -> list[Row]:
    """Each verdict's label, score and confidence, by the rules for an imported run."""
    stated = [rows.Row(spelling=row["label"], classes=[*chances(row).items()]) for row in stored]
    made = decisions.decided(stated, meanings({row["label"] for row in stored if row["label"]}))
    if threshold is not None:
        made = decisions.at_threshold(made, threshold)
    return [{"label": x.label, "score": x.score, "confidence": x.confidence} for x in made]


def count(db: Database, author: str) -> int:
    """How many verdicts are stored."""
    return sum(
        db.value(f"select count(*) from _store.{x} where author = ?", author) for x in TABLES
    )


def forget(db: Database, author: str) -> None:
    """Delete the verdicts."""
    for table in TABLES:
        db.execute(f"delete from _store.{table} where author = ?", author)
