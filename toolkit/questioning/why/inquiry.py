"""`why`: searches some pairs, round by round, and stores every verdict."""

import logging
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from toolkit import fingerprints, progress
from toolkit.analysis import slices
from toolkit.building import runs, scoring, stamps
from toolkit.db import catalog, working
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.errors import ToolkitError, UsageError
from toolkit.parsing import parsers
from toolkit.questioning.asking import Asker
from toolkit.questioning.scratch import Scratch
from toolkit.questioning.why.edits import Edit, editables
from toolkit.questioning.why.search import Outcome, Search
from toolkit.readers.records import counted
from toolkit.result import Result, Row
from toolkit.systems.definitions import Definition, require_applies
from toolkit.systems.function.loading import Given
from toolkit.systems.odds import sigmoid
from toolkit.systems.settings import Settings

log = logging.getLogger(__name__)

_GROUPINGS = ("word", "construction")
_BATCH_PAIRS = 200
_STORED = (
    *("pair_key", "side", "edit", "tokens", "head", "words", "replacement"),
    *("text_id", "hypothesis_id", "label", "score", "support"),
)


@dataclass(frozen=True)
class Question:
    """Which pairs a user asks about, and how many verdicts each may take."""

    dataset: str
    pair_ids: Sequence[str]
    slice_name: str | None
    errors_only: bool
    budget: int
    by: str | None

    def __post_init__(self) -> None:
        if type(self.budget) is not int or self.budget < 1:
            raise UsageError(f"The budget is {self.budget!r}. Give a number of calls from 1 up.")
        if self.by not in (None, *_GROUPINGS):
            raise UsageError(f"--by is {self.by!r}. Give {' or '.join(_GROUPINGS)}.")


def why(
    db: Database,
    scratch: Scratch,
    question: Question,
    given: Given,
    settings: Settings,
    as_name: str | None,
) -> Result:
    """Each pair's smallest flips, or what they have in common."""
    (dataset,) = catalog.parsed_datasets(db, [question.dataset])
    choice = scoring.choose(db, [given], settings, as_name, like=dataset)
    require_applies(choice.systems, [dataset.language])
    system = choice.systems[0]
    asker = Asker(db, scratch, parsers.find(dataset.parser_source), system, choice.added)
    runs.renew(db, catalog.among(catalog.runs(db), [system.name], [dataset.name]))
    pairs = _asked(db, question, system.name)
    scoring.take_up(db, choice, [dataset.language], scoring.admit(db, choice))
    for each in asker.systems:  # a new run of the base outdates the other
        runs.renew(db, catalog.among(catalog.runs(db), [each.name], [dataset.name]), are_named=True)
    choice.added.take_up(db, dataset.language)
    _Inquiry(db, asker, dataset, question.budget).carry_out(pairs)

    where = {"system": system.name, "dataset": dataset.name}
    pair_ids = [pair["pair_id"] for pair in pairs]
    flips = db.select("why/smallest_flips", pair_ids=pair_ids, **where)
    log.info(
        "Made %s. An edit changes the verdict on %s of %s.",
        counted(asker.calls, "call"),
        *(f"{len({row['pair_id'] for row in flips}):,}", counted(len(pairs), "pair")),
    )
    if question.by is None:
        return flips
    with working.batch(db, Recipe(("why/hinges",), version=1), where) as batch:
        batch.put("smallest_flips", flips.to_arrow())
        hinges = batch.select("why/hinges", by=question.by).to_arrow()
    return Result(hinges.rename_columns({"hinge": question.by}))


def _asked(db: Database, question: Question, system: str) -> list[Row]:
    name, ids = question.dataset, list(question.pair_ids) or None
    if ids:
        known = {row["pair_id"] for row in db.select("why/asked_pairs", dataset=name, pair_ids=ids)}
        if strangers := [each for each in ids if each not in known]:
            raise ToolkitError(
                f"{name} has no pair with the id {strangers[0]!r}. The view `pairs` lists the ids."
            )
    if question.errors_only:
        catalog.scored_runs(db, [system], [name])
    found = db.select(
        "why/asked_pairs",
        dataset=name,
        pair_ids=ids,
        slice=None if question.slice_name is None else slices.resolve(db, question.slice_name),
        erring=system if question.errors_only else None,
    )
    if not found:
        raise ToolkitError(f"No pair of {name} is left to edit. Leave out --slice or --errors.")
    return list(found)


