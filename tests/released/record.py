"""Fills a format's folder from its recipe, with the code of the release that wrote that format.

    PYTHONPATH=CHECKOUT_OF_THE_RELEASE python tests/released/record.py tests/released/format_N

It needs the extra `neural`. What it wrote for a release is never written again by later code.
"""

import contextlib
import hashlib
import json
import re
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

import duckdb
import dump

import toolkit

RELEASE = Path(toolkit.__file__).parent.parent
WORDNET_VIEWS = {"antonyms", "derivations", "hypernyms", "senses", "synonyms", "wordnet_relations"}


def record(folder, scratch):
    recipe = runpy.run_path(str(folder / "recipe.py"))
    workspace = toolkit.Workspace(scratch / "original.duckdb")
    with contextlib.chdir(folder / "inputs"):
        recipe["build"](workspace)
    for system in recipe["TRAINED"]:
        workspace.export_model(system, scratch / f"{system}.json")
        shutil.copy(scratch / f"{system}.json", folder)
    dump.write(workspace.path, folder, view_queries(), macros())

    views = [path.stem for path in RELEASE.glob("sql/views/*.sql")]
    relations = sorted({*views, *recipe["OWN_NAMES"]} - WORDNET_VIEWS)
    expected = {
        "migrations": {
            path.name: hashlib.sha256(path.read_bytes()).hexdigest()
            for path in sorted(RELEASE.glob("migrations/versions/*.py"))
        },
        "row_counts": restored_counts(workspace.path, folder, scratch, relations),
        "eval": table(workspace.eval()),
        "eval_by_slice": table(workspace.eval(["dep", "bert:large"], by="slice")),
        "slices": table(workspace.slices()),
        "search": table(workspace.search(recipe["CLAIMS"], top=2)),
    }
    save(folder / "expected.json", expected)


def view_queries():
    """Each view's query on one line, by its name."""
    return {
        f"{schema}.{path.stem}": one_line(path)
        for schema, folder in [("_views", "sql/views"), ("_store", "sql/views/store")]
        for path in (RELEASE / folder).glob("*.sql")
    }


def macros():
    return [f"{one_line(path)};" for path in sorted(RELEASE.glob("sql/macros/*.sql"))]


def one_line(path):
    return " ".join(re.sub("--.*", "", path.read_text("utf-8")).split())


def restored_counts(original, folder, scratch, relations):
    """Prove that the dump gives the original back, so that tests can take rows from it."""
    copy = dump.restore(folder, scratch / "restored.duckdb")
    with duckdb.connect(original) as old, duckdb.connect(copy) as new:
        objects, _ = dump.catalog(old)
        assert dump.catalog(old) == dump.catalog(new)
        tables = {name for kind, name, _, _ in objects if kind == "table"}
        for name in [*(tables - dump.LEFT_OUT - {"_store.state"}), *relations]:
            query = f"from {name} order by all"
            assert old.sql(query).fetchall() == new.sql(query).fetchall(), name
        return {name: len(old.sql(f"from {name}")) for name in relations}


def table(result):
    """The column names, then the rows."""
    return [result.columns, *([*row.values()] for row in result)]


def save(path, sections):
    """JSON with a line for each entry of a section."""

    def text(value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def section(entries):
        if isinstance(entries, list):
            return "[\n" + ",\n".join(map(text, entries)) + "\n]"
        return "{\n" + ",\n".join(f"{text(k)}: {text(v)}" for k, v in entries.items()) + "\n}"

    body = ",\n".join(f"{text(name)}: {section(each)}" for name, each in sections.items())
    path.write_text(f"{{\n{body}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(sys.argv[1]).resolve(), Path(scratch))
