"""The text of an XML element that has markup inside it."""

_INLINE = {
    *("a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "hi", "i", "ins", "mark"),
    *("small", "span", "strike", "strong", "sub", "sup", "tt", "u", "wbr"),
}
_BLOCKS = {
    *("blockquote", "br", "dd", "div", "dt", "head", "headline", "hr", "item", "l", "lb", "li"),
    *("line", "ol", "p", "para", "paragraph", "s", "seg", "sent", "sentence", "td", "th", "title"),
    *("tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"),
}


class Text:
    """Collects characters. A line break or a block parts words, and emphasis does not."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._last_was_start: bool | None = None  # None once characters have followed the tag

    def add(self, characters: str) -> None:
        """Note some characters."""
        self._parts.append(characters)
        self._last_was_start = None

    def mark(self, tag: str, is_start: bool) -> None:
        """Note a tag. One that is not known parts words if it is empty, or touches a sibling."""
        if tag in _INLINE:
            return
        if tag in _BLOCKS or self._last_was_start == (not is_start):
            self._parts.append("\n")
        self._last_was_start = is_start

    def __str__(self) -> str:
        lines = map(str.strip, "".join(self._parts).split("\n"))
        return " ".join(filter(None, lines))
