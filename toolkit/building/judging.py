"""Decides on a new pair by the very steps that stored pairs take, in a database in memory."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from toolkit.analysis.explanation import Explanation, explain_run
from toolkit.building import datasets
from toolkit.building.additions import Additions
from toolkit.db import catalog, connection
from toolkit.errors import UsageError
from toolkit.parsing.parsers import Parser
from toolkit.readers import corpus
from toolkit.readers.records import Reading
from toolkit.reporting import pair_page
from toolkit.systems import runs
from toolkit.systems.registry import Definition


class Judge:
    """Keeps the lexicon loaded from one pair to the next, and nothing of the pairs."""

    def __init__(self) -> None:
        self._db = connection.in_memory()
        runs.prepare(self._db)

    def decide(
        self,
        text: str,
        hypothesis: str,
        system: Definition,
        parser: Parser,
        added: Additions,
    ) -> Explanation:
        """A system's decision, with its evidence."""
        sides = {"text": text, "hypothesis": hypothesis}
        try:
            row = {side: corpus.sentence(side, value) for side, value in sides.items()}
        except ValueError as problem:
            raise UsageError(f"Cannot judge: {problem}. Give a sentence for each side.") from None
        runs.require_applies([system], [parser.language])
        db, pair = self._db, corpus.read("the pair", [row], Reading())
        with db.transaction(keep=False):
            added.store(db, [parser.language])
            with _without_notices(datasets.log):
                loaded = datasets.load(db, [pair], parser, jobs=1)
            runs.score(db, [system], loaded)
            (run,) = catalog.runs(db)
            (explanation,) = explain_run(db, run)
            explanation = pair_page.drawable(db, explanation, [run], {run.system: system})
        return replace(explanation, dataset=None, pair_id=None)


@contextmanager
def _without_notices(log: logging.Logger) -> Iterator[None]:
    """Drop this thread's notices of what was stored, since `judge` keeps none of it."""
    thread = threading.get_ident()

    def is_wanted(record: logging.LogRecord) -> bool:
        return record.levelno > logging.INFO or record.thread != thread

    log.addFilter(is_wanted)
    try:
        yield
    finally:
        log.removeFilter(is_wanted)
