"""One run as a file that `import-run` reads back."""

import logging
import re
from functools import partial
from itertools import pairwise
from pathlib import Path

import pyarrow as pa

from toolkit import outputs
from toolkit.analysis import standing
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.readers.records import counted
from toolkit.reporting import table_files
from toolkit.reporting.table_files import NOT_IN_XML, VERBATIM
from toolkit.result import Result, Row
from toolkit.spreadsheets import as_text, is_formula

log = logging.getLogger(__name__)

_RUN = """
    select pair_id as id, label as prediction, score, confidence,
        p_entailment, p_neutral, p_contradiction, rationale, truncated
    from predictions where system = ? and dataset = ? order by position
"""
_RTE_LABELS = {"entailment": "ENTAILMENT", "neutral": "UNKNOWN", "contradiction": "CONTRADICTION"}


def write_run(db: Database, run: standing.Standing, out: Path) -> Result:
    """Write a run in the format that the suffix of `out` names, one of `WRITERS`."""
    suffix = out.suffix.lower()
    table = db.table(_RUN, run.system, run.dataset)
    if (unanswered := table["prediction"].null_count) == len(table):
        raise ToolkitError(f"{run.system} answered no pair. Export the view `predictions` instead.")
    if unanswered and suffix == ".txt":
        raise ToolkitError("An RTE run file cannot hold a pair without an answer. Export as .csv.")
    if unanswered:
        log.warning(
            "It has %s without an answer. Import with --skip-bad.", counted(unanswered, "pair")
        )
    if suffix not in VERBATIM:
        if table["rationale"].null_count < len(table):
            log.warning("Rationales are left out of a %s file. A .jsonl file keeps them.", suffix)
        table = table.drop_columns("rationale")
    standing.warn([run])
    marks = {
        n: run.columns[n] for n in ("coverage", "outdated") if run.columns[n] != standing.USUAL[n]
    }
    table = table if run.n_truncated else table.drop_columns("truncated")
    rows = [row | marks for row in _essentials(table).to_pylist()]
    rows = _with_safe_ids(rows, suffix, not run.is_partial)
    outputs.write(outputs.EXPORT, out.parent, {out.name: partial(WRITERS[suffix], rows)})
    return Result.of([{"file": str(out), "rows": len(rows), **run.columns}])


def _essentials(run: pa.Table) -> pa.Table:
    """A run without empty columns, or scores that a reader would take for confidences."""
    run = run.select([name for name in run.column_names if run[name].null_count < len(run)])
    if "confidence" in run.column_names or "score" not in run.column_names:
        return run
    scores = run["score"].to_pylist()
    if scores == [
        label and float(label == "entailment") for label in run["prediction"].to_pylist()
    ]:
        return run.drop_columns("score")
    if all(0 <= score <= 1 for score in scores if score is not None):
        log.info("The run has a ranking but no confidences, so its scores are written less 2.")
        lowered = [None if score is None else score - 2 for score in scores]
        return run.drop_columns("score").append_column("score", [lowered])
    return run


def _with_safe_ids(rows: list[Row], suffix: str, is_whole: bool) -> list[Row]:
    """Where the format cannot hold an id as it is, the file goes by position."""
    if suffix not in (".csv", ".tsv", ".xlsx"):
        return rows
    is_unsafe = NOT_IN_XML.search if suffix == ".xlsx" else is_formula
    unsafe = next((row["id"] for row in rows if is_unsafe(row["id"])), None)
    if unsafe is None:
        return rows
    if not is_whole:
        raise ToolkitError(
            f"The id {unsafe!r} is not safe in a {suffix} file, and a partial run needs its ids. "
            "Export it as .jsonl or .parquet."
        )
    log.warning("The id %r is not safe in a spreadsheet, so the file goes by position.", unsafe)
    return [{"escaped": _escaped(row.pop("id")), **row} for row in rows]


def _escaped(text: str) -> str:
    text = NOT_IN_XML.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    return as_text(text)


def _rte_run(rows: list[Row], path: Path) -> None:
    """An id, a judgment and a confidence to a line. Scores survive only as the order of lines."""
    for row in rows:
        if re.search(r'[\s,;|"]', row["id"]) or is_formula(row["id"]):
            raise ToolkitError(
                f"An RTE run file cannot hold the id {row['id']!r}. Export the run as .jsonl."
            )

    def implied(row: Row) -> float:
        sureness = 1.0 if row.get("confidence") is None else float(row["confidence"])
        return sureness if row["prediction"] == "entailment" else 1 - sureness

    ranking = sorted(rows, key=lambda row: -row.get("score", implied(row)))
    steps = [
        (a.get("score", implied(a)) - b.get("score", implied(b)), implied(a) - implied(b))
        for a, b in pairwise(ranking)
    ]
    is_ranked = any(gap < 0 or (gap > 0) != (step > 0) for step, gap in steps)
    if is_ranked and any(step == 0 for step, _ in steps):
        log.warning(
            "An RTE run file cannot hold tied ranks, so metrics that depend on the order may "
            "differ when it is read back. Every other format keeps them."
        )
    is_two_way = {row["prediction"] for row in rows} <= {"entailment", "not_entailment"}
    words = {"entailment": "YES", "not_entailment": "NO"} if is_two_way else _RTE_LABELS
    has_confidences = all(row.get("confidence") is not None for row in rows)
    lines = [f"ranked: {'yes' if is_ranked else 'no'}"]
    for row in ranking if is_ranked else rows:
        judgment = words.get(row["prediction"], "NOT_ENTAILMENT")
        lines.append(f"{row['id']} {judgment}" + f" {row.get('confidence')}" * has_confidences)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


WRITERS = table_files.WRITERS | {".txt": _rte_run}
