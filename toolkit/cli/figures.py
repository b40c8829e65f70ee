"""How metrics, comparisons and failure rates look as tables for people."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from toolkit.analysis.standing import USUAL, Standing, shown_coverage
from toolkit.cli.options import Format
from toolkit.cli.output import print_caveats, print_notes, print_result, print_table
from toolkit.cli.terminal import say
from toolkit.errors import RequirementNotMet, UsageError, unknown
from toolkit.result import HEADINGS, Result, Row, shown

_TWO_WAY = ("accuracy", "cws", "average_precision", "precision", "recall", "f1")
_THREE_WAY = ("accuracy", "accuracy_two_way", "macro_f1", "mcc", "balanced_accuracy", "auc")
_PER_CLASS = ("precision", "recall", "f1")
_OF_ANSWERS = ("accuracy", "auc", *_PER_CLASS)
_OF_CHECKERS = (
    *("false_supported", "true_flagged", "claim_auc"),
    *("span_precision", "span_recall", "span_f1"),
)
_OF_ENTAILMENT = (*_PER_CLASS, "average_precision", "auc", "accuracy_two_way")
_OF_VOTES = ("js_distance", "errors_agreed", "errors_disputed")
_NO_VALUE = {"label": "no answer"}


def print_gated(measure: Callable[[], Result], show: Callable[[Result], None]) -> None:
    """The figures are printed whether or not they pass."""
    try:
        show(measure())
    except RequirementNotMet as failure:
        if failure.rows.columns:
            show(failure.rows)
        raise


def print_marked(
    headings: Sequence[str], cells: Sequence[Sequence[object]], rows: Sequence[Row], form: Format
) -> None:
    """A table with a line for each of `rows`. It gains the columns that call for a remark."""
    marks = [
        (name, name + side)
        for name, usual in USUAL.items()
        for side in ("", "_a", "_b")
        if name + side not in headings and any(row.get(name + side, usual) != usual for row in rows)
    ]
    lines = [
        [*line, *(shown_coverage(row[c]) if name == "coverage" else row[c] for name, c in marks)]
        for line, row in zip(cells, rows, strict=True)
    ]
    print_table([*headings, *(column for _, column in marks)], lines, form)


def print_figures(columns: Sequence[str], rows: Result, form: Format) -> None:
    """These columns of some runs' figures, marked. A program gets every column."""
    if form.is_data:
        print_result(rows, form)
        return
    columns, listed = [name for name in columns if name not in USUAL], list(rows)
    cells = [[_in_full(row[c]) if c == "threshold" else row[c] for c in columns] for row in listed]
    print_marked(columns, cells, listed, form)
    if "system" in rows.columns:
        print_caveats(_remarks(listed), form)


def print_metrics(
    metrics: Result,
    form: Format,
    *,
    signatures: bool = True,
    measures: Sequence[str] = (),
    across: bool = False,
) -> None:
    """The rows of `eval`, or with `across` a column for each system.

    A table has the `measures` that suit the rows, unless some are named.
    """
    if form.is_data or not metrics.columns:
        print_result(metrics, form)
        return
    rows, keys = list(metrics), metrics.columns[: metrics.columns.index("n")]
    figures = metrics.columns[len(keys) + 1 :]
    by_heading = {heading: name for name, heading in HEADINGS.items()}
    measures = [by_heading.get(name, name) for name in measures] or _suited(rows, keys, figures)
    for name in measures:
        if name not in figures:
            raise UsageError(str(unknown("metric", name, figures)))
    (_print_across if across else _print_down)(rows, keys, measures, figures, form)
    binary = [HEADINGS.get(name, name) for name in measures if name in _OF_ENTAILMENT]
    if binary and "accuracy" in figures and any(row["classes"] == 3 for row in rows):
        print_notes([f"Of entailment against the rest: {', '.join(binary)}."], form)
    if "false_supported" in measures and "recall" in measures:
        print_notes(["On answers, precision, recall and f1 are of the supported ones."], form)
    print_caveats([*_remarks(rows), *_notes_on_metrics(rows, keys)], form)
    if signatures and rows:
        lines = dict.fromkeys(f"{r['system']} on {r['dataset']}: {r['signature']}" for r in rows)
        print_notes(["", *lines], form)


def _print_down(
    rows: list[Row], keys: list[str], measures: Sequence[str], figures: list[str], form: Format
) -> None:
    counts = ["n", *["runs"] * ("runs" in figures and "runs" not in measures), "classes"]
    columns = [(key, [_group(row, key) for row in rows]) for key in (*keys, *counts)]
    for name in measures:
        columns.append((HEADINGS.get(name, name), [row[name] for row in rows]))
        if (spread := f"{name}_sd") in figures and spread not in measures:
            columns.append((spread, [row[spread] for row in rows]))
        if f"{name}_low" in figures:
            columns.append(("95% interval", [_interval(row, name) for row in rows]))
    if not any(f"{name}_low" in figures for name in measures):
        columns[0] = keys[0], [row[keys[0]] + _star(row["n_in_training"]) for row in rows]
    cells = list(zip(*(values for _, values in columns), strict=True))
    print_marked([heading for heading, _ in columns], cells, rows, form)


