"""The report on RTE-1 under every default system, and its pages on 100,000 generated pairs."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.generated import multiply
from benchmarks.measure import Measurement, python
from toolkit import Workspace

_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)
_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def run(folder: Path) -> Iterator[Measurement]:
    yield from rte1(folder)
    yield from generated(folder)


def rte1(folder: Path) -> Iterator[Measurement]:
    """The whole command, in a new process."""
    workspace, site = Workspace(folder / "rte1.duckdb"), folder / "rte1"
    systems = {row["system"] for row in workspace.build_db()}
    cost = python("-m", "toolkit", "report", "--db", workspace.path, "--out", site)
    detail = f"RTE-1, {len(systems)} systems"
    yield Measurement("time", cost.seconds, " s", detail)
    size = sum(path.stat().st_size for path in site.iterdir())
    yield Measurement("size", size / 1e6, " MB", detail)


def generated(folder: Path) -> Iterator[Measurement]:
    """For each page, the time until its scripts have run and Chromium has painted it."""
    chromium = shutil.which("chromium")
    if chromium is None:
        raise RuntimeError("This benchmark needs `chromium` on the PATH.")
    workspace = Workspace(folder / "generated.duckdb")
    workspace.build_db("rte1_test", systems=("dep", "graph"))
    multiply(workspace.path, 125)
    pairs = workspace.sql("select count(*) as n from pairs")[0]["n"]
    started = time.perf_counter()
    site = workspace.report(folder / "generated").resolve().parent
    detail = f"{pairs:,} generated pairs, written in {time.perf_counter() - started:.0f} s"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        for path in sorted(site.glob("*.html")):
            page = browser.new_page()
            started = time.perf_counter()
            page.goto(path.as_uri())
            if path.name == "pairs.html":
                page.wait_for_selector("#pairs tbody tr")
            page.evaluate(_PAINTED)
            yield Measurement(f"open {path.name}", time.perf_counter() - started, " s", detail)
            page.close()
