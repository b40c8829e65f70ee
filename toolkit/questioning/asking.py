"""Has a system decide pairs that are in no dataset. A costly one's answers are kept and reused."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from toolkit.building import refresh
from toolkit.building.additions import Additions
from toolkit.db.gateway import Database
from toolkit.parsing import store
from toolkit.parsing.parsers import Parser
from toolkit.questioning.parses import Parses
from toolkit.questioning.scratch import Scratch
from toolkit.result import Row
from toolkit.systems import answers
from toolkit.systems.definitions import Definition
from toolkit.systems.protocol import Costly

_SIDES = ("text", "hypothesis")


@dataclass
class Asker:
    """A system with what it needs. `calls` counts the pairs that it has been asked about.

    Without a database, no answer is kept.
    """

    db: Database | None
    scratch: Scratch
    parser: Parser
    system: Definition
    added: Additions
    topic: str = "edited pairs"
    parses: Parses | None = None
    calls: int = 0

    @property
    def systems(self) -> list[Definition]:
        """The system, after its base if it has one."""
        return [each for each in (self.system.base, self.system) if each]

    @property
    def costly(self) -> list[tuple[str, Costly]]:
        """Those of them whose answers are kept, by name."""
        return [(s.name, s.system) for s in self.systems if isinstance(s.system, Costly)]

    def decide(self, pairs: Sequence[Row]) -> list[Row]:
        """Rows of `text`, `hypothesis`, `task` and a title `pair`, with decision and text ids."""
        texts = [pair[side] for pair in pairs for side in _SIDES]
        db = self.db
        ids = store.add_texts(db, texts) if db else dict.fromkeys(texts, 0)
        asked = [pair | {f"{side}_id": ids[pair[side]] for side in _SIDES} for pair in pairs]
        systems, costly = self.systems, self.costly if db else []
        known = [row for each in costly if db for row in self._answers(db, *each, asked)]
        self.calls += 0 if costly else len(pairs)
        with self.scratch.trial(self.parser, self.added, self.parses) as trial:
            needs_parses = any(refresh.reads(each.system.recipe, "tokens") for each in systems)
            (trial.parse if needs_parses else trial.hold)(texts)
            if known:
                numbers = {ids[text]: number for text, number in trial.numbers.items()}
                moved = [r | {f"{s}_id": numbers[r[f"{s}_id"]] for s in _SIDES} for r in known]
                trial.db.append("answers", pa.Table.from_pylist(moved).drop_columns("is_answered"))
            sentences = [(pair["text"], pair["hypothesis"]) for pair in pairs]
            run, _ = trial.decide(self.system, sentences, [pair["task"] for pair in pairs])
            decisions = list(trial.db.select("verify/reasoned_decisions", run_id=run.id))
        return [decision | pair for decision, pair in zip(decisions, asked, strict=True)]

    def _answers(self, db: Database, name: str, scorer: Costly, pairs: Sequence[Row]) -> list[Row]:
        ids = {f"{side}_ids": [pair[f"{side}_id"] for pair in pairs] for side in _SIDES}
        by_ids = {(pair["text_id"], pair["hypothesis_id"]): pair for pair in pairs}
        new = [
            by_ids[row["text_id"], row["hypothesis_id"]] | {"hub_commit": row["hub_commit"]}
            for row in db.select("why/known_answers", author=scorer.author, **ids)
            if not row["is_answered"]
        ]
        if new:
            scorer.require_ready()
            answers.ask(db, scorer, name, new, f"Asking {name} about {self.topic}")
            self.calls += len(new)
        return list(db.select("why/known_answers", author=scorer.author, **ids))
