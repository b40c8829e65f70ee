"""HTML as a reader sees it, in light Markdown."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from toolkit.readers.records import Unreadable

_BLOCK_TAGS = (
    "address article aside blockquote body button caption center dd details dialog div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol "
    "option p pre section summary table td th tr ul"
)
_BLOCKS = frozenset(_BLOCK_TAGS.split())
# Text that is struck out is seen to be withdrawn.
_UNSEEN = (
    "head, title, script, style, template, noscript, noframes, iframe, object, canvas, audio, "
    "video, svg desc, datalist, dialog:not([open]), [hidden], del, s, strike"
)
_PAGE = re.compile(r"\s*(?:<[?!][^<>]*>\s*)*?<(?:!doctype\s+html|html|head|body)\b", re.I)
# Without those that a prompt or XML may use for itself, such as <summary>.
_END_TAG = re.compile(
    r"</(?:p|div|h[1-6]|[uo]l|li|t[dhr]|table|pre|a|b|em|i|span|strong|script|style)>", re.I
)
_CODE = re.compile(r"```|`<")
_HIDING = re.compile(r"(?<![\w-])(display|visibility)\s*:\s*([\w-]+)\s*(!)?", re.I)
_WIDEST_SPAN = 100


class Seen(NamedTuple):
    text: str
    title: str | None = None


def is_page(text: str) -> bool:
    """Whether a text opens as a whole page does."""
    return bool(_PAGE.match(text))


@lru_cache(maxsize=256)
def seen(text: str) -> Seen:
    """A text that may be HTML. Markdown that quotes tags as code is not."""
    if is_page(text):
        return page(text)
    if _CODE.search(text):
        return Seen(text)
    if _END_TAG.search(text):
        return page(text, keeps_lines=True)
    commented, end, rest = text.rpartition("-->")
    return Seen(re.sub(r"(?s)<!--.*?-->", "", commented + end) + rest)


def page(html: str, keeps_lines: bool = False) -> Seen:
    """HTML's text. With `keeps_lines`, the lines outside all elements stay, as in Markdown."""
    tree = LexborHTMLParser(html)
    title = tree.css_first("head title")
    hidden = _hidden_by_style(tree) | {node.mem_id for node in tree.css(_UNSEEN)}
    try:
        blocks = list(_Page(hidden).blocks(tree.body, keeps_lines)) if tree.body else []
    except RecursionError:
        raise Unreadable("has HTML that is nested too deeply. Save it as text.") from None
    return Seen("\n\n".join(blocks), (title and _one_line(title.text())) or None)


def table(rows: Sequence[Sequence[str]]) -> str:
    """A pipe table. A row with one text in all, above the header, is a title."""
    rows = [row for row in rows if any(row)]
    top = next((n for n, row in enumerate(rows) if len({*row} - {""}) > 1), len(rows))
    titles = [max(row) for row in rows[:top]]
    return "\n\n".join([*titles, _piped(rows[top:])] if rows[top:] else titles)


def _piped(rows: Sequence[Sequence[str]]) -> str:
    width = max(map(len, rows))
    cells = [[_one_line(cell).replace("|", r"\|") for cell in row] for row in rows]
    cells.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in cells)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _hidden_by_style(tree: LexborHTMLParser) -> set[int]:
    """The elements that the page's own styles hide. The most specific rule wins."""
    rules = [
        (tree.css("[style]"), (1, 0, 0), None),
        *(rule for sheet in tree.css("style:not([media=print])") for rule in _rules(tree, sheet)),
    ]
    settings = [
        ((bool(important), weight), node.mem_id, name.lower(), value.lower())
        for nodes, weight, body in rules
        for node in nodes
        for name, value, important in _HIDING.findall(body or node.attributes.get("style") or "")
    ]
    last = {(node, name): value for _, node, name, value in sorted(settings, key=lambda s: s[0])}
    return {node for (node, _), value in last.items() if value in ("none", "hidden")}


