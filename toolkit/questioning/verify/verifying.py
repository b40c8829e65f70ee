"""`verify`: checks one answer and stores nothing, or a set that is a dataset."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from toolkit.analysis.verified import Verified
from toolkit.building import answer_sets, judges, keeping, scoring, stamps
from toolkit.building.additions import Additions
from toolkit.building.changes import changing
from toolkit.building.judges import Panel
from toolkit.db import catalog, connection
from toolkit.db.catalog import Dataset, Run
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.parsing.parsers import Parser
from toolkit.questioning import judging
from toolkit.questioning.asking import Asker
from toolkit.questioning.scratch import Scratch
from toolkit.questioning.verify import storing
from toolkit.questioning.verify.checking import Checker
from toolkit.readers.answers import Answer
from toolkit.systems import registry
from toolkit.systems.definitions import NEURAL
from toolkit.systems.function.loading import Given
from toolkit.systems.neural import encoder
from toolkit.systems.protocol import Costly
from toolkit.systems.settings import Settings
from toolkit.systems.verification.results import Checked
from toolkit.systems.verification.system import Verification

log = logging.getLogger(__name__)

# A database with results, and the names of their systems.
Held = AbstractContextManager[tuple[Database, list[str]]]


@dataclass(frozen=True)
class Verifying:
    """How a user wants answers checked."""

    scratch: Scratch
    parser: Parser
    named: Sequence[Given]
    settings: Settings
    as_name: str | None = None
    replace: bool = False

    def one(self, path: Path, answer: Answer) -> tuple[Verified, Held]:
        """The result, and a way to query it. The database is read for its systems and verdicts."""
        if len(self.named) > 1:
            raise UsageError("One answer takes one --system. Compare systems with --file.")
        with judging.reading(path, self.named or judges.default(), self.settings) as db:
            (panel,), choice = judges.choose(db, self.named, self.settings)
            if db:
                choice.added.take_up(db, self.parser.language)
            checker = self._checker(db, panel, choice.added, is_storing=False)
            ((checked,),) = checker.check([answer])
        rows = checked.claim_rows(), checked.passed_rows(), checked.decision()
        return Verified(panel.verification.name, answer.id, answer.text, *rows), self._held(
            panel, checked
        )

    @contextmanager
    def _held(self, panel: Panel, checked: Checked) -> Iterator[tuple[Database, list[str]]]:
        """A database in memory with one result, as a set of one answer would have it."""
        answer = checked.answer
        with self.scratch.trial(self.parser, Additions()) as trial:
            dataset = answer_sets.load(trial.db, answer.id, answer.id, [answer], self.parser)
            storing.begin(trial.db, 1, panel.verification, dataset, panel.judge)
            storing.store(trial.db, 1, [checked], dataset.pair_keys, [""])
            yield trial.db, [panel.verification.name]

    @contextmanager
    def many(
        self, path: Path, name: str, origin: str, answers: Sequence[Answer]
    ) -> Iterator[tuple[Database, list[str]]]:
        """The user's database, once the set is stored and checked, and the runs' names."""
        if not path.exists():  # whatever can be refused is tried before the file is made
            panels, choice = judges.choose(None, self.named, self.settings, self.as_name)
            for system in choice.own:
                keeping.check(None, system, replace=self.replace)
            for judge in (each.judge.base or each.judge for each in panels):
                if isinstance(judge.system, Costly):
                    judge.system.require_ready()
        with connection.writing(path, create=True) as db:
            with changing(db):
                runs = self.stored(
                    db,
                    lambda: [
                        answer_sets.load(
                            db, name, origin, answers, self.parser, replace=self.replace
                        )
                    ],
                )
            yield db, [run.system for run in runs]

    def stored(
        self, db: Database, sets: Callable[[], Sequence[Dataset]], *, ask_again: bool = False
    ) -> list[Run]:
        """Make the runs on some sets, which are asked for only once the systems are admitted."""
        panels, choice = judges.choose(db, self.named, self.settings, self.as_name)
        if taken := {each.verification.name for each in panels} & {*registry.imported(db)}:
            raise ToolkitError(f"An imported run is already named {min(taken)!r}. Give --as.")
        anew = scoring.admit(db, choice, replace=self.replace, ask_again=ask_again)
        datasets = sets()
        scoring.take_up(db, choice, [self.parser.language], anew)
        choice.added.take_up(db, self.parser.language)
        for panel in panels:
            checker = self._checker(db, panel, choice.added, is_storing=True)
            for dataset in datasets:
                storing.make(db, panel.verification, dataset, checker)
        for system in choice.systems:
            keeping.finish(db, system.name)
        made = {(run.system, run.dataset): run for run in catalog.runs(db)}
        return [made[panel.verification.name, each.name] for each in datasets for panel in panels]

    def _checker(
        self, db: Database | None, panel: Panel, added: Additions, *, is_storing: bool
    ) -> Checker:
        stamps.require_as_trained(panel.verification)
        verification = cast(Verification, panel.verification.system)
        asker = Asker(
            db, self.scratch, self.parser, panel.judge, added, "claims", is_storing=is_storing
        )
        first = asker.systems[0]
        if verification.uses_structure:
            way = (
                "Leave out --system" if encoder.is_installed() else "Run `pip install '.[neural]'`"
            )
            log.info("Judged without a model, so only near copies are confirmed. %s for one.", way)
        else:
            model = f", with the model {first.describe()['model']}" if first.kind == NEURAL else ""
            log.info("Judged by %s%s.", panel.verification.name, model)
        return Checker(verification, asker)
