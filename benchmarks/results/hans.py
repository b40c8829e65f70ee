"""Pairs on which only structure decides: generated constructions, and the public sample of HANS."""

from collections.abc import Iterator

from benchmarks import constructions
from benchmarks.results import needs
from benchmarks.results.tables import accuracy, paragraph, table
from toolkit import Workspace

TITLE = "Constructions, and a sample of HANS"
_FILE = "hans/small_heuristics_evaluation_set.txt"
_PER_TEMPLATE = 20
_SYSTEMS = ["evidence", "dep"]


def section(workspace: Workspace) -> Iterator[str]:
    rows = [*workspace.build_db(needs.public_file(_FILE), name="hans", systems=_SYSTEMS)]
    for name, words in (
        ("development_words", constructions.DEVELOPMENT),
        ("held_out_words", constructions.HELD_OUT),
    ):
        pairs = constructions.generate(_PER_TEMPLATE, words)
        rows += workspace.build_db(pairs, name=name, systems=_SYSTEMS)
    yield paragraph(
        "The shipped weights, which are trained on none of these. The target, 0.85, is for the "
        "whole of HANS, which has not been run. The sample has one pair from each subcase, and was "
        "at hand while the rules were written. `benchmarks/constructions.py` generates the same "
        "kinds of construction. The rules were developed on its templates and development words, "
        "so the held-out words test the parser and the word lists, not new constructions. Needs "
        f"`{_FILE}` under `TOOLKIT_TEST_DATA`."
    )
    yield table(
        [
            {
                "set": f"`{row['dataset']}`",
                "system": f"`{row['system']}`",
                "pairs": row["n"],
                "accuracy": accuracy(row),
            }
            for row in rows
        ]
    )
