"""Groups of runs, such as the seeds of one recipe: those whose names agree up to a slash."""

import logging
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

import pyarrow as pa

from toolkit import fingerprints
from toolkit.db import catalog
from toolkit.db.catalog import Run
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.result import Row

log = logging.getLogger(__name__)

# Each name that a user gave, with the systems that it stands for.
Named = Mapping[str, Sequence[str]]
# A group is only as sound as its worst run.
_WORST = {"n": min, "span_n": min, "coverage": min, "outdated": max}
_WORST |= dict.fromkeys(("classes", "n_in_training", "n_truncated", "n_corrected"), max)


def group_of(system: str) -> str | None:
    """The group that a run of this name belongs to, if any."""
    return system.rpartition("/")[0] or None


def runs_of(db: Database, group: str, datasets: Sequence[str] = ()) -> list[Run]:
    """A group's runs on some datasets, or on all, in the order in which they were made."""
    prefix = group.removesuffix("/") + "/"
    runs = catalog.among(catalog.runs(db), (), datasets)
    return [run for run in runs if run.system.startswith(prefix)]


def resolve(db: Database, names: Sequence[str], datasets: Sequence[str] = ()) -> Named:
    """A run's own name means that run. Any other means its group, if there is one."""
    stored = {run.system for run in catalog.among(catalog.runs(db), (), datasets)}
    found = {}
    for name in names:
        members = [*dict.fromkeys(run.system for run in runs_of(db, name, datasets))]
        if members and name in stored:
            log.warning("%s is taken as the run of that name. Write %s/ for the group.", name, name)
        found[name] = [name] if name in stored else members or [name]
    return found


def tell_of(db: Database, names: Sequence[str], dataset: str) -> None:
    """Say what the group of some new runs now holds, since earlier runs stay in it."""
    group = group_of(names[0])
    if group and len(members := [run.system for run in runs_of(db, group, [dataset])]) > 1:
        earlier = ", ".join(name for name in members if name not in names)
        rest = earlier and f", with the earlier {earlier}"
        log.info("The group %s has %d runs on %s%s.", group, len(members), dataset, rest)


def systems(named: Named) -> list[str]:
    """Those behind all the names, each once."""
    return [*dict.fromkeys(system for members in named.values() for system in members)]


def among(named: Named) -> list[str]:
    """The names that are groups."""
    return [name for name, members in named.items() if name not in members]


def require_shared_grouping(named: Named, by: Sequence[str]) -> None:
    """Refuse to divide the pairs by what each run says for itself."""
    if among(named) and (own := {"label", "basis"} & {*by}):
        raise UsageError(
            f"The runs of a group differ in their {min(own)}, so --by {min(own)} needs single runs."
        )


def signature(signatures: Sequence[str]) -> str:
    """A group's, from those of its runs. Each opens with its data."""
    digest = fingerprints.of_values(sorted(signatures))
    return f"{signatures[0].partition('|')[0]}|system:group(runs={len(signatures)},{digest})"


def means(metrics: pa.Table, named: Named) -> pa.Table:
    """The rows of `eval` with a group's mean in the place of its runs, and the number of those."""
    keys = metrics.column_names[1 : metrics.column_names.index("n")]
    every, datasets = metrics.to_pylist(), metrics["dataset"].unique().to_pylist()
    alike: dict[tuple[Any, ...], list[Row]] = {}
    for name, members in named.items():
        for row in (each for each in every if each["system"] in members):
            alike.setdefault((name, *map(row.get, keys)), []).append(row)
    rows = [_mean(name, some, keys) for (name, *_), some in alike.items()]
    rows.sort(key=lambda row: datasets.index(row["dataset"]))
    kinds = {
        each.name: each.type if each.name in ("system", *keys, *_WORST, "signature") else "float64"
        for each in metrics.schema
    }
    spread = {"accuracy_sd": "float64"} if "accuracy" in kinds else {}
    return pa.Table.from_pylist(rows, pa.schema(kinds | {"runs": "int64"} | spread))


def _mean(name: str, rows: Sequence[Row], keys: Sequence[str]) -> Row:
    """A measure that some run lacks has no mean."""
    if len(rows) == 1:
        return rows[0] | {"system": name, "runs": 1}
    if len({row["classes"] for row in rows}) > 1:
        raise UsageError(f"Only some runs of {name} give three labels. Give --two-way.")
    figures = {column: [row[column] for row in rows] for column in rows[0]}
    found: Row = {"system": name, "runs": len(rows), **{key: rows[0][key] for key in keys}}
    found["signature"] = signature(figures["signature"])
    for column, values in figures.items():
        if column not in found and None not in values:
            found[column] = _WORST.get(column, fmean)(values)
    for column in [column for column in found if f"{column}_low" in found]:
        found |= _widened(column, found, stdev(figures[column]))
    if "accuracy" in found:
        found["accuracy_sd"] = stdev(figures["accuracy"])
    return found


def _widened(column: str, mean: Row, deviation: float) -> Row:
    """A run's interval counts only the pairs. A mean's also counts how far the runs differ."""
    from toolkit.analysis.variances import Part, margin

    of_runs = margin([Part(deviation**2 / mean["runs"], mean["runs"] - 1)]) if deviation else 0
    below, above = (
        ((mean[f"{column}_{end}"] - mean[column]) ** 2 + of_runs**2) ** 0.5
        for end in ("low", "high")
    )
    return {
        f"{column}_low": max(mean[column] - below, 0.0),
        f"{column}_high": min(mean[column] + above, 1.0),
    }
