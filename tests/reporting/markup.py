"""Reads a report's pages as a browser without JavaScript would."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

_VOID = ("meta", "link", "br")


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, dict(attrs))
        if tag in _VOID:
            self.tree.data(" ")
            self.tree.end(tag)

    def handle_endtag(self, tag):
        assert self.tree.end(tag).tag == tag

    def handle_data(self, data):
        self.tree.data(data)


def read_site(index):
    """Each page but the explorer, by name."""
    pages = {}
    for path in sorted(index.parent.glob("*.html")):
        if path.name != "pairs.html":
            page = _Page()
            page.feed(path.read_text(encoding="utf-8"))
            pages[path.name] = page.tree.close()
    return pages


def text(element):
    return " ".join("".join(element.itertext()).split())


def cells(table):
    return [[text(cell) for cell in row] for row in table.iter("tr")]


def tables(page, kind):
    return page.findall(f".//table[@class='figures {kind}']")


def cards(page):
    return {text(card.find("header/a")).split(" ", 1)[1]: card for card in page.iter("article")}
