"""Writes the results page from a new database."""

import argparse
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.results import (
    ablation,
    containment,
    evidence,
    evidence_ablation,
    full_overlap,
    german,
    graph,
    hans,
    hybrid,
    needs,
    parsers,
    sick,
    signatures,
    structure,
    verify,
    weights,
)
from toolkit import Workspace

SECTIONS = (
    *(evidence, hybrid, verify, evidence_ablation, structure, hans, sick, parsers, german),
    *(containment, full_overlap, graph, weights, ablation, signatures),
)

_OPENING = """# Results

`make results` writes this page from a new database; edit `benchmarks/results/`, not the page.
Test sets are run only to publish these figures: choose rules and settings on development sets.
Brackets hold 95% intervals. [metrics.md](metrics.md) defines the measures and the two ways to
rank ties."""


def main() -> None:
    """Run the sections on one workspace, so that no text is parsed twice."""
    known = {module.__name__.rpartition(".")[2]: module for module in SECTIONS}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.results", description=__doc__)
    parser.add_argument("page", type=Path, help="the Markdown file to write")
    parser.add_argument(
        "names", nargs="*", metavar="SECTION", help=f"write only these: {', '.join(known)}"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps models' verdicts for next time"
    )
    arguments = parser.parse_args()
    if strangers := [name for name in arguments.names if name not in known]:
        parser.error(f"There is no section {strangers[0]!r}. Choose from: {', '.join(known)}.")
    with TemporaryDirectory() as folder:
        workspace = Workspace((arguments.keep or Path(folder)) / "results.duckdb")
        for name in arguments.names or known:
            try:
                body = "\n\n".join(known[name].section(workspace))
            except needs.MissingError as missing:
                print(f"The section {name} keeps its text: it needs {missing}.", file=sys.stderr)
            else:
                _write(arguments.page, known[name].TITLE, body)


def _write(page: Path, title: str, body: str) -> None:
    bodies = {**_bodies(page), title: body}
    blocks = [f"## {m.TITLE}\n\n{bodies[m.TITLE]}" for m in SECTIONS if m.TITLE in bodies]
    page.write_text("\n\n".join([_OPENING, *blocks]) + "\n", encoding="utf-8")


def _bodies(page: Path) -> dict[str, str]:
    """The sections that the page already has, by title."""
    text = page.read_text(encoding="utf-8") if page.exists() else ""
    parts = re.split(r"^## (.+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], map(str.strip, parts[2::2]), strict=True))


if __name__ == "__main__":
    main()
