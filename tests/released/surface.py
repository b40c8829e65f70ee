"""What scripts can rely on, read as a user would: from `--help`, signatures and results."""

import contextlib
import dataclasses
import inspect
import io
import re

import toolkit
from toolkit import Explanation, Result, Workspace
from toolkit.cli import main


def commands(*words):
    """Each command's arguments in order, and what follows each of its flags."""
    page = io.StringIO()
    with contextlib.redirect_stdout(page), contextlib.suppress(SystemExit):
        main([*words, "--help"])
    entries = {
        heading: [entry.strip() for entry in re.split(r"\n(?=  \S)", body)]
        for heading, body in re.findall(r"^(\w+):\n((?:  .*\n)+)", page.getvalue(), re.M)
    }
    arguments, flags = [], {}
    for entry in entries.get("Arguments", []):
        arguments.append({"many": "..." in entry.split()[0], "required": "required]" in entry})
    for entry in entries["Options"]:
        names, value = re.match(r"((?:-[\w-]+(?:, | / )?)+)(?: (\S+))?", entry).groups()
        choices = re.findall(r"\w+", value) if value and "|" in value else []
        for name in re.findall(r"-[\w-]+", names):
            flags[name] = {
                "value": bool(value),
                "required": "required]" in entry,
                "choices": choices,
            }
    found = {" ".join(["toolkit", *words]): {"arguments": arguments, "flags": flags}}
    for entry in entries.get("Commands", []):
        found |= commands(*words, entry.split()[0])
    return found


def methods():
    """Each method's parameters in order, as [name, kind, default or None]."""
    return {
        name: [
            [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
            for p in list(inspect.signature(method).parameters.values())[1:]
        ]
        for name, method in inspect.getmembers(Workspace, callable)
        if name == "__init__" or not name.startswith("_")
    }


def names():
    """The package's exports, and the public attributes of what it returns."""
    fields = [each.name for each in dataclasses.fields(Explanation)]
    return {
        "toolkit": sorted(name for name in toolkit.__all__ if hasattr(toolkit, name)),
        "Workspace": [name for name in dir(Workspace("absent")) if name[0] != "_"],
        "Result": [name for name in dir(Result) if name[0] != "_"],
        # `drawing` is how a notebook gets its picture, and is in no documentation.
        "Explanation": sorted(
            {n for n in (*dir(Explanation), *fields) if n[0] != "_"} - {"drawing"}
        ),
    }


def views(folder):
    """Each public view's columns in order, as "name TYPE", in a database that is made anew.

    An upgraded one could still hold a view that today's code no longer installs.
    """
    workspace = Workspace(folder / "new.duckdb")
    workspace.build_db([{"text": "Owls hunt.", "hypothesis": "Owls eat."}], systems="dep", jobs=1)
    query = """
        select table_name, list(column_name || ' ' || data_type order by column_index) as columns
        from duckdb_columns()
        where schema_name = 'main' and not internal
        group by all
        order by all
    """
    return {row["table_name"]: row["columns"] for row in workspace.sql(query)}


def saved_queries(workspace, wanted=None):
    """The columns of each saved query."""
    return {
        row["name"]: workspace.sql(saved=row["name"]).columns
        for row in workspace.saved_queries()
        if wanted is None or row["name"] in wanted
    }


def evidence(workspace):
    """The keys of `to_dict()`, and of each list of evidence that has rows, by system."""
    # Pair 5 fails a check. The three-way `my-evidence` is scored on the other dataset only.
    query = """
        select system, dataset, pair_id from predictions
        where (dataset = 'town' and pair_id = '5') or (system = 'my-evidence' and pair_id = 'h2')
        order by all
    """
    found = {}
    for row in workspace.sql(query):
        explanation = workspace.explain(row["dataset"], row["pair_id"], row["system"])
        found[f"{row['system']} to_dict"] = list(explanation.to_dict())
        for name, rows in explanation.evidence.items():
            if rows:
                found[f"{row['system']} {name}"] = list(rows[0])
    return found


def results(workspace, folder):
    """The columns that each method gives. It changes the workspace, which has the recipe's data."""
    pair = {"text": "The otter chased the heron.", "hypothesis": "The dam leaks.", "label": "no"}
    w = workspace
    given = {
        "eval": w.eval("dep"),
        "eval by task": w.eval("dep", by="task"),
        "eval by slice": w.eval("dep", by="slice"),
        "compare": w.compare("dep", "graph", "town"),
        "compare pairs": w.compare("dep", "graph", "town", pairs=True),
        "calibration": w.calibration("mine"),
        "sweep": w.sweep("dep"),
        "slices": w.slices(),
        "discover_slices": w.discover_slices("dep"),
        "discover_slices versus": w.discover_slices("dep", versus="graph"),
        "saved_queries": w.saved_queries(),
        "search": w.search("Divers found tin.", system="dep"),
        "export": w.export(folder / "run.csv", "dep", "town"),
        "info": w.info(),
        "info views": w.info(views=True),
        "check": w.check(),
        "resources": w.resources(),
        "add_slice": w.add_slice("first", where="position = 1"),
        "train": w.train("bow", "town", as_name="my-bow"),
        "build_db": w.build_db([pair], name="one", systems="always-true", jobs=1),
        "score": w.score("always-false", "one"),
        "import_run": w.import_run(["entailment"], "one", as_name="guess"),
        "remove": w.remove(systems="guess"),
    }
    migration = [name for name in dir(w.migrate()) if name[0] != "_"]
    return {**{name: result.columns for name, result in given.items()}, "migrate": migration}
