"""Runs a recipe's steps on a few real sentences, and shows their working tables by pair."""

from contextlib import contextmanager

from toolkit import Workspace
from toolkit.building.derived.graphs import GRAPHS
from toolkit.building.refresh import refresh
from toolkit.db import connection, working
from toolkit.systems.evidence import findings

_GRAPH_STEPS = {"first_parse": 1, "last_parse": 10**6, "language": "en"}


class Tables:
    """The working tables of one batch. A pair or sentence goes by the name that its test gave it."""

    def __init__(self, batch):
        self.batch = batch

    def rows(self, step, columns, name, key="pair_key"):
        """Some columns of a step's rows on one pair, or with `key` on its text's parse, sorted."""
        found = self.batch.db.execute(
            "select pair_key, text_parse from _store.all_pairs where pair_id = ?", name
        )
        wanted = found[0][key != "pair_key"]
        rows = [row for row in self.all(step) if row[key] == wanted]
        return sorted((tuple(row[c] for c in columns.split()) for row in rows), key=repr)

    def all(self, step):
        table = step.rpartition("/")[2]
        if table not in self.batch.made:
            self.batch.make(step)
        return self.batch.db.table(f"from temp.{table}").to_pylist()


@contextmanager
def _built(folder, pairs):
    workspace = Workspace(folder / "steps.duckdb")
    rows = [{"id": name, "text": t, "hypothesis": h} for name, (t, h) in pairs.items()]
    workspace.build_db(rows, systems="always-true")
    with connection.writing(workspace.path) as db:
        refresh(db, findings.RECIPE)
        yield db


@contextmanager
def of_texts(folder, texts):
    """The tables from which graphs are made."""
    pairs = {name: (text, text) for name, text in texts.items()}
    with _built(folder, pairs) as db, working.batch(db, GRAPHS.recipe, _GRAPH_STEPS) as batch:
        yield Tables(batch)


@contextmanager
def of_pairs(folder, pairs):
    """The tables of matching, and of the features of `evidence`."""
    scope = {"first_pair": 1, "last_pair": len(pairs), "language": "en"}
    with _built(folder, pairs) as db, working.batch(db, findings.RECIPE, scope) as batch:
        findings.find(batch)
        yield Tables(batch)
