"""The checks of a system: its verdicts on the dataset, under other texts, and on rewrites."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pyarrow as pa

from toolkit.analysis import groups, stored_standing
from toolkit.db import catalog
from toolkit.errors import ToolkitError
from toolkit.questioning.asking import Asker
from toolkit.questioning.audit import data
from toolkit.questioning.audit.budget import Budget
from toolkit.questioning.audit.checks import Check, Input, Subject
from toolkit.questioning.probe import kinds, writing
from toolkit.readers.records import counted
from toolkit.result import Row

log = logging.getLogger(__name__)

_MOST_LENT, _MOST_REWRITES = 200, 1800
_LEAST_ASKED = 10
_TYPES = {"confidence": pa.float64(), "share": pa.float64()}
_VERDICTS = ("pair_id", "label", "confidence")
_LENT = ("pair_id", "text", "hypothesis", "original", "label")
_WRITTEN = ("parent_pair_id", "kind", "family", "task", "text", "hypothesis", "gold")
_REWRITTEN = ("pair_id", "rewrite", "family", "text", "hypothesis", "expected", "label", "share")
_SEEN = """
    select count(distinct pair_id) from predictions
    where in_training and dataset = ? and list_contains(?, system)
"""
_SHUFFLED = "select pair_id, task, text, hypothesis from temp.audit_pairs order by lot"


@dataclass(frozen=True)
class Examinee:
    """A system, with the `runs` that stand for it on a dataset: its own, a group's, or none.

    One that cannot be asked about new pairs has no `asker`.
    """

    name: str
    runs: Sequence[str]
    asker: Asker | None = None
    budget: Budget | None = None

    @property
    def is_group(self) -> bool:
        return bool(self.runs) and self.name not in self.runs


def checks(subject: Subject, system: Examinee) -> list[Check]:
    """The check of a run's group goes under the name of that group."""
    db, dataset = subject.batch.db, subject.dataset.name
    data.require_labels(subject)
    _decide(subject, system)
    reason = f"The system has a verdict on fewer than {data.LEAST_LABELLED} labelled pairs."
    subject.require("audit_outcomes", data.LEAST_LABELLED, reason)
    subject.require("audit_confidences", data.LEAST_LABELLED, "The system gives no confidence.")
    if system.asker and system.budget:
        _lend_texts(subject, system.asker, system.budget)
        _rewrite(subject, system.asker, system.budget)
    else:
        _read_probes(subject, system)
    group = system.name if system.is_group else groups.group_of(system.name)
    members = [run.system for run in groups.runs_of(db, group, [dataset])] if group else []
    reason = "That takes a group of runs, such as `toolkit import-run FILE FILE --as GROUP` makes."
    has_seeds = subject.require("audit_seeds", 1, reason, members=members)
    own = Input("group", dataset, group) if group else Input("system", dataset, system.name)
    subject.inputs["audit_seeds"] = [own]
    title = system.name
    if system.is_group:
        title = f"The majority of the {counted(len(system.runs), 'run')} of {system.name}"
    return [
        replace(each, system=group, run_id=None)
        if has_seeds and "audit_seeds" in each.kind.tables
        else each
        for each in subject.checks(title=title, group=group)
    ]


def _decide(subject: Subject, system: Examinee) -> None:
    """Take the verdicts of its runs, or else those on a sample that its budget pays for."""
    batch, dataset = subject.batch, subject.dataset
    part = "group" if system.is_group else "system"
    subject.inputs["audit_verdicts"] = [Input(part, dataset.name, system.name)]
    if system.asker and system.budget and not system.runs:
        rows = system.budget.decide(
            system.asker,
            batch.db.table(_SHUFFLED).to_pylist(),
            f"a sample of {dataset.name}",
            2 / 3,
        )
        batch.put("audit_verdicts", _table(rows, _VERDICTS))
        gaps = [
            f"{system.name} has a verdict on only {len(rows):,} of the "
            f"{counted(len(dataset.pair_keys), 'pair')}. {system.budget.excuse}"
        ]
    else:
        verdicts = batch.select("audit/run_verdicts", systems=list(system.runs)).to_arrow()
        batch.put("audit_verdicts", verdicts)
        standings = stored_standing.of_runs(batch.db, system.runs, [dataset.name])
        unfit = [each for each in standings if each.fault()]
        gaps = [remark for each in unfit[:1] for remark in each.remarks.values()]
        if seen := batch.db.value(_SEEN, dataset.name, list(system.runs)):
            subject.notes["audit_outcomes"] = (
                f"It was trained on {seen:,} of these pairs, which hides errors."
            )
        if not system.is_group:
            subject.run_id = catalog.scored_runs(batch.db, system.runs, [dataset.name])[0].id
    if gaps:
        subject.gaps["audit_verdicts"] = " ".join(gaps)
        log.warning("%s", " ".join(gaps))


