"""Tables and their notes as Markdown and LaTeX. A user's text stays text in both."""

import re
from collections.abc import Sequence

_MARKDOWN = re.compile(r"[\\`*|<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # or they are options of the line break before
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
}
_FIGURES = re.compile(r"[+-]?\d\.\d+((-| to )[+-]?\d\.\d+)?( \*)?")


def markdown(lines: Sequence[Sequence[str]], numeric: Sequence[bool]) -> list[str]:
    """A table whose first line is its header."""
    rows = [[as_markdown(cell) for cell in line] for line in lines]
    rows.insert(1, ["---:" if right else "---" for right in numeric])
    return [f"| {' | '.join(row)} |" for row in rows]


def latex(lines: Sequence[Sequence[str]], numeric: Sequence[bool]) -> list[str]:
    """The same, for the package booktabs."""
    header, *body = (" & ".join(map(_as_latex, line)) + r" \\" for line in lines)
    opening = rf"\begin{{tabular}}{{{''.join('lr'[right] for right in numeric)}}}"
    return [opening, r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]


def latex_note(text: str) -> str:
    """A paragraph in small type."""
    return rf"\par{{\footnotesize {_as_latex(text)}\par}}"


def as_markdown(text: str) -> str:
    """Text that Markdown shows as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _as_latex(text: str) -> str:
    escaped = text.translate(str.maketrans(_LATEX))
    if _FIGURES.fullmatch(text):
        return re.sub(r"(?<!\S)-", "$-$", re.sub(r"(?<=\d)-", "--", escaped))
    return escaped
