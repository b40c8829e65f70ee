"""The standing of a database's runs, with what would mend each."""

import shlex
from collections.abc import Mapping, Sequence

from toolkit.analysis.standing import USUAL, Standing, warn
from toolkit.building import settled
from toolkit.db import catalog, steps
from toolkit.db.gateway import Database
from toolkit.errors import RequirementNotMet
from toolkit.result import Result


def of_runs(
    db: Database, systems: Sequence[str] = (), datasets: Sequence[str] = ()
) -> list[Standing]:
    """Those of the named runs, or of all. One that waits to be scored again is outdated."""
    rows = {(row["system"], row["dataset"]): row for row in db.select("metrics/standings")}
    return [
        Standing(
            *(key := (run.system, run.dataset)),
            **{name: rows.get(key, USUAL | {"outdated": True})[name] for name in USUAL},
            remedy=_remedy(run),
        )
        for run in catalog.among(catalog.runs(db), systems, datasets)
    ]


def for_gate(
    db: Database, systems: Sequence[str] = (), datasets: Sequence[str] = ()
) -> list[Standing]:
    """As `of_runs`, for a gate, which is refused while the marks on runs may be behind."""
    if not settled.holds(db):
        raise RequirementNotMet(
            "The toolkit or your words have changed, and the runs could not be examined since. So "
            "they may be outdated, and pass no gate. Run this where the database can be written.",
            Result.of([]),
        )
    return of_runs(db, systems, datasets)


def warn_of_query(db: Database, name: str, parameters: Mapping[str, object]) -> None:
    """Log the remarks on the runs that a built-in saved query may count."""
    if "views/predictions" in steps.behind([f"queries/{name.replace('-', '_')}"]):
        dataset = parameters.get("dataset")
        warn(of_runs(db, (), [str(dataset)] if dataset else []))


def _remedy(run: catalog.Run) -> str:
    system, where = shlex.quote(run.system), f"--dataset {shlex.quote(run.dataset)}"
    if run.traits.is_imported:
        command = f"toolkit import-run FILE {where} --as {system} --replace"
        return f"Import a prediction for every pair with `{command}`."
    if run.judges:
        return f"Run `toolkit verify --file` again, or `toolkit score {system} {where}`."
    if base := run.settings.get("over"):
        command = f"toolkit score {system} --over {shlex.quote(base)} {where}"
        return f"See that the run of {base} under it is current and whole, then run `{command}`."
    if origin := run.settings.get("origin"):
        return (
            f"Name its function, {origin}, in `toolkit score FILE.py:NAME --as {system} {where}`."
        )
    return f"Run `toolkit score {system} {where}`{', with its settings' * bool(run.settings)}."
