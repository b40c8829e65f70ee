"""The report's charts. Series differ in marker or hatching as well as in colour."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from toolkit.reporting.queries import grouped
from toolkit.reporting.svg import COLOURS, canvas, inline, label, rule
from toolkit.result import Row

_SERIES = (("c1", "o"), ("c2", "s"), ("c3", "^"), ("c4", "D"))
MOST_SERIES = len(_SERIES)
_GOLDS = {
    "entailment": ("c1", None),
    "not_entailment": ("c2", "////"),
    "neutral": ("c4", "...."),
    "contradiction": ("c6", "xxxx"),
    None: ("muted", "\\\\\\\\"),
}
_TICKS = ((0.4, 0.6, 0.8, 1), (0.25, 0.5, 0.75, 1), (0, 0.5, 1))
_LEADING = 0.62


@dataclass(frozen=True)
class Estimate:
    """A value with its interval, and what a paper reports in its place."""

    name: str
    flags: str
    value: float
    low: float
    high: float
    is_stressed: bool = False
    published: float | None = None


def intervals(title: str, rows: Sequence[Estimate], axis: str, *, signed: bool = False) -> Markup:
    """A dot and a bar for each estimate. Stressed ones are filled."""
    names = [label(row.name, row.flags, 23) for row in rows]
    # In rows of one line, of which a further line takes a part.
    edges = [0, *accumulate(1 + _LEADING * (len(lines) - 1) for lines in names)]
    middles = [(top + bottom) / 2 for top, bottom in pairwise(edges)]
    placed = list(zip(middles, rows, strict=True))
    papers = [(row.published, y) for y, row in placed if row.published is not None]
    longest = max(len(line) if line.isascii() else 23 for lines in names for line in lines)
    with canvas(390, 58 + 19 * edges[-1], (20, 46, 38, 16 + round(6.6 * longest))) as axes:
        for stressed, colour, face in ((True, "c1", "c1"), (False, "muted", "bg")):
            chosen = [(y, row) for y, row in placed if row.is_stressed == stressed]
            ys, ink = [y for y, _ in chosen], COLOURS[colour]
            axes.hlines(ys, [r.low for _, r in chosen], [r.high for _, r in chosen], ink, lw=1.6)
            axes.plot([r.value for _, r in chosen], ys, "o", color=ink, mfc=COLOURS[face], mew=1.4)
        if papers:
            dots = axes.plot(*zip(*papers, strict=True), "D", color=COLOURS["c2"], ms=4.5)
            _legend(axes, dots, ["as published"])
        if signed:
            axes.axvline(0, color=COLOURS["fg"], lw=0.8)
        edge = axes.get_yaxis_transform()
        for lines, (y, row) in zip(names, placed, strict=True):
            weight = "bold" if row.is_stressed and not signed else "normal"
            value = format(row.value, "+.3f" if signed else ".3f").replace("-", "\N{MINUS SIGN}")
            for number, line in enumerate(lines):
                height = y + 0.2 + _LEADING * (number - (len(lines) - 1) / 2)
                axes.text(-0.03, height, line, transform=edge, ha="right", weight=weight)
            axes.text(1.02, y + 0.2, value, transform=edge, weight=weight)
        axes.set_ylim(edges[-1] + 0.1, -0.1)
        rule(axes, "x", axis)
        return inline(axes, title)


def scores(title: str, rows: Sequence[Row], flags: str) -> Markup:
    """A histogram with a bar for each gold label in each bin."""
    by_gold = grouped(rows, "gold")
    golds = [gold for gold in _GOLDS if gold in by_gold]
    step = (rows[0]["score_high"] - rows[0]["score_low"]) * 0.88 / len(golds)
    with _small() as axes:
        shapes = []
        for place, gold in enumerate(golds):
            colour, hatch = _GOLDS[gold]
            xs, ys = [], []
            for row in by_gold[gold]:
                left = row["score_low"] + place * step
                xs += [left, left, left + step, left + step]
                ys += [0, row["n"], row["n"], 0]
            shapes += axes.fill(xs, ys, fc=COLOURS[colour], hatch=hatch, lw=0)
        axes.set_ylim(bottom=0)
        rule(axes, "x", f"Score {flags}".strip())
        counts = MaxNLocator(4, integer=True).tick_values(*axes.get_ylim())
        rule(axes, "y", "Pairs", list(counts))
        _legend(axes, shapes, [(gold or "unlabelled").replace("_", " ") for gold in golds])
        return inline(axes, title)


def coverage(title: str, rows: Sequence[Row], flags: Mapping[str, str]) -> Markup:
    """A line for each system: its accuracy as it answers more of the pairs, the surest first."""
    by_system = grouped(rows, "system")
    names = ["\n".join(label(name, flags[name], 34)) for name in by_system]
    is_long = max(map(len, names)) > 16
    with _small(sum(name.count("\n") + 1 for name in names) if is_long else 2) as axes:
        lines = []
        for place, points in enumerate(by_system.values()):
            colour, marker = _SERIES[place]
            lines += axes.plot(
                [row["answered"] for row in points],
                [row["accuracy"] for row in points],
                color=COLOURS[colour],
                marker=marker,
                markevery=(place, MOST_SERIES) if len(points) > MOST_SERIES else 1,
                ms=4.5,
                lw=1.2 if place else 2.2,
                zorder=9 - place,
            )
        _shares(axes, "Share answered, surest first", 0, min(row["accuracy"] for row in rows))
        _legend(axes, lines, names, 1 if is_long else 2)
        return inline(axes, title)


def calibration(title: str, rows: Sequence[Row], flags: str) -> Markup:
    """Accuracy against confidence; a dot's area shows how many pairs it stands for."""
    most = max(row["n"] for row in rows)
    xs, ys = [row["confidence"] for row in rows], [row["accuracy"] for row in rows]
    with _small() as axes:
        ideal = axes.plot([0, 1], [0, 1], "--", color=COLOURS["muted"], lw=1)
        axes.plot(xs, ys, color=COLOURS["c1"], lw=1)
        sizes = [10 + 130 * row["n"] / most for row in rows]
        axes.scatter(xs, ys, sizes, color=COLOURS["c1"], zorder=3, clip_on=False)
        _shares(axes, f"Confidence {flags}".strip(), min(xs), min(xs + ys))
        _legend(axes, ideal, ["right as often as it is sure"])
        return inline(axes, title)


def _small(legend_lines: int = 2) -> AbstractContextManager[Axes]:
    top = 10 + 13 * legend_lines
    return canvas(300, 200 + top, (top, 10, 38, 46))


def _shares(axes: Axes, name: str, least_x: float, least_y: float) -> None:
    """Axes that end at 1, and start at 0 unless their lower part would be empty."""
    xs, ys = (next(t for t in _TICKS if t[0] <= max(low - 0.02, 0)) for low in (least_x, least_y))
    axes.set(xlim=(xs[0], 1.02), ylim=(ys[0], 1.03))
    rule(axes, "x", name, xs)
    rule(axes, "y", "Accuracy", ys)


def _legend(axes: Axes, handles: Sequence[Any], names: Sequence[str], columns: int = 2) -> None:
    # Matplotlib may leave out a name that starts with an underscore, so they are set afterwards.
    legend = axes.legend(
        handles, ["name"] * len(names), loc=(0, 1.01), ncols=columns, borderpad=0, handlelength=1.6
    )
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)
