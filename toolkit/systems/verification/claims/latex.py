"""Reads the LaTeX that chat models put round numbers and short formulas."""

import re

from toolkit.systems.verification.claims.placed import Placed

_FORMULA = re.compile(
    r"\$\$.{1,2000}?\$\$|\\\(.{1,2000}?\\\)|\\\[(?![\w^,-]+\\\]).{1,2000}?\\\]"
    r"|\$(?:\\.|[^$\\\n]){1,200}\$(?!\d)",
    re.DOTALL,
)
_DELIMITER = re.compile(r"\A(?:\$\$?|\\[(\[])|(?:\\[)\]]|(?<!\\)\$\$|\$)\Z")
_NO_FORMULA = re.compile(r"[^\W\d_]{2}|\*\*|^\s|[\s(/*-]$")
_MARKUP = re.compile(r"\^\{?\\circ\}?|\\[a-zA-Z]+|\\.|\}\{|[{}~&]", re.DOTALL)
_THIN_SPACE_IN_NUMBER = re.compile(r"(?<=\d)\\,(?=\d{3})|\\!")
_LAYOUT = re.compile(r"text\w*|math\w+|[dt]?frac|boxed|left|right|displaystyle|operatorname|mbox")
_SIGNS = {
    **{r"\times": "\u00d7", r"\cdot": "\u00d7", r"\div": "÷", r"\pm": "±", r"\approx": "≈"},
    **{r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", r"\neq": "≠", r"\sim": "~"},
    **{r"\mu": "μ", r"\euro": "€", r"\pounds": "£", r"\degree": "°", r"\quad": " "},
    **{r"\%": "%", r"\$": "$", r"\&": "&", r"\#": "#", "}{": "/", "{": "", "}": ""},
}


def formula_end(text: str, start: int, end: int) -> int | None:
    """Where the formula ends that starts here. Two prices are no formula."""
    found = _FORMULA.match(text, start, end)
    if found and found[0][0] == "$" != found[0][1]:
        inside = found[0][1:-1]
        if "\\" not in inside and _NO_FORMULA.search(inside):
            return None
    return found.end() if found else None


def plain(formula: Placed) -> Placed:
    """A formula as it is read aloud or typed without LaTeX."""
    return formula.sub(_DELIMITER, "").sub(_THIN_SPACE_IN_NUMBER, "").sub(_MARKUP, _read).strip()


def _read(markup: re.Match[str]) -> str:
    name = markup[0][1:]
    if markup[0] in _SIGNS:
        return _SIGNS[markup[0]]
    if "circ" in name:
        return "°"
    if _LAYOUT.fullmatch(name):
        return ""
    return name if name.isalpha() else " "
