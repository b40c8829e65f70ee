"""Turns a matplotlib figure into SVG that sits in a page and takes the page's colours."""

import io
import re
import textwrap
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import nan
from typing import Literal
from xml.etree import ElementTree

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, Transform

from toolkit import fingerprints

# Matplotlib draws in these stand-ins, and each is then replaced by its property in style.css.
_PROPERTIES = ("bg", "fg", "muted", "line", *(f"c{n}" for n in range(1, 9)))
COLOURS = {name: f"#0000{n:02x}" for n, name in enumerate(_PROPERTIES, 1)}
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "toolkit",
    "text.parse_math": False,
    "text.color": COLOURS["fg"],
    "font.size": 10,
    "axes.titley": 1,  # or it measures everything, to place a title that is not there
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.columnspacing": 1.2,
    "legend.labelspacing": 0.25,
    "hatch.color": COLOURS["bg"],
    "figure.frameon": False,
}


@contextmanager
def canvas(width: float, height: float, margins: tuple[int, int, int, int]) -> Iterator[Axes]:
    """Axes with margins at the top, right, bottom and left, all in points."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser sets the text, in fonts of its own.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        top, right, bottom, left = margins
        inner = ((width - left - right) / width, (height - top - bottom) / height)
        figure = Figure(figsize=(width / 72, height / 72))
        axes = figure.add_axes((left / width, bottom / height, *inner))
        axes.set_axis_off()
        yield axes


def rule(axes: Axes, along: Literal["x", "y"], name: str, ticks: Sequence[float] = ()) -> None:
    """Draw an axis as grid lines and their values. Matplotlib's own is slower."""
    low, high = axes.get_xlim() if along == "x" else axes.get_ylim()
    ticks = ticks or list(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high))
    ticks = [round(tick, 9) + 0 for tick in ticks if low <= tick <= high]
    place = axes.get_xaxis_transform() if along == "x" else axes.get_yaxis_transform()
    order = 1 if along == "x" else -1
    ends = [point[::order] for tick in ticks for point in ((tick, 0), (tick, 1), (nan, nan))]
    xs, ys = [x for x, _ in ends], [y for _, y in ends]
    axes.add_artist(Line2D(xs, ys, color=COLOURS["line"], lw=0.6, transform=place, zorder=0))
    write = partial(axes.text, color=COLOURS["muted"])
    for tick in ticks:
        text = f"{tick:,g}".replace("-", "\N{MINUS SIGN}")
        if along == "x":
            write(tick, 0, text, transform=_moved(place, 0, -15), ha="center")
        else:
            write(0, tick, text, transform=_moved(place, -6, -3), ha="right")
    if along == "x":
        write(0.5, 0, name, transform=_moved(axes.transAxes, 0, -31), ha="center")
    else:
        place = _moved(axes.transAxes, -36, 0)
        write(0, 0.5, name, transform=place, ha="center", rotation=90, rotation_mode="anchor")


def _moved(place: Transform, right: float, up: float) -> Transform:
    return place + Affine2D().translate(right, up)


def label(name: str, flags: str, width: int) -> list[str]:
    """A user's name for something, legal in XML, in lines of at most `width` characters."""
    name = "".join(each if each.isprintable() else " " for each in name)
    if any(unicodedata.east_asian_width(each) == "W" for each in name):
        width = width * 3 // 5
    return textwrap.wrap(f"{name} {flags}", width) or [""]


def inline(axes: Axes, title: str) -> Markup:
    """The figure as an element. Its ids derive from `title`, which no other on the page has."""
    stream = io.StringIO()
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(stream, format="svg")
    root = ElementTree.fromstring(stream.getvalue())
    prefix = f"c{fingerprints.of_values(title)[:8]}-"
    for element in list(root.iter()):
        element.tag = element.tag.rpartition("}")[2]
        element.tail = None
        if element.tag != "text":
            element.text = None
        given, element.attrib = element.attrib, {}
        for qualified, value in given.items():
            name = qualified.rpartition("}")[2]
            if (element.tag, name) != ("g", "id"):
                element.set(name, _adapted(name, value, prefix))
    for parent in list(root.iter()):
        parent[:] = [each for each in parent if each.tag not in ("metadata", "style")]
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": title}
    return Markup(ElementTree.tostring(root, encoding="unicode"))


def _adapted(name: str, value: str, prefix: str) -> str:
    if name == "id":
        return prefix + value
    if name == "href":
        return f"#{prefix}{value[1:]}"
    if name in ("d", "x", "y", "transform"):
        return re.sub(r"(\.\d\d)\d+", r"\1", " ".join(value.split()))
    for each, colour in COLOURS.items():
        value = value.replace(colour, f"var(--{each})")
    value = re.sub(r"font: (\S+px)[^;]*", r"font-size: \1", value)
    return re.sub(r"font-family:[^;]*;? ?", "", value).replace("url(#", f"url(#{prefix}")
