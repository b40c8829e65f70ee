"""The docs keep up with the code."""

import re
import runpy
from pathlib import Path

import pytest
from typer.main import get_command

from toolkit import Workspace
from toolkit.cli import application

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def commands(command, name=""):
    yield name, command
    for word, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name} {word}".strip())


COMMANDS = dict(commands(get_command(application())))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_documented_with_each_of_its_options(name):
    sections = dict(re.findall(r"^##+ (.+)\n((?:(?!##).*\n)*)", read(DOCS / "commands.md"), re.M))
    heading = name or "Common options"
    assert heading in sections, f"docs/commands.md needs a section headed {heading}"
    flags = {flag for each in COMMANDS[name].params for flag in (*each.opts, *each.secondary_opts)}
    documented = set(re.findall(r"--[a-z-]+", sections[heading]))
    assert {flag for flag in flags if flag.startswith("--")} - documented == set()


def test_each_workspace_method_is_documented():
    page = read(DOCS / "python.md")
    assert [name for name in dir(Workspace) if name[0] != "_" and f"`{name}(" not in page] == []


@pytest.mark.slow
def test_the_schema_page_is_current():
    page = runpy.run_path(str(DOCS / "write_schema.py"))["page"]()
    assert read(DOCS / "schema.md") == page, "Run `make schema-docs`."


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in read(PAGES[0])] == []


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", re.sub(r"(?ms)^```.*?^```", "", read(page)), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def resolves(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_between_pages_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", read(page))
    assert [link for link in links if not resolves(page, link)] == []
