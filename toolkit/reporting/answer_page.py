"""Checked answers as a page that needs no other file."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from jinja2 import Environment

from toolkit import outputs
from toolkit.analysis import stored_standing, support
from toolkit.db.gateway import Database
from toolkit.reporting import marked_answer
from toolkit.reporting.pages import environment
from toolkit.reporting.scope import Scope, slug
from toolkit.result import Row

Fields = Mapping[str, Sequence[str]]

CAP = 10_000  # answers under one system
_MOST_CHARACTERS = 200  # of a field, which may hold a whole prompt
_MOST_VALUES = 30  # of a field that is worth a filter or a table
_GENERATOR = re.compile(r"(?:generator|model|provider|llm|system)(?:[ _.]?(?:name|id))?", re.I)
_METAS = "select distinct meta from answers where dataset = ?"
_PASSED_OVER = "from passed_over where list_contains(?, system) and dataset = ? order by all"


def write(
    db: Database,
    path: Path,
    systems: Sequence[str],
    dataset: str,
    by: Fields,
    baseline: str | None = None,
) -> None:
    """Write the page. Its table is by the fields `by`, or else by one that names a generator."""
    page = _page(db, environment(), systems, dataset, by, baseline)
    outputs.write(outputs.PAGE, path.parent, {path.name: page})


def names(scope: Scope) -> dict[str, str]:
    """The file of each set of answers in a report."""
    return {dataset: f"answers-{slug(dataset)}.html" for dataset in _checkers(scope)}


def files(db: Database, scope: Scope, templates: Environment) -> dict[str, str]:
    """A report's pages of answers by name."""
    return {
        names(scope)[dataset]: _page(db, templates, systems, dataset, {}, scope=scope)
        for dataset, systems in _checkers(scope).items()
    }


def _checkers(scope: Scope) -> dict[str, list[str]]:
    found = defaultdict(list)
    for run in scope.runs:
        if "claims" in run.traits.evidence:
            found[run.dataset].append(run.system)
    return found


def _page(
    db: Database,
    templates: Environment,
    systems: Sequence[str],
    dataset: str,
    by: Fields,
    baseline: str | None = None,
    scope: Scope | None = None,
) -> str:
    by = by or _generator(db, dataset)
    where = {"systems": list(systems), "dataset": dataset}
    rows = list(db.select("report/worst_answers", by=support.pointers(by), cap=CAP, **where))
    ids = list({row["answer_id"] for row in rows})
    claims = _by_answer(map(_claim, db.select("explain/claims", pair_ids=ids, **where)), "pair_id")
    passed = _by_answer(db.table(_PASSED_OVER, list(systems), dataset).to_pylist(), "answer_id")
    by_names = [".".join(keys) for keys in by.values()]
    listed, details = [], []
    for row in rows:
        key = row["system"], row["answer_id"]
        labels = Counter(claim["label"] or "no_verdict" for claim in claims[key])
        listed.append(
            {name: row[name] for name in ("system", "answer_id", "faithful", "score", "gold")}
            | {"labels": labels + Counter(passed_over=len(passed[key]))}
            | {"fields": _shown_fields(row) | dict(zip(by_names, row["fields"], strict=True))}
        )
        details.append(
            {name: row[name] for name in ("question", "answer", "titles")}
            | {"html": marked_answer.render(row["answer"], claims[key], passed[key])}
            | {"claims": claims[key]}
        )
    rates = support.rates(db, systems, dataset, by, baseline)
    return templates.get_template("answers.html").render(
        title=dataset,
        scope=scope,
        listed=listed,
        details=details,
        packed=_packed,
        rates=rates,
        by=dict(zip(by_names, rates.columns[2:], strict=False)),
        baseline=baseline,
        most_values=_MOST_VALUES,
        standings=stored_standing.of_runs(db, systems, [dataset]) if scope else [],
    )


def _generator(db: Database, dataset: str) -> Fields:
    values = defaultdict(set)
    for (meta,) in db.execute(_METAS, dataset):
        for keys, value in _flattened(json.loads(meta or "{}")):
            if _GENERATOR.fullmatch(".".join(keys)):
                values[keys].add(value)
    fitting = [keys for keys in sorted(values) if len(values[keys]) <= _MOST_VALUES]
    best = max(fitting, key=lambda keys: len(values[keys]), default=None)
    return {".".join(best): best} if best else {}


def _shown_fields(row: Row) -> dict[str, str]:
    return {
        ".".join(keys): value[:_MOST_CHARACTERS] + "…" * (len(value) > _MOST_CHARACTERS)
        for keys, value in _flattened(json.loads(row["meta"] or "{}"))
    }


def _flattened(value: object, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _flattened(each, (*keys, key))
    elif value not in (None, "", []):
        yield keys, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _claim(row: Row) -> Row:
    """As the view of a pair has it, less what only a terminal shows."""
    own = {name.removeprefix("_"): value for name, value in row.items()}
    for name in ("passage", "marked"):
        del own[name]
    return own | {name: json.loads(own[name]) for name in ("spans", "quotes")}


def _by_answer(rows: Iterable[Row], id_column: str) -> dict[tuple[str, str], list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row.pop("system"), row.pop(id_column)].append(row)
    return found


def _packed(value: object) -> str:
    """JSON that is safe in a script element, where only these could end it or keep it open."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub(r"<(?=/?script|!--)", r"\\u003c", text, flags=re.IGNORECASE)
