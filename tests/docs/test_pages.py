"""The examples in the README and the docs work as they are written."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.docs.examples import examples
from tests.docs.harness import follow
from tests.test_docs import PAGES, read

# A page that needs more than a folder, such as a server, is followed by its own test_PAGE.py.
PLAIN = [
    page
    for page in PAGES
    if examples(read(page)) and not Path(__file__).with_stem(f"test_{page.stem}").exists()
]
NEURAL = [page for page in PLAIN if any("neural" in each.marks for each in examples(read(page)))]


@pytest.mark.parametrize("page", PLAIN, ids=lambda page: page.name)
def test_the_examples_work(page, tmp_path):
    follow(page, tmp_path)


@pytest.mark.parametrize("page", NEURAL, ids=lambda page: page.name)
def test_the_neural_examples_work(page, tmp_path):
    pytest.importorskip("torch")
    follow(page, tmp_path, neural=True)


def test_no_command_escapes_by_being_indented():
    """The indented blocks of commands.md are synopses, whose placeholders cannot run."""
    indented = [
        f"{page.name}: {token.content}"
        for page in PAGES
        for token in MarkdownIt().parse(read(page))
        if token.type == "code_block" and re.search(r"^toolkit ", token.content, re.M)
        if page.name != "commands.md" or "[--" not in token.content
    ]
    assert indented == []
