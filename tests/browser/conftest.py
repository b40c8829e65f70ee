"""A real headless Chromium, on pages from disk."""

import os
import shutil

import pytest

from tests.browser.pages import LABELS_ONLY, MARKUP, SURE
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


@pytest.fixture(scope="session")
def varied(sample, tmp_path_factory):
    """`sample`, the unlabelled `bare`, and `mixed`: all four labels, under three imported runs."""
    folder = tmp_path_factory.mktemp("varied")
    workspace = Workspace(shutil.copyfile(sample.path, folder / "varied.duckdb"))
    bare = [(*pair[:4], None) for pair in SAMPLE[:5]]
    workspace.build_db(write_rte(folder / "bare.xml", bare), systems=["dep", "graph"])
    golds = ["entailment", "neutral", "contradiction", "not_entailment"] * 3 + [None] * 2
    rows = [
        {"id": str(n), "text": f"Ann sold {n} vans.", "hypothesis": "Ann sold vans.", "label": gold}
        for n, gold in enumerate(golds)
    ]
    workspace.build_db(rows, name="mixed", systems="dep")
    chances = [
        {"entailment": (1 - p) / 2, "neutral": p, "contradiction": (1 - p) / 2}
        for p in (1 - (20 - n) * 1e-9 for n in range(len(rows) - 1))
    ]
    chances.append({"entailment": 0.4, "neutral": 0.4, "contradiction": 0.2})
    workspace.import_run(chances, "mixed", as_name=SURE)
    workspace.import_run([gold or "neutral" for gold in golds], "mixed", as_name=LABELS_ONLY)
    workspace.import_run(["entailment"] * 5 + ["contradiction"] * 9, "mixed", as_name="third")
    return workspace


@pytest.fixture(scope="session")
def mixed_report(varied):
    """The folder of the report on `mixed`, with no system named."""
    return varied.report(varied.path.with_name("mixed"), datasets="mixed").parent