class _Inquiry:
    """A pair's budget takes in the verdict on the pair itself, unless that verdict is stored."""

    def __init__(self, db: Database, asker: Asker, dataset: Dataset, budget: int) -> None:
        self.asker, self.dataset, self.db, self.name = asker, dataset, db, asker.system.name
        self.stamp = {
            "system": self.name,
            "fingerprint": _fingerprint(self.db, asker.system, dataset),
            "parser_id": dataset.parser_id,
        }
        own = catalog.among(catalog.runs(self.db), [self.name], [dataset.name])
        self.is_decided = asker.systems[0].is_costly and any(run.signature for run in own)
        self.most_edits = budget - (not self.is_decided)
        self.least_drop = db.value("select _store.least_drop()")

    def carry_out(self, pairs: Sequence[Row]) -> None:
        keys = self.dataset.pair_keys
        self.db.execute(
            "delete from _store.what_ifs where system = ? and pair_key between ? and ? "
            "and (fingerprint != ? or parser_id != ?)",
            *(self.name, keys[0], keys[-1], self.stamp["fingerprint"], self.dataset.parser_id),
        )
        stored = Counter(row["pair_key"] for row in self._tried(pairs))
        most = sum(
            max(0, self.most_edits + 1 - max(stored[pair["pair_key"]], self.is_decided))
            for pair in pairs
        )
        size, calls = counted(len(pairs), "pair"), counted(most, "call")
        log.info("Editing %s of %s: at most %s to %s.", size, self.dataset.name, calls, self.name)
        with progress.stage(f"Editing {self.dataset.name}", len(pairs), "pairs") as advance:
            for start in range(0, len(pairs), _BATCH_PAIRS):
                self._search(some := pairs[start : start + _BATCH_PAIRS])
                advance(len(some))

    def _tried(self, pairs: Sequence[Row]) -> Result:
        keys = [pair["pair_key"] for pair in pairs]
        return self.db.select("why/tried_edits", system=self.name, pair_keys=keys)

    def _search(self, pairs: Sequence[Row]) -> None:
        rows = list(self._tried(pairs))
        originals = {row["pair_key"]: row for row in rows if row["side"] is None}
        new = [pair | self._title(pair) for pair in pairs if pair["pair_key"] not in originals]
        originals |= {row["pair_key"]: row for row in self._decide(new, originals)}
        decided = [pair for pair in pairs if originals[pair["pair_key"]]["label"]]
        found = editables(self.db, decided, self.dataset.language) if decided else []
        searches = {each.pair["pair_key"]: Search(each) for each in found}
        while True:
            for row in (row for row in rows if row["side"]):
                edit = Edit(row["side"], frozenset(row["tokens"]), row["replacement"], row["edit"])
                outcome = _outcome(row, originals[row["pair_key"]], self.least_drop)
                searches[row["pair_key"]].tried[edit] = outcome
            asked = [
                self._edited(search, edit)
                for search in searches.values()
                if (room := self.most_edits - len(search.tried)) > 0
                for edit in search.next_edits()[:room]
            ]
            if not (rows := self._decide(asked, originals)):
                return

    def _title(self, pair: Row, prefix: str = "") -> Row:
        return {"pair": prefix + self.dataset.title_of(pair["pair_id"])}

    def _edited(self, search: Search, edit: Edit) -> Row:
        pair = search.editable.pair
        details = {name: getattr(edit, name) for name in ("side", "edit", "head", "replacement")}
        details |= {"tokens": sorted(edit.tokens), **self._title(pair, "an edit of ")}
        return pair | search.editable.applied(edit) | details

    def _decide(self, asked: Sequence[Row], originals: dict[int, Row]) -> list[Row]:
        """Get and store the verdicts."""
        if not asked:
            return []
        rows = [
            row | {"support": self._support(row, originals.get(row["pair_key"], row)["label"])}
            for row in self.asker.decide(asked)
        ]
        stored = pa.Table.from_pylist([{name: row.get(name) for name in _STORED} for row in rows])
        self.db.append("what_ifs", stored, **self.stamp)
        return rows

    def _support(self, decision: Row, label: str | None) -> float | None:
        """How much a decision leans to a label: by its probability, or else by the score.

        A score is about entailment, so it tells nothing of a move between the other two labels.
        """
        if (probability := decision.get(f"p_{label}")) is not None:
            return float(probability)
        labels, score = {label, decision["label"]}, decision["score"]
        if score is None or (len(labels) > 1 and "entailment" not in labels):
            return None
        chance = sigmoid(score) if self.asker.system.system.traits.is_log_odds else float(score)
        return chance * (1 if label == "entailment" else -1)


def _fingerprint(db: Database, system: Definition, dataset: Dataset) -> str:
    """That of the system's run. One that has another is refused, since its verdicts may differ."""
    found = stamps.stamp(db, system, dataset).fingerprint
    under = stamps.run_under(db, system, dataset.name)
    for run in [*catalog.among(catalog.runs(db), [system.name], [dataset.name]), under]:
        if run and (run.is_stale or (run is not under and run.fingerprint != found)):
            raise ToolkitError(
                f"The run of {run.system} on {dataset.name} is not what that system would give "
                f"now. Renew it with `toolkit score {shlex.quote(run.system)}`."
            )
    if system.base and not under:
        return fingerprints.of_values(found, stamps.stamp(db, system.base, dataset).fingerprint)
    return found


def _outcome(row: Row, original: Row, least_drop: float) -> Outcome:
    is_measured = None not in (row["support"], original["support"])
    drop = original["support"] - row["support"] if is_measured else 0.0
    is_flip = row["label"] not in (None, original["label"])
    return Outcome(is_flip, drop, is_measured and drop < least_drop)
