"""What a database holds: its datasets and runs."""

import json
import logging
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from toolkit.db.gateway import Database
from toolkit.db.traits import Traits
from toolkit.errors import ToolkitError, unknown

log = logging.getLogger(__name__)

_STALE = {
    "waiting": "The inputs of %s have changed. The views hide those runs until a command that "
    "needs them, such as `toolkit eval`, scores them again.",
    "inputs": "Outdated, since the inputs have changed: %s. "
    "Such a run is kept as it is until you name it in `toolkit score`.",
    "rules": "Outdated, since the toolkit's rules have changed: %s. "
    "Such a run is kept as it is until you name it in `toolkit score`.",
}


@dataclass(frozen=True)
class Dataset:
    """A stored dataset, with its parser. One that `has_answers` has no parses.

    Where some of its pairs' keys are `wanted`, a costly system is asked only about those.
    """

    id: int
    name: str
    data_hash: str
    parser_id: int
    parser: str
    parser_source: str
    language: str
    pair_keys: range
    is_stored: bool = True
    has_answers: bool = False
    has_rewrites: bool = False
    wanted: frozenset[int] | None = None

    def title_of(self, pair_id: str) -> str:
        """What a message calls one of its pairs."""
        return f"pair {pair_id} of {self.name}" if self.is_stored else "the pair"


@dataclass(frozen=True)
class Run:
    """A system applied to a dataset. It has no signature while it waits to be scored again.

    `inputs` and `fingerprint` are as `building.stamps` makes them.
    """

    id: int
    system: str
    dataset: str
    kind: str
    settings: dict[str, Any]
    signature: str | None
    traits: Traits
    inputs: str | None = None
    fingerprint: str | None = None
    outdated_by: str | None = None

    @property
    def judges(self) -> list[str]:
        """In a run on answers, the names of the systems that judged the claims."""
        return [each["name"] for each in self.settings.get("judges", ())]

    @property
    def is_stale(self) -> bool:
        return not self.signature or self.outdated_by is not None


def datasets(db: Database, names: Sequence[str] = ()) -> list[Dataset]:
    """The named datasets, or all of them in the order in which they came."""
    stored = {
        row["name"]: Dataset(pair_keys=range(row.pop("first_key"), row.pop("last_key") + 1), **row)
        for row in db.select("catalog/datasets")
    }
    for name in names:
        if name not in stored:
            raise unknown("dataset", name, stored, remedy="`toolkit build-db SOURCE` adds one.")
    return [stored[name] for name in dict.fromkeys(names or stored)]


def chosen(db: Database, names: Sequence[str] = ()) -> list[Dataset]:
    """The named datasets, or what a command takes by default: all but those that `probe` wrote."""
    found = datasets(db, names)
    return [each for each in found if names or not each.has_rewrites] or found


def chosen_names(db: Database, names: Sequence[str] = ()) -> list[str]:
    """The names of those."""
    return [each.name for each in chosen(db, names)]


def answer_sets(db: Database, names: Sequence[str] = ()) -> list[Dataset]:
    """As `chosen`, if each of those is a set of answers; and otherwise none."""
    found = chosen(db, names)
    return found if all(each.has_answers for each in found) else []


def parsed_datasets(db: Database, names: Sequence[str] = ()) -> list[Dataset]:
    """As `chosen`, for what needs parses. A set of answers is left out, or refused by name."""
    found = chosen(db, names)
    for dataset in (each for each in found if each.has_answers and names):
        raise ToolkitError(
            f"{dataset.name} is a set of answers, which are checked claim by claim and not as "
            "whole pairs. Name datasets of one kind, or use `toolkit verify`."
        )
    return [each for each in found if not each.has_answers]


def runs(db: Database) -> list[Run]:
    """Every run, in the order in which they were first made."""
    return [
        Run(
            settings=json.loads(row.pop("settings")),
            traits=Traits.from_json(row.pop("traits")),
            **row,
        )
        for row in db.select("catalog/runs")
    ]


