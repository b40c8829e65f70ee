"""An answer's Markdown as HTML, with its claims and marks where their offsets put them.

Every tag is written here. All that comes from the answer is escaped, its own HTML too.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from markdown_it.token import Token

from toolkit.result import Row
from toolkit.systems.verification.claims import markdown
from toolkit.systems.verification.claims.placed import Placed, original

# The page has the first two levels of headings.
_TAGS = {"h1": "h3", "h2": "h3", "h3": "h4", "h4": "h4", "h5": "h4", "h6": "h4"}
_EMPTY = {"hr": "<hr>", "softbreak": "<br>\n", "hardbreak": "<br>\n"}


class _Piece(NamedTuple):
    """Characters of one part of the answer, or of none, that are all marked or all unmarked."""

    text: str
    part: int | None
    is_marked: bool


def render(answer: str, claims: Sequence[Row], passed_over: Sequence[Row]) -> str:
    """A claim's pieces have its place in `claims` as `data-claim`, and its label as their class."""
    parts = [*claims, *passed_over]
    owners: list[int | None] = [None] * len(answer)
    marked = [False] * len(answer)
    for number, part in reversed(list(enumerate(parts))):
        start, end = part["start_offset"], part["end_offset"]
        owners[start:end] = [number] * (end - start)
        for span in part.get("spans", ()):
            start, end = span["start_offset"], span["end_offset"]
            marked[start:end] = [True] * (end - start)

    def pieces(text: Placed) -> Iterator[_Piece]:
        def owner(each: tuple[str, tuple[int, int] | None]) -> tuple[int | None, bool]:
            at = each[1]
            return (owners[at[0]], any(marked[at[0] : at[1]])) if at else (None, False)

        for (part, is_marked), run in groupby(zip(text.text, text.places, strict=True), owner):
            yield _Piece("".join(character for character, _ in run), part, is_marked)

    def cut(items: Sequence[str | Placed]) -> list[str | _Piece]:
        return [x for each in items for x in ([each] if isinstance(each, str) else pieces(each))]

    items = cut([*_reasoning(answer), *_items(markdown.tokens(answer))])
    if not {*range(len(claims))} <= {x.part for x in items if isinstance(x, _Piece)}:
        items = cut(["<pre>", original(answer), "</pre>"])  # no claim may go unseen
    return "".join(_written(items, claims, passed_over))


def _reasoning(answer: str) -> Iterator[str]:
    for block in markdown.reasoning(answer):
        yield '<details class="passed_over"><summary>Reasoning, which is not checked</summary>'
        yield f"<pre>{escape(block)}</pre></details>"


def _items(tokens: Sequence[Token]) -> Iterator[str | Placed]:
    """Tags, and the text between them."""
    for token in tokens:
        if token.type == "inline":
            yield from _items(token.children or [])
        elif token.type in _EMPTY:
            yield _EMPTY[token.type]
        elif token.type in ("fence", "code_block"):
            yield from ("<pre>", markdown.placed(token), "</pre>")
        elif token.type in ("code_inline", "html_inline", "image"):
            yield from ("<code>", markdown.placed(token), "</code>")
        elif not token.nesting:
            yield markdown.placed(token)
        elif not token.hidden:
            yield _tag(token)


def _tag(token: Token) -> str:
    if token.type == "link_open":  # a click is for the claim, and a model may have made it up
        return f'<span class="link" title="{escape(str(token.attrs["href"]))}">'
    if token.type == "footnote_reference_open":
        return f'<div class="note"><sup>{escape(token.meta["label"])}</sup>'
    if token.type == "ordered_list_open":
        return f'<ol start="{int(token.attrs.get("start", 1))}">'
    if token.tag == "table":
        return '<div class="scroll"><table>' if token.nesting > 0 else "</table></div>"
    name = "span" if token.tag == "a" else _TAGS.get(token.tag, token.tag or "div")
    return f"<{name}>" if token.nesting > 0 else f"</{name}>"


def _written(
    items: Sequence[str | _Piece], claims: Sequence[Row], passed_over: Sequence[Row]
) -> Iterator[str]:
    """Markup may cut a claim into pieces. The first takes the focus, and the last has the sign."""
    places = [(x.part, n) for n, x in enumerate(items) if isinstance(x, _Piece)]
    first, last = dict(reversed(places)), dict(places)
    for place, item in enumerate(items):
        if isinstance(item, str):
            yield item
            continue
        text = f"<mark>{escape(item.text)}</mark>" if item.is_marked else escape(item.text)
        if item.part is None:
            yield text
        elif item.part >= len(claims):
            is_code = passed_over[item.part - len(claims)]["is_code"]
            why = "Code is not checked" if is_code else "Passed over: it asserts nothing"
            yield f'<span class="passed_over" title="{why}">{text}</span>'
        else:
            label = claims[item.part]["label"] or "no_verdict"
            classes = escape(label) + " last" * (place == last[item.part])
            focus = ' tabindex="0" role="button"' * (place == first[item.part])
            yield f'<span class="{classes}" data-claim="{item.part}"{focus}>{text}</span>'
