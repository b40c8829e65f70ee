"""Parses an answer as CommonMark, and finds where each token's text stands in it."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from toolkit.systems.verification.claims import latex
from toolkit.systems.verification.claims.placed import Placed, joined, original

_Rule = Callable[[StateInline, bool], bool]

_THINK = r"(?:think|thinking|thought|reasoning|scratchpad)>"
# A chat template may have supplied the opening tag, and a token limit may cut off the closing one.
_REASONING = re.compile(
    rf"(?:^[ \t]*|(?<=[.!?>] ))<{_THINK}.*?</{_THINK}|\A\s*<{_THINK}.*"
    rf"|\A(?:(?!<{_THINK}).)*?(?<!`)</{_THINK}",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"[\0\ufeff\u200b\u2060\xad]")
_NUMBERED = re.compile(r"^[ \t]*(\d{1,9})(?=\.(?:\s|\Z))", re.MULTILINE)
_TAG_NAME = re.compile(r"</?([\w-]+)")
_NEVER_CLOSED = {"br", "hr", "img", "wbr", "li", "p"}
_BREAK = re.compile(r"\n[ \t]*")


def tokens(answer: str | Placed) -> list[Token]:
    """markdown-it's tokens for what a reader sees of an answer, each ready for `placed`.

    A reasoning block is left out, and a formula is a `text` token without its LaTeX. An
    `html_inline` token is a tag or comment of the answer's: never copy it into a page.
    """
    source = original(answer) if isinstance(answer, str) else answer
    source = _with_number_escaped(_visible(source).sub(_REASONING, ""))
    found = _parser().parse(source.text, {"source": source})
    closed = set(re.findall(r"</([\w-]+)", source.text.lower())) | _NEVER_CLOSED
    for token in found:
        if token.type == "inline":
            _place_children(token, closed)
    return found


def reasoning(answer: str) -> list[str]:
    """The reasoning blocks that `tokens` leaves out."""
    return _REASONING.findall(_visible(original(answer)).text)


def placed(token: Token) -> Placed:
    """The characters of a token, each with its offsets in the answer as it was given.

    For `text`, `code_inline`, `fence` and `code_block` they are the token's `content`. For any
    other child of an `inline` token they are its markup.
    """
    found: Placed = token.meta["placed"]
    return found


def _visible(source: Placed) -> Placed:
    return source.sub(_INVISIBLE, "").sub(_LINE_END, "\n")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    # Without `html_block`, the text between tags is parsed like any other.
    parser.disable(["html_block", "footnote_ref", "text_join"])
    parser.core.ruler.after("block", "places", _place_blocks)
    parser.block.ruler.at("reference", _reference)
    parser.block.ruler.at("blockquote", _quote, {"alt": ["paragraph", "blockquote", "list"]})
    parser.inline.ruler.before("escape", "formula", _measured(_formula))
    for name in ("link", "image", "autolink"):
        parser.inline.ruler.at(name, _measured(getattr(rules_inline, name)))
    return parser


def _with_number_escaped(source: Placed) -> Placed:
    """The answer "42." is no list."""
    numbers = list(_NUMBERED.finditer(source.text))
    if len(numbers) != 1:
        return source
    end = numbers[0].end()
    is_item = numbers[0][1] == "1" and source.text[end + 1 :].strip()
    return source if is_item else joined([source[:end], "\\", source[end:]])


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A link's definition is hidden, so "[Price]: $40" must not pass for one."""
    has_address = re.search(r"\]: *<?(?:\w+://|www\.|[#/.]|\S+\.[a-z]{2,4}\b)", _line(state, start))
    return bool(has_address) and rules_block.reference(state, start, end, silent)


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The sign in ">50%" is a bound."""
    is_bound = re.match(r">[=$€£\d]", _line(state, start))
    return not is_bound and rules_block.blockquote(state, start, end, silent)


def _formula(state: StateInline, silent: bool) -> bool:
    end = latex.formula_end(state.src, state.pos, state.posMax)
    if end is None:
        return False
    if not silent:
        state.push("formula", "", 0)
    state.pos = end
    return True


def _measured(rule: _Rule) -> _Rule:
    """A rule that notes in its last token how far it read, which the token does not show."""

    def measuring(state: StateInline, silent: bool) -> bool:
        matched = rule(state, silent)
        if matched and not silent:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return measuring


def _place_blocks(state: StateCore) -> None:
    source: Placed = state.env["source"]
    lines = [source[slice(*each.span())] for each in re.finditer(r"(?m)^.*$", source.text)]
    row: list[Token] = []
    for before, token in zip([None, *state.tokens], state.tokens, strict=False):
        if before and before.type in ("th_open", "td_open"):
            row.append(token)
        elif token.type == "tr_close" and row[0].map:
            _place_cells(row, lines[row[0].map[0]])
            row = []
        elif token.map and token.type in ("inline", "fence", "code_block"):
            own = lines[token.map[0] + (token.type == "fence") : token.map[1] + 1]
            pairs = zip(token.content.split("\n"), own, strict=False)
            token.meta["placed"] = joined((_within(*each) for each in pairs), "\n")
            token.content = placed(token).text


def _within(content: str, line: Placed) -> Placed:
    """Only markers and indentation come before a line's content. Its tabs may have been widened."""
    bare = content.lstrip()
    start = line.text.rfind(bare)
    return joined([content.removesuffix(bare), line[start : start + len(bare)]])


def _place_cells(cells: list[Token], line: Placed) -> None:
    """The last cell takes any surplus ones, which the parser would drop unseen."""
    end = 0
    for cell in cells:
        written = cell.content.replace("|", "\\|")
        start = line.text.index(written, end)
        end = start + len(written)
        part = line[start:].strip("| \t") if cell is cells[-1] else line[start:end]
        cell.meta["placed"] = part.sub(re.compile(r"\\(?=\|)"), "")
        cell.content = placed(cell).text
    cells[0].meta["is_row"] = "|" in line.text


def _place_children(inline: Token, closed_tags: set[str]) -> None:
    content, done = placed(inline), 0
    children = inline.children or []
    for before, token in zip([None, *children], children, strict=False):
        start, done = _range(token, before, content.text, done)
        own = content[start:done]
        if token.type == "formula":
            token.meta["extent"] = own.bounds()
            token.type, own = "text", latex.plain(own)
        elif token.type == "text_special":
            token.type, own = "text", own.rewritten(token.content)
        elif token.type == "code_inline":
            own = own[len(token.markup) : -len(token.markup)].sub(re.compile("\n"), " ")
        elif token.type == "html_inline" and (name := _TAG_NAME.match(token.content)):
            # Any other is a placeholder such as <your name>, or a summariser's <n>.
            token.type = token.type if name[1].lower() in closed_tags else "text"
        token.meta["placed"] = own
        if token.type in ("text", "code_inline"):
            token.content = own.text


def _range(token: Token, before: Token | None, content: str, done: int) -> tuple[int, int]:
    """Where a token stands, given that the one before it ends at `done`."""
    if "end" in token.meta:
        return done, token.meta["end"]
    if token.type == "link_open":
        return done, done + 1
    if before and before.type == "link_open" and before.info == "auto":
        return done, content.index(">", done)
    if token.type in ("softbreak", "hardbreak"):
        return done, next(_BREAK.finditer(content, done)).end()
    if token.type == "code_inline":
        closing = re.compile(rf"(?<!`){token.markup}(?!`)")
        return done, next(closing.finditer(content, done + len(token.markup))).end()
    return done, done + len(
        token.content if token.type == "text" else token.markup or token.content
    )
