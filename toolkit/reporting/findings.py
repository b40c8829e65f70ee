"""What `audit` has found in a report's datasets and systems, and what it has not looked at."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from toolkit.analysis import groups, stored_standing
from toolkit.analysis.standing import Standing
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.reporting.queries import Query, grouped
from toolkit.reporting.scope import Dataset, Scope
from toolkit.result import Row


@dataclass(frozen=True)
class Subject:
    """A dataset, or a system or group of runs on it, with its checks under their outcomes."""

    dataset: str
    system: str | None
    checks: dict[str, list[Row]]
    standings: list[Standing]

    @property
    def flags(self) -> str:
        return "".join(dict.fromkeys(sign for each in self.standings for sign in each.remarks))


@dataclass(frozen=True)
class Gap:
    """A dataset whose data or `systems` have not been audited, and the command that does it."""

    dataset: str
    is_audited: bool
    systems: list[str]
    command: str


@dataclass(frozen=True)
class Audit:
    """`subjects` goes by dataset and system."""

    findings: Query
    subjects: dict[tuple[str, str | None], Subject]
    gaps: list[Gap]

    @property
    def standings(self) -> list[Standing]:
        return [*dict.fromkeys(s for each in self.subjects.values() for s in each.standings)]

    def has_checks(self, outcomes: Sequence[str]) -> bool:
        return any(each.checks[name] for each in self.subjects.values() for name in outcomes)

    def has_checked(self, kind: str, dataset: str, system: str) -> bool:
        subject = self.subjects.get((dataset, system))
        made = subject.checks["found"] + subject.checks["in order"] if subject else []
        return any(row["kind"] == kind for row in made)

    def filters(self, finding: Row) -> dict[str, str]:
        """Those of the explorer that give its pairs. A group has no verdicts of its own."""
        subject = self.subjects[finding["dataset"], finding["system"]]
        is_run = [each.system for each in subject.standings] == [subject.system]
        own = {"system": finding["system"]} if is_run else {}
        return {"dataset": finding["dataset"], **own, "finding": finding["finding_id"]}


def audit(db: Database, scope: Scope) -> Audit:
    """Of the data, and of every system but those whose runs the report leaves out."""
    shown = {(run.system, run.dataset) for run in scope.runs}
    standings, subjects = stored_standing.of_runs(db), {}
    for dataset in scope.audited:
        checks = db.table("from audit_checks where dataset = ? order by place", dataset).to_pylist()
        by_system = grouped(checks, "system")
        for system in sorted(by_system, key=lambda name: name or ""):
            names = groups.resolve(db, [system], [dataset])[system] if system else []
            runs = [x for x in standings if x.dataset == dataset and x.system in names]
            own = [each for each in runs if (each.system, dataset) in shown]
            if own or not runs:
                outcomes = grouped(by_system[system], "outcome")
                subjects[dataset, system] = Subject(dataset, system, outcomes, own)
    findings = Query.run(
        db,
        "report/findings",
        datasets=scope.audited,
        systems=sorted({system for _, system in subjects if system}),
        slice=scope.slice_name,
    )
    sets = [each.name for each in catalog.datasets(db) if each.has_answers]
    gaps = (_gap(each, [*subjects.values()]) for each in scope.datasets if each.name not in sets)
    return Audit(findings, subjects, [gap for gap in gaps if gap])


def _gap(dataset: Dataset, subjects: Sequence[Subject]) -> Gap | None:
    own = [each for each in subjects if each.dataset == dataset.name]
    done = {run.system for each in own for run in each.standings}
    left = [each for each in dataset.contenders if each not in done]
    if own and not left:
        return None
    words = ["toolkit", "audit", dataset.name]
    for system in left[:1]:
        # A function is asked new questions only where the command names its file.
        is_function = "origin" in dataset.stored[system].settings
        words += ["--system", *(("FILE.py:NAME", "--as") if is_function else ()), system]
    return Gap(dataset.name, bool(own), left, shlex.join(words))