def record(db: Database, run: Run, dataset: Dataset) -> None:
    """Enter a run whose decisions are stored. They settle the traits that its system left open."""
    shown = db.select("catalog/shown_traits", run_id=run.id)[0]
    traits = replace(run.traits, **{k: shown[k] for k in shown if getattr(run.traits, k) is None})
    db.execute(
        "insert into _store.runs "
        "(run_id, system, dataset_id, kind, settings, signature, inputs, fingerprint, traits) "
        "values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(run.id, run.system, dataset.id, run.kind, json.dumps(run.settings, sort_keys=True)),
        *(run.signature, run.inputs, run.fingerprint, traits.to_json()),
    )


def scored_runs(
    db: Database, system_names: Sequence[str] = (), dataset_names: Sequence[str] = ()
) -> list[Run]:
    """The finished runs of the named systems on the named datasets; a name with none is refused."""
    wanted = chosen_names(db, dataset_names)
    entered = [run for run in runs(db) if run.dataset in wanted]
    found = [run for run in entered if run.signature]
    systems = dict.fromkeys(run.system for run in found)
    for name in system_names:
        if name not in systems and any(run.system == name for run in entered):
            raise ToolkitError(
                f"The inputs of {name!r} have changed, so it waits to be scored again. "
                f"Run `toolkit score {shlex.quote(name)}`."
            )
        if name not in systems:
            where = f" on {', '.join(dataset_names)}" if dataset_names else ""
            remedy = "`toolkit score SYSTEM` scores another."
            raise unknown(f"scored system{where}", name, systems, remedy=remedy)
    return [
        run
        for name in dict.fromkeys(system_names or systems)
        for run in found
        if run.system == name
    ]


def among(every: Sequence[Run], systems: Sequence[str], names: Sequence[str]) -> list[Run]:
    """The runs of the named systems on the named datasets. Naming none means all."""
    return [
        run
        for run in every
        if run.system in (systems or [run.system]) and run.dataset in (names or [run.dataset])
    ]


def tell_of_stale(some: Sequence[Run]) -> None:
    """Warn of the runs that wait or are outdated, and say what renews them."""
    for state, message in _STALE.items():
        stale = (run for run in some if (run.outdated_by if run.signature else "waiting") == state)
        if names := dict.fromkeys(run.system for run in stale):
            log.warning(message, ", ".join(names))


def tables_with(db: Database, column: str) -> list[str]:
    """The stored tables that have a column, which stands in for a cascading foreign key."""
    rows = db.execute(
        "select table_name from duckdb_columns() semi join duckdb_tables() using (table_oid) "
        "where schema_name = '_store' and column_name = ?",
        column,
    )
    return [table for (table,) in rows]


def delete_rows(db: Database, column: str, value: int, *, keep: str = "") -> None:
    """Delete the rows with this id from every stored table but `keep`."""
    for table in tables_with(db, column):
        if table != keep:
            db.execute(f"delete from _store.{table} where {column} = ?", value)


def questioned(db: Database, dataset: Dataset) -> list[str]:
    """The systems that `why` has asked about a dataset's pairs."""
    query = "select distinct system from _store.what_ifs where pair_key between ? and ? order by 1"
    return [name for (name,) in db.execute(query, dataset.pair_keys[0], dataset.pair_keys[-1])]


def forget_what_ifs(db: Database, system: str, some: Sequence[Dataset]) -> None:
    """Delete a system's verdicts on the edited pairs of some datasets."""
    for keys in (dataset.pair_keys for dataset in some):
        statement = "delete from _store.what_ifs where system = ? and pair_key between ? and ?"
        db.execute(statement, system, keys[0], keys[-1])


def outdate(db: Database, run_id: int) -> None:
    """Record a change of a run's inputs that its fingerprints do not show."""
    db.execute("update _store.runs set inputs = '', fingerprint = '' where run_id = ?", run_id)


def clear_run(db: Database, run_id: int) -> None:
    """Drop a run's decisions and evidence, and remember that it has to be scored again."""
    delete_rows(db, "run_id", run_id, keep="runs")
    db.execute(
        "update _store.runs set signature = null, fingerprint = null, outdated_by = null "
        "where run_id = ?",
        run_id,
    )
