"""Puts rows straight into a database in memory, for tests of one SQL step."""

import pyarrow as pa

from toolkit.db.traits import Traits


def add(db, table, columns, rows):
    """Append tuples to a stored table."""
    if rows:
        db.append(
            table, pa.Table.from_pylist([dict(zip(columns.split(), r, strict=True)) for r in rows])
        )


def add_dataset(db, golds, classes=2):
    """The dataset `d`, in which pair n has the parses 2n (text) and 2n + 1 (hypothesis)."""
    keys = range(1, len(golds) + 1)
    add(db, "parsers", "parser_id signature", [(1, "by hand")])
    add(db, "datasets", "dataset_id name parser_id", [(1, "d", 1)])
    add(
        db,
        "pairs",
        "pair_key dataset_id position pair_id text_id hypothesis_id gold",
        [(n, 1, n, str(n), 2 * n, 2 * n + 1, golds[n - 1]) for n in keys],
    )
    ids = range(2, 2 * len(golds) + 2)
    add(db, "texts", "text_id text", [(i, f"text {i}") for i in ids])
    add(db, "parses", "parse_id parser_id text_id", [(i, 1, i) for i in ids])
    run = (1, "s", 1, "{}", "by hand", Traits(classes=classes).to_json())
    add(db, "runs", "run_id system dataset_id settings signature traits", [run])
