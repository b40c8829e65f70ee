"""Has a system decide pairs that are in no dataset. A costly one's stored verdicts are reused."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from toolkit.building import keeping, refresh
from toolkit.building.additions import Additions
from toolkit.db.gateway import Database
from toolkit.parsing import store
from toolkit.parsing.parsers import Parser
from toolkit.questioning.parses import Parses
from toolkit.questioning.scratch import Scratch
from toolkit.readers.records import counted
from toolkit.result import Row
from toolkit.systems import registry, verdicts
from toolkit.systems.definitions import Definition
from toolkit.systems.function import rechecking
from toolkit.systems.function.system import Function
from toolkit.systems.protocol import Costly

log = logging.getLogger(__name__)

_SIDES = ("text", "hypothesis")
_DECISIONS = "from _store.predictions where run_id = ? order by pair_key"


@dataclass
class Asker:
    """A system with what it needs. `calls` counts the pairs that it has been asked about.

    If it `is_storing`, the system must have passed `scoring.admit`. Otherwise `db` is only read.
    """

    db: Database | None
    scratch: Scratch
    parser: Parser
    system: Definition
    added: Additions
    topic: str = "edited pairs"
    parses: Parses | None = None
    is_storing: bool = True
    calls: int = 0
    _checks_left: int = rechecking.MOST
    _is_changed: bool = False

    def __post_init__(self) -> None:
        if self.system.over is not None and self.system.base is None:
            raise registry.not_computable(self.system.over)

    @property
    def systems(self) -> list[Definition]:
        """The system, after its base if it has one."""
        return [each for each in (self.system.base, self.system) if each]

    def decide(self, pairs: Sequence[Row]) -> list[Row]:
        """Rows of `text`, `hypothesis`, `task` and a title `pair`, with decision and text ids."""
        texts = [pair[side] for pair in pairs for side in _SIDES]
        db = self.db if self.is_storing else None
        ids = store.add_texts(db, texts) if db else dict.fromkeys(texts, 0)
        asked = [pair | {f"{side}_id": ids[pair[side]] for side in _SIDES} for pair in pairs]
        known = self.verdicts(asked)
        with self.scratch.trial(self.parser, self.added, self.parses) as trial:
            needs_parses = any(refresh.reads(each.system.recipe, "tokens") for each in self.systems)
            (trial.parse if needs_parses else trial.hold)(texts)
            run, _ = trial.decide(self.systems, asked, known)
            decisions = trial.db.table(_DECISIONS, run.id).to_pylist()
        return [decision | pair for decision, pair in zip(decisions, asked, strict=True)]

    def verdicts(self, pairs: Sequence[Row]) -> list[Row]:
        """What a costly system or base makes of each distinct pair, for `Trial.decide`."""
        name, scorer = self.systems[0].name, self.systems[0].system
        if not isinstance(scorer, Costly):
            self.calls += len(pairs)
            return []
        wanted = {_sentences(pair): pair for pair in pairs}
        if self.db and self.is_storing:
            keeping.unseal(self.db, scorer, list(wanted.values()))
        known = self._stored(self.db, scorer, list(wanted)) if self.db else []
        if not self.is_storing and (cut := sum(bool(row.get("truncated")) for row in known)):
            log.warning("%s had to be cut to the model's length.", counted(cut, "pair"))
        for row in known:
            del wanted[_sentences(row)]
        if new := list(wanted.values()):
            scorer.require_ready()
            title = f"Asking {name} about {self.topic}"
            known += verdicts.ask(self.db, scorer, name, new, title, is_storing=self.is_storing)
            self.calls += len(new)
        return known

    def _stored(self, db: Database, scorer: Costly, pairs: list[tuple[str, str]]) -> list[Row]:
        sides = {"texts": [pair[0] for pair in pairs], "hypotheses": [pair[1] for pair in pairs]}
        found = list(db.select("score/stored_verdicts", author=scorer.author, **sides))
        if found and isinstance(scorer, Function) and not self.is_storing:
            return self._checked(db, scorer, found)
        return found

    def _checked(self, db: Database, function: Function, found: list[Row]) -> list[Row]:
        """Nothing is stored, so a change costs only the reuse, and no other pair is paid for."""
        if self._is_changed or not keeping.may_reuse(db, function):
            return []
        if function.keep_answers or not self._checks_left:
            return found
        again = rechecking.recheck(db, function, found, self._checks_left)
        self._checks_left -= len(again.verdicts)
        if again.differences or again.filled:
            self._is_changed, found = True, []
            log.warning(
                "%s no longer gives its stored verdicts, so they are not used, and its runs may "
                "be outdated. If it samples, give --keep-answers.",
                function.name,
            )
        return list({_sentences(row): row for row in (*found, *again.verdicts)}.values())


def _sentences(pair: Row) -> tuple[str, str]:
    return pair["text"], pair["hypothesis"]
