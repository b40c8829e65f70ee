"""Writes the results page from a new database."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.results import containment, full_overlap, signatures
from toolkit import Workspace

SECTIONS = (containment, full_overlap, signatures)

_OPENING = """# Results

`make results` writes this page from a new database; edit `benchmarks/results/`, not the page.
Test sets are run only to publish these figures: choose rules and settings on development sets.
Brackets hold 95% intervals. [metrics.md](metrics.md) defines the measures and the two ways to
rank ties."""


def main() -> None:
    """Run every section on one workspace, so that no text is parsed twice."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.results", description=__doc__)
    parser.add_argument("page", type=Path, help="the Markdown file to write")
    page = parser.parse_args().page
    with TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder) / "results.duckdb")
        blocks = [block for module in SECTIONS for block in module.section(workspace)]
    page.write_text("\n\n".join([_OPENING, *blocks]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