def _rules(
    tree: LexborHTMLParser, sheet: LexborNode
) -> Iterator[tuple[list[LexborNode], tuple[int, int, int], str | None]]:
    """The rules on what is shown that hold under any condition, with their specificity."""
    depth, selectors = 0, ""
    css = re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", sheet.text())
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", css):
        if brace == "{":
            depth, selectors = depth + 1, "" if depth else text.rpartition(";")[2]
            continue
        depth = max(depth - 1, 0)
        for each in selectors.split(",") if _HIDING.search(text) and "::" not in selectors else ():
            try:
                yield tree.css(each), (0, each.count("#"), each.count(".") + each.count("[")), text
            except SelectolaxError:  # a browser too passes over a selector that it cannot read
                continue
        selectors = ""


class _Page:
    def __init__(self, hidden: set[int]) -> None:
        self._hidden = hidden

    def blocks(self, parent: LexborNode, keeps_lines: bool = False) -> Iterator[str]:
        """The paragraphs, headings, lists and tables in an element."""
        run: list[str] = []
        for part in [*self._parts(parent, keeps_lines), None]:
            if isinstance(part, str):
                run.append(part)
                continue
            if text := "\n".join(map(_one_line, "".join(run).strip().split("\n"))):
                yield text
            run = []
            if part is not None:
                yield from filter(None, self._block(part))

    def _children(self, parent: LexborNode) -> list[LexborNode]:
        return [node for node in parent.iter(include_text=True) if node.mem_id not in self._hidden]

    def _parts(self, parent: LexborNode, keeps_lines: bool) -> Iterator[str | LexborNode]:
        for node in self._children(parent):
            if node.is_text_node:
                text = node.text_content or ""
                yield text if keeps_lines else re.sub(r"\s+", " ", text)
            elif node.tag in _BLOCKS:
                yield node
            elif node.tag == "br":
                yield "\n"
            elif node.is_element_node:
                if node.tag == "sup" and node.text()[:1].isdigit():
                    yield "^"  # or 30 with a footnote would be 301
                yield from self._parts(node, keeps_lines and parent.tag != "body")

    def _block(self, node: LexborNode) -> list[str]:
        tag = node.tag or ""
        if tag == "table" and not node.css_first("td table, td h1, td h2, td h3"):
            return self._table(node)  # and any other only lays the page out
        if tag in ("ul", "ol"):
            return ["\n".join(self._items(node))]
        blocks = list(self.blocks(node, keeps_lines=tag == "pre"))
        if blocks and re.fullmatch("h[1-6]", tag):
            return [f"{'#' * int(tag[1])} {_one_line(' '.join(blocks))}"]
        return blocks

    def _items(self, parent: LexborNode) -> Iterator[str]:
        number = _number(parent, "start")
        for part in self._parts(parent, keeps_lines=False):
            text = part.strip() if isinstance(part, str) else "\n".join(self._block(part))
            if text:
                mark = f"{number}. " if parent.tag == "ol" else "- "
                yield mark + text.replace("\n", "\n" + " " * len(mark))
                number += 1

    def _table(self, node: LexborNode) -> list[str]:
        groups = self._children(node)
        captions = [text for g in groups if g.tag == "caption" for text in self.blocks(g)]
        rows = [row for group in groups for row in self._children(group) if row.tag == "tr"]
        grid: list[dict[int, str]] = [{} for _ in rows]
        for y, row in enumerate(rows):
            x = 0
            for cell in (each for each in self._children(row) if each.tag in ("td", "th")):
                while x in grid[y]:
                    x += 1
                across = range(x, x + min(_number(cell, "colspan"), _WIDEST_SPAN))
                texts = dict.fromkeys(across, "\n\n".join(self.blocks(cell)))
                for below in grid[y : y + min(_number(cell, "rowspan"), _WIDEST_SPAN)]:
                    below.update(texts)
        cells = [[row.get(x, "") for x in range(max(row) + 1)] for row in grid if row]
        if cells and all(row.css_first("th") and row.css_first("td") for row in rows[:2]):
            return [*captions, _piped([[], *cells] if cells[0][0] else cells)]  # headed at the left
        return [*captions, table(cells)]


def _number(node: LexborNode, attribute: str) -> int:
    given = node.attributes.get(attribute) or ""
    return int(given) if re.fullmatch("[1-9][0-9]{0,5}", given) else 1
