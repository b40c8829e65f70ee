"""The systems that need no English, on the German RTE-3 development set."""

from collections.abc import Iterator

from benchmarks.results import needs
from benchmarks.results.tables import accuracy, paragraph, table
from toolkit import Workspace

TITLE = "German RTE-3"
_FILE = "rte3-de/RTE3-DE-dev-set.xml"
_SYSTEMS = ("dep", "dep-partial", "bow", "tfidf", "always-true")


def section(workspace: Workspace) -> Iterator[str]:
    file = needs.public_file(_FILE)
    german = Workspace(workspace.path.with_name("german.duckdb"))
    rows = german.build_db(file, parser="de_core_news_sm", systems=_SYSTEMS)
    yield paragraph(
        f"The {rows[0]['n']} pairs of DFKI's translation of the development set, with `--parser "
        "de_core_news_sm`, no synonyms and the English thresholds. Needs "
        f"`{_FILE}` under `TOOLKIT_TEST_DATA`."
    )
    yield table(
        [
            {
                "system": f"`{row['system']}`",
                "accuracy": accuracy(row),
                "CWS": row["cws"],
                "precision": row["precision"],
                "recall": row["recall"],
            }
            for row in rows
        ]
    )
