"""The order in which the triplet rules run.

A tree in another label scheme is first converted to ClearNLP's, and `words.sql` then bypasses its
copulas. The `surface/` rules read words and give links. The `deep/` rules also read links, and so
run until they find no more.
"""

from toolkit.db.gateway import Database, sql_of, steps_in
from toolkit.parsing.layers import Layer

_MOST_ROUNDS = 12  # a list passes a link along one conjunct per round


def _derive(db: Database, scheme: str) -> None:
    if scheme != "clear":
        db.insert("trees", f"triplets/schemes/{scheme}")
    db.insert("words", "triplets/words")
    _add_links(db, "triplets/surface")
    for _ in range(_MOST_ROUNDS):
        if not _add_links(db, "triplets/deep"):
            break
    db.insert("terms", "triplets/terms")
    db.insert("triplets", "triplets/triplets")


def _add_links(db: Database, folder: str) -> int:
    found = " union all by name ".join(f"from ({sql_of(step)})" for step in steps_in(folder))
    return int(
        db.value(
            f"""insert into _store.links by name
            select parse_id, label, head, dependent, min(rule) as rule from ({found}) as found
            anti join _store.batch_links using (parse_id, label, head, dependent)
            where head != dependent group by all order by all"""
        )
    )


TRIPLETS = Layer("triplets", ("trees", "words", "links", "triplets"), _derive)