def _print_across(
    rows: list[Row], keys: list[str], measures: Sequence[str], figures: list[str], form: Format
) -> None:
    """A line for each group of pairs and measure. What qualifies a figure gets a line too."""
    systems = [*dict.fromkeys(row["system"] for row in rows)]
    alike: dict[tuple[object, ...], dict[str, Row]] = {}
    for row in rows:
        alike.setdefault(tuple(row[key] for key in keys[1:]), {})[row["system"]] = row

    def cell(row: Row, name: str) -> object:
        value = shown_coverage(row[name]) if name == "coverage" else row[name]
        spread = "" if row.get(f"{name}_sd") is None else f" ± {shown(row[f'{name}_sd'])}"
        marks = spread + _star(row["n_in_training"]) * (name in measures and value is not None)
        return shown(value) + marks if marks else value

    lines = []
    for some in alike.values():
        first = next(iter(some.values()))
        uneven = [n for n in ("n", "classes") if any(x[n] != first[n] for x in some.values())]
        unusual = [n for n, usual in USUAL.items() if any(x[n] != usual for x in some.values())]
        lines += [
            [
                *(_group(first, key) for key in keys[1:]),
                max(row["n"] for row in some.values()),
                HEADINGS.get(name, name),
                *(cell(some[each], name) if each in some else None for each in systems),
            ]
            for name in dict.fromkeys([*measures, *uneven, *unusual])
        ]
    print_table([*keys[1:], "n", "metric", *systems], lines, form)
    if "runs" in figures:
        sizes = dict.fromkeys(f"{x['system']} {x['runs']}" for x in rows if x["runs"] > 1)
        note = f"Means of runs, with the standard deviation after ±. Runs: {', '.join(sizes)}."
        print_caveats([note] * bool(sizes), form)


def print_comparison(rows: Result, form: Format) -> None:
    """The rows of `compare`."""
    if form.is_data or not rows:
        print_result(rows, form)
        for overall in rows[:1]:
            say(_what_is_compared(overall))
        return
    overall = rows[0]
    a, b = overall["system_a"], overall["system_b"]
    keys = rows.columns[rows.columns.index("is_overall") + 1 : rows.columns.index("n")]
    keys = keys or ["group"]
    counts, tests = ["fixed", "broken"], ["p_value", "p_adjusted"]
    cells = [
        [
            *("(overall)" if row["is_overall"] else _group(row, key) for key in keys),
            *(row[name] for name in ("n", "accuracy_a", "accuracy_b", "difference")),
            _signed_interval(row, "difference")
            + _star(row["n_in_training_a"] + row["n_in_training_b"]),
            *(round(row[name]) for name in counts),
            *(row[name] for name in tests),
        ]
        for row in rows
    ]
    headings = [*keys, "n", a, b, "difference", "95% interval", *counts, *tests]
    print_marked(headings, cells, list(rows), form)
    notes = [
        f"The difference is the accuracy of {b} minus that of {a}, "
        f"counted on {overall['classes']} classes.",
        f"Fixed: {a} is wrong and {b} is right. Broken: the reverse.",
        *(
            f"{title} overall: {a} {overall[f'{name}_a']:.4f}, {b} {overall[f'{name}_b']:.4f}; "
            f"difference {overall[f'{name}_difference']:+.4f} "
            f"({_signed_interval(overall, f'{name}_difference')}), "
            f"p = {shown(overall[f'{name}_p_value'])}."
            for name, title in (("macro_f1", "Macro-F1"), ("auc", "AUC"))
            if overall[f"{name}_p_value"] is not None
        ),
    ]
    notes.append(_what_is_compared(overall))
    if "label" in keys:
        notes.append(f"The groups are the labels that {a} gave, not the gold ones: see --by gold.")
    print_notes(["", *notes], form)
    print_caveats(_notes_on_comparison(overall), form)
    runs = [
        f"{overall[f'system_{s}']} on {overall['dataset']}: {overall[f'signature_{s}']}"
        for s in "ab"
    ]
    print_notes(["", *runs], form)


