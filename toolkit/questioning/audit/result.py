"""What an audit returns, and its gate."""

from collections.abc import Sequence

from toolkit.db.gateway import Database
from toolkit.errors import RequirementNotMet
from toolkit.questioning.audit.checks import Check
from toolkit.questioning.audit.kinds import Kind
from toolkit.result import Result


class Audit(Result):
    """Rows of the view `findings`, with the `checks` behind them as rows of `audit_checks`."""

    checks: Result


def of_checks(db: Database, checks: Sequence[Check]) -> Audit:
    """What is stored of these checks."""
    keys = {(each.dataset.name, each.system, each.kind.name) for each in checks}

    def own(view: str) -> Result:
        rows = Result(db.table(f"from {view}"))
        wanted = [(x["dataset"], x["system"], x["kind"]) in keys for x in rows]
        return Result(rows.to_arrow().filter(wanted)) if rows else rows

    audit = Audit(own("findings").to_arrow())
    audit.checks = own("audit_checks")
    return audit


def require_none(audit: Audit, checks: Sequence[Check], kinds: Sequence[Kind]) -> None:
    """Raise `RequirementNotMet` unless each of these kinds was checked in full, and is in order."""
    faults = []
    for check in (each for each in checks if each.kind in kinds):
        name, notes = check.kind.name, " ".join(check.notes)
        if check.is_found:
            faults.append(f"{check.title} has a fault of the kind {name}.")
        elif check.candidates is None or check.is_partial:
            how = "was not checked" if check.candidates is None else "was checked only in part"
            faults.append(f"{name} {how} for {check.title}, so it passes no gate. {notes}")
    if faults:
        raise RequirementNotMet("\n".join(faults), audit)
