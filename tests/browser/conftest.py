"""A real headless Chromium, on pages from disk."""

import os
import shutil

import pytest

from tests.browser.pages import MARKUP
from tests.pairs import SAMPLE, write_rte
from toolkit import Workspace

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    if path is None:
        note = "There is no chromium on PATH to test the report in"
        if os.environ.get("TOOLKIT_REQUIRE_BROWSER") == "1":
            pytest.fail(note)
        pytest.skip(note)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def window(browser):
    return browser.new_context(offline=True)


@pytest.fixture
def page(window):
    """A tab that fails its test on any console error, dialog or request beyond the disk."""
    tab, faults = window.new_page(), []
    tab.set_default_timeout(15_000)
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("console", lambda note: note.type == "error" and faults.append(note.text))
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    tab.on("requestfailed", lambda request: faults.append(request.url))
    tab.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    yield tab
    tab.close()
    assert faults == []


@pytest.fixture(scope="session")
def stored(sample, tmp_path_factory):
    """`sample`, and the three-way dataset `odd`, with markup in a pair, a task and a system."""
    folder = tmp_path_factory.mktemp("browser")
    workspace = Workspace(shutil.copyfile(sample.path, folder / "all.duckdb"))
    odd = [
        (MARKUP, MARKUP, f"The cat sat. {MARKUP}", f"{MARKUP} sat.", "neutral"),
        ("1", None, "The shop is open.", "The shop is not open.", "contradiction"),
        ("2", None, *SAMPLE[0][2:4], "entailment"),
    ]
    workspace.build_db(write_rte(folder / "odd.xml", odd), systems=["dep", "graph", "evidence"])
    workspace.import_run(["entailment", "neutral", "entailment"], "odd", as_name=MARKUP)
    return workspace


@pytest.fixture(scope="session")
def report(stored):
    """The folder of the whole report on `stored`."""
    return stored.report(stored.path.with_name("report")).parent