def print_failure_rates(rows: Result, form: Format) -> None:
    """The rows of `probe`."""
    if form.is_data:
        print_result(rows, form)
    elif rows and rows[0]["system"] is None:
        columns = ["family", "kind", "rewrites"]
        print_table(columns, [[row[name] for name in columns] for row in rows], form)
        print_notes(["", "No system has decided these rewrites yet. Name one with --system."], form)
    else:
        columns = ["system", "family", "kind", "n", "failures", "failure_rate"]
        cells = [[*(row[name] for name in columns), _interval(row, "failure_rate")] for row in rows]
        print_marked([*columns, "95% interval"], cells, list(rows), form)
        note = "n counts the rewrites of pairs that the system got right, or that have no label."
        print_notes(["", note], form)
        if any(Standing.of(row).remarks for row in rows):
            both = "The last columns tell of two runs: on the rewrites, and on their parents."
            print_caveats([both], form)


def _suited(rows: Sequence[Row], keys: Sequence[str], figures: Sequence[str]) -> list[str]:
    is_three_way = any(row["classes"] == 3 for row in rows)
    usual: Sequence[str] = _THREE_WAY if is_three_way else _TWO_WAY
    of_answers = [any(row.get(name) is not None for name in _OF_CHECKERS) for row in rows]
    if any(of_answers):
        usual = _OF_ANSWERS if all(of_answers) else [*dict.fromkeys([*usual, "auc"])]
    if "accuracy" not in figures:
        usual = _PER_CLASS
    if "gold" in keys and "accuracy" in figures:  # the others need several gold labels
        usual = ("accuracy",)
    gaps = ["answered"] * any(row.get("answered", 1) < 1 for row in rows)
    further = [n for n in (*_OF_CHECKERS, *_OF_VOTES) if any(r.get(n) is not None for r in rows)]
    return [*usual, *further, *gaps]


def _in_full(threshold: float) -> Decimal:
    """A threshold is given to other commands, and rounded it might decide otherwise."""
    return Decimal(f"{threshold:.4f}" if round(threshold, 4) == threshold else repr(threshold))


def _remarks(rows: Sequence[Row], sides: Sequence[str] = ("",)) -> list[str]:
    """Those on the rows' runs. Truncated pairs differ by row, so only their column counts them."""
    every = [Standing.of(row, side) for row in rows for side in sides]
    runs = dict.fromkeys(replace(each, n_truncated=0) for each in every)
    remarks = [remark for run in runs for remark in run.remarks.values()]
    if any(each.n_truncated for each in every):
        remarks.append("n_truncated counts the pairs that were cut to fit a model.")
    return remarks


def _notes_on_metrics(rows: Sequence[Row], keys: Sequence[str]) -> Iterator[str]:
    if any(row["n_in_training"] for row in rows):
        yield "* Trained on some or all of these pairs, so the figures flatter the system."
    if len({(row["dataset"], row["classes"]) for row in rows}) > len({r["dataset"] for r in rows}):
        yield "Figures on two and on three classes do not compare: --two-way counts all alike."
    for dataset in dict.fromkeys(row["dataset"] for row in rows):
        own = [row["n_corrected"] for row in rows if row["dataset"] == dataset]
        if any(own):
            where = "" if len(set(own)) == 1 and len(keys) == 2 else ", at most in one row"
            yield f"Corrected gold labels of {dataset}{where}: {max(own):,}."


def _notes_on_comparison(overall: Row) -> Iterator[str]:
    sides = [(side, overall[f"system_{side}"]) for side in "ab"]
    if overall["n_corrected"]:
        yield f"Corrected gold labels: {overall['n_corrected']:,}."
    for side, name in sides:
        if seen := overall[f"n_in_training_{side}"]:
            yield f"* {name} was trained on {seen:,} of these pairs, which flatters it."
    yield from _remarks([overall], ("_a", "_b"))
    if min(overall["coverage_a"], overall["coverage_b"]) < 1:
        yield "Only the pairs that both decide are counted."


def _what_is_compared(overall: Row) -> str:
    a, b = overall["runs_a"], overall["runs_b"]
    if a == b == 1:
        return (
            "This is about these two checkpoints, and other seeds may differ. "
            "To compare two recipes, compare groups of runs."
        )
    means = f"{a} of {overall['system_a']}, {b} of {overall['system_b']}"
    lone = " The lone run is taken to vary as the others do." * (1 in (a, b))
    return f"Means of runs: {means}. The tests count the variance of both runs and pairs.{lone}"


def _group(row: Row, key: str) -> object:
    return _NO_VALUE.get(key, "(none)") if row[key] is None else row[key]


def _interval(row: Row, name: str) -> str:
    if row[name] is None:
        return ""
    return f"{row[f'{name}_low']:.3f}-{row[f'{name}_high']:.3f}{_star(row.get('n_in_training', 0))}"


def _signed_interval(row: Row, name: str) -> str:
    return f"{row[f'{name}_low']:+.3f} to {row[f'{name}_high']:+.3f}"


def _star(seen: int) -> str:
    return " *" if seen else ""