def _lend_texts(subject: Subject, asker: Asker, budget: Budget) -> None:
    wanted = list(subject.batch.select("audit/lent_texts", most=_MOST_LENT))
    rows = budget.decide(asker, wanted, "hypotheses under other texts", 1 / 2)
    subject.batch.put("audit_lent", _table(rows, _LENT))
    reason = "Too few of its verdicts are such that another text should change them."
    is_short = len(rows) < len(wanted) or "audit_verdicts" in subject.gaps
    subject.require("audit_mismatches", _LEAST_ASKED, budget.excuse if is_short else reason)
    _tell_of_gap(subject, "audit_lent", rows, wanted, budget)


def _rewrite(subject: Subject, asker: Asker, budget: Budget) -> None:
    batch = subject.batch
    try:
        writing.require_rules(batch.db, subject.dataset)
    except ToolkitError as error:
        subject.lacks["audit_rewritten"] = str(error)
        return
    written = writing.rewrites(batch.db, subject.dataset, kinds.named(()), 0)
    batch.put("audit_written", _table(written, _WRITTEN))
    wanted = list(batch.select("audit/chosen_rewrites", most=_MOST_REWRITES // len(kinds.every())))
    rows = budget.decide(asker, wanted, "rewrites", 1)
    batch.put("audit_rewritten", _table(rows, _REWRITTEN))
    if len(rows) < _LEAST_ASKED:
        reason = "Too few of the pairs that it has right can safely be rewritten."
        is_short = len(rows) < len(wanted) or "audit_verdicts" in subject.gaps
        subject.lacks["audit_rewritten"] = budget.excuse if is_short else reason
    _tell_of_gap(subject, "audit_rewritten", rows, wanted, budget)


def _read_probes(subject: Subject, system: Examinee) -> None:
    """A system that cannot be asked may have had its verdicts on rewrites imported."""
    what = "A group of runs" if system.is_group else "An imported run"
    subject.lacks["audit_lent"] = (
        f"{what} cannot be asked about new pairs. Give the model as a function, FILE.py:NAME."
    )
    rows = subject.batch.select("audit/probed_rewrites", system=system.name)
    subject.batch.put("audit_rewritten", rows.to_arrow())
    subject.inputs["audit_rewritten"] = [
        Input(part, name, system.name if part == "system" else "")
        for name in {row["dataset"] for row in rows}
        for part in ("labels", "system")
    ]
    if len(rows) < _LEAST_ASKED:
        subject.lacks["audit_rewritten"] = subject.lacks["audit_lent"]


def _tell_of_gap(
    subject: Subject, table: str, rows: Sequence[Row], wanted: Sequence[Row], budget: Budget
) -> None:
    if len(rows) < len(wanted):
        asked = f"Only {len(rows):,} of {counted(len(wanted), 'question')} were asked."
        has_excuse = "audit_verdicts" in subject.gaps
        subject.gaps[table] = asked if has_excuse else f"{asked} {budget.excuse}"


def _table(rows: Sequence[Mapping[str, object]], columns: Sequence[str]) -> pa.Table:
    schema = pa.schema({name: _TYPES.get(name, pa.string()) for name in columns})
    return pa.Table.from_pylist(list(rows), schema)
