"""Bounds the calls that an audit makes to a model or a function."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from toolkit.building import keeping
from toolkit.building.scoring import Choice
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.questioning.asking import Asker
from toolkit.readers.records import counted
from toolkit.result import Row
from toolkit.systems import verdicts
from toolkit.systems.definitions import FUNCTION, Definition
from toolkit.systems.function import rechecking
from toolkit.systems.function.system import Function
from toolkit.systems.protocol import Costly

log = logging.getLogger(__name__)


@dataclass
class Budget:
    """The calls that a system has `left`, or None for no bound. A stored verdict costs none."""

    left: int | None = None
    excuse: str = "The budget is spent. Run the command again, or give a larger --budget."

    def covers(self, asker: Asker, dataset: Dataset) -> bool:
        """Whether the rest of a dataset can be asked about. If so, those calls are spent."""
        scorer = asker.systems[0].system
        if self.left is None or not (asker.db and isinstance(scorer, Costly)):
            return True
        keeping.unseal(asker.db, scorer, verdicts.missing(asker.db, scorer, dataset))
        if (missing := len(verdicts.missing(asker.db, scorer, dataset))) > self.left:
            return False
        self.left -= missing
        return True

    def decide(self, asker: Asker, pairs: Sequence[Row], topic: str, share: float) -> list[Row]:
        """The decisions that are stored, and the first others that a `share` of it pays for."""
        scorer = asker.systems[0].system
        if asker.db and isinstance(scorer, Costly) and pairs:
            sides = {"texts": [x["text"] for x in pairs]}
            sides["hypotheses"] = [x["hypothesis"] for x in pairs]
            stored = asker.db.select("score/stored_verdicts", author=scorer.author, **sides)
            known = {*map(_sentences, stored)}
            new = [each for each in dict.fromkeys(map(_sentences, pairs)) if each not in known]
            if self.left is not None:
                new = new[: round(self.left * share)]
                self.left -= len(new)
            known |= {*new}
            pairs = [each for each in pairs if _sentences(each) in known]
            if new:
                name = asker.systems[0].name
                log.info("Asking %s about %s: %s.", name, topic, counted(len(new), "call"))
        asker.topic = topic
        titled = [each | {"pair": f"pair {each['pair_id']} among {topic}"} for each in pairs]
        return asker.decide(titled) if pairs else []


def divided(db: Database, choice: Choice, calls: int | None) -> tuple[Choice, dict[str, Budget]]:
    """An equal share for each costly system, by name, less the check of its stored verdicts.

    A function whose share would not pay for that check is not called at all.
    """
    every = (each for system in choice.systems for each in (system.base, system) if each)
    costly = {each.name: each for each in every if each.is_costly}
    budgets, silenced = {}, set()
    for name, each in costly.items():
        budgets[name] = budget = Budget(None if calls is None else calls // len(costly))
        if each.kind == FUNCTION and not each.names_function:
            origin = each.settings["origin"]
            budgets[name] = Budget(0, f"Only its run is named. Name the function, as in {origin}.")
        elif budget.left is not None:
            log.info("%s gets at most %s.", name, counted(budget.left, "call"))
            budget.left -= _rechecks(db, each)
            if budget.left < 0:
                silenced.add(name)
                budgets[name] = Budget(
                    0, f"Checking its stored verdicts takes a --budget of {rechecking.MOST}."
                )

    def quiet(each: Definition) -> Definition:
        passing = {**each.passing, **({"callee": None} if each.name in silenced else {})}
        return replace(each, passing=passing, base=each.base and quiet(each.base))

    return replace(choice, systems=[*map(quiet, choice.systems)]), budgets


def _rechecks(db: Database, definition: Definition) -> int:
    function = cast(Function, definition.system)
    if definition.kind != FUNCTION or function.keep_answers:
        return 0
    return min(rechecking.MOST, verdicts.count(db, function.author))


def _sentences(pair: Row) -> tuple[str, str]:
    return pair["text"], pair["hypothesis"]
