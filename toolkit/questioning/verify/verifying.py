"""`verify`: checks one answer and stores nothing, or checks a set and stores it as it goes."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from toolkit import fingerprints
from toolkit.building import answer_sets, keeping, refresh, scoring, stamps
from toolkit.building.changes import changing
from toolkit.building.scoring import Choice
from toolkit.db import connection
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.parsing import language
from toolkit.parsing.parsers import Parser
from toolkit.questioning import judging
from toolkit.questioning.asking import Asker
from toolkit.questioning.parses import Parses
from toolkit.questioning.scratch import Scratch
from toolkit.questioning.verify import grounding, weighing
from toolkit.questioning.verify.checking import Checker, Tables
from toolkit.readers.answers import Answer
from toolkit.readers.records import counted
from toolkit.systems.definitions import HYBRID, JUDGES, Definition
from toolkit.systems.function.loading import Given
from toolkit.systems.protocol import Costly
from toolkit.systems.settings import Settings

log = logging.getLogger(__name__)

_DONE = """
    select answer_id, signature from _store.verifications where system = ? and dataset = ?
"""


@dataclass(frozen=True)
class Verifying:
    """How a user wants answers checked."""

    scratch: Scratch
    parser: Parser
    named: Sequence[Given]
    settings: Settings
    threshold: float | None

    def __post_init__(self) -> None:
        bound = self.threshold
        if bound is not None and not (isinstance(bound, int | float) and 0 <= bound <= 1):
            raise UsageError(f"--threshold is {bound!r}. Give a score from 0 to 1.")

    @contextmanager
    def one(self, path: Path, answer: Answer) -> Iterator[tuple[Database, list[str]]]:
        """A database in memory that holds the result, and the system's name."""
        if len(self.named) > 1:
            raise UsageError("One answer takes one --system. Compare systems with --file.")
        with judging.reading(path, self._systems, self.settings) as db:
            asker = judging.asker(
                db, self.scratch, self.parser, self._systems, self.settings, "claims"
            )
            system, checker = asker.system, self._checker(asker)
            self._tell(system, [answer])
            rounds = list(checker.check([answer]))
        with self.scratch.trial(self.parser, asker.added) as trial:
            answer_sets.store(trial.db, answer.id, [answer], replace=False)
            for answers, tables in rounds:
                _store(trial.db, system, answer.id, "", answers, tables)
            yield trial.db, [system.name]

    @contextmanager
    def many(
        self, path: Path, name: str, answers: Sequence[Answer], as_name: str | None, replace: bool
    ) -> Iterator[tuple[Database, list[str]]]:
        """The user's database with the results, and the systems' names."""
        if not path.exists():  # whatever can be refused is tried before the file is made
            self._choose(None, as_name, replace)
        with connection.writing(path, create=True) as db:
            with changing(db):
                choice = self._choose(db, as_name, replace)
                systems = choice.systems[: len(self._systems)]
                checkers = [
                    self._checker(Asker(db, self.scratch, self.parser, s, choice.added, "claims"))
                    for s in systems
                ]
                anew = scoring.admit(db, choice, replace=replace)
                answer_sets.store(db, name, answers, replace=replace)
                scoring.take_up(db, choice, [self.parser.language], anew)
                choice.added.take_up(db, self.parser.language)
                self._tell(systems[0], answers)
                for checker in checkers:
                    _resume(db, checker, name, answers)
            yield db, [each.name for each in systems]

    @property
    def _systems(self) -> Sequence[Given]:
        has_base = self.settings.model is not None or self.settings.over is not None
        return self.named or [HYBRID if has_base else JUDGES[0]]

    def _choose(self, db: Database | None, as_name: str | None, replace: bool) -> Choice:
        choice = scoring.choose(db, self._systems, self.settings, as_name)
        for system in choice.own:
            keeping.check(db, system, replace=replace)
        for each in (system.base or system for system in choice.systems):
            if db is None and isinstance(each.system, Costly):
                each.system.require_ready()
        return choice

    def _checker(self, asker: Asker) -> Checker:
        system = asker.system
        if self.threshold is not None and weighing.scale_of(system) is None:
            raise UsageError(f"{system.name} is taken at its word. Leave out --threshold.")
        asker.parses = parses = Parses(self.parser)
        threshold = weighing.THRESHOLD if self.threshold is None else self.threshold
        return Checker(asker, parses, threshold)

    def _tell(self, system: Definition, answers: Sequence[Answer]) -> None:
        if not self.named and system.over is None:
            log.info("Judged without a model. --system hybrid is more accurate.")
        foreign = [
            each.id
            for each in answers
            for text in (each.text, each.source.documents[0][1])
            if language.is_foreign(text, self.parser.language)
        ]
        if foreign:
            log.warning(
                "Warning: verify is for English, and %s or its source does not look like it, so "
                "the verdicts will be poor. See %s.",
                *(counted(len(set(foreign)), "answer"), foreign[0]),
            )


def _resume(db: Database, checker: Checker, name: str, answers: Sequence[Answer]) -> None:
    """Check the answers that have no result from this very system."""
    system, signature = checker.asker.system, _signature(db, checker)
    done = dict(db.execute(_DONE, system.name, name))
    if set(done.values()) - {signature}:
        log.info("The results of %s on %s are outdated, and are made anew.", system.name, name)
        answer_sets.forget_results(db, system.name, name)
        done = {}
    left = [each for each in answers if each.id not in done]
    log.info("Verifying %s with %s: %s to go.", name, system.name, counted(len(left), "answer"))
    for some, tables in checker.check(left):
        _store(db, system, name, signature, some, tables)


def _signature(db: Database, checker: Checker) -> str:
    asker, parser = checker.asker, checker.asker.parser
    claims = Dataset(0, "", "", 0, parser.signature, parser.source, parser.language, range(0))
    systems = [stamps.stamp(db, each, claims).fingerprint for each in asker.systems]
    added = refresh.additions(db, grounding.RECIPE, parser.language)
    rules = fingerprints.of_values(refresh.rules(grounding.RECIPE), weighing.shipped(), added)
    parts = {
        "parser": parser.signature,
        "rules": rules[:8],
        "system": f"{asker.system.kind}+{fingerprints.of_values(systems)[:8]}",
        "threshold": checker.threshold,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _store(
    db: Database,
    system: Definition,
    name: str,
    signature: str,
    answers: Sequence[Answer],
    tables: Tables,
) -> None:
    done = [{"answer_id": each.id, "base": system.over, "signature": signature} for each in answers]
    with db.transaction():
        for table, rows in (tables | {"verifications": done}).items():
            if rows:
                db.append(table, pa.Table.from_pylist(rows), system=system.name, dataset=name)
