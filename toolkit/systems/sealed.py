"""Keeps paid verdicts whose sentences were removed, so that only those sentences can open them.

A sealed verdict goes by a hash of its pair. A rationale may quote the pair, so it is masked with a
stream that is drawn from the pair and a salt.
"""

import hashlib
import json
import secrets
from collections.abc import Sequence

import pyarrow as pa

from toolkit.db.gateway import Database
from toolkit.result import Row

_SALT = 16  # bytes
_OPENED = ("author", "text_id", "hypothesis_id", "text", "hypothesis", "hub_commit")


def seal(db: Database, verdicts: Sequence[Row]) -> None:
    """Keep rows of `verdicts`, each with its `text` and `hypothesis`. The caller deletes them."""
    rows = []
    for row in verdicts:
        salt = secrets.token_bytes(_SALT)
        content = json.dumps({name: row[name] for name in row if name not in _OPENED}).encode()
        rows.append(
            {name: row[name] for name in ("author", "hub_commit")}
            | {"pair_hash": _hash(row), "content": (salt + _masked(content, row, salt)).hex()}
        )
    db.append("sealed_verdicts", pa.Table.from_pylist(rows))


def opened(db: Database, author: str, pairs: Sequence[Row]) -> list[Row]:
    """Those of the pairs that have a sealed verdict, each with it."""
    if not db.value("select count(*) from _store.sealed_verdicts where author = ?", author):
        return []
    wanted = {_hash(pair): pair for pair in pairs}
    found = db.execute(
        "select pair_hash, content, hub_commit from _store.sealed_verdicts "
        "where author = ? and pair_hash in (select unnest(?::varchar[]))",
        *(author, list(wanted)),
    )
    return [
        wanted[key]
        | json.loads(_masked(data[_SALT:], wanted[key], data[:_SALT]))
        | {"hub_commit": commit}
        for key, content, commit in found
        for data in [bytes.fromhex(content)]
    ]


def drop(db: Database, author: str, pairs: Sequence[Row]) -> None:
    """Delete the sealed verdicts on some pairs, once they are stored openly again."""
    db.execute(
        "delete from _store.sealed_verdicts "
        "where author = ? and pair_hash in (select unnest(?::varchar[]))",
        *(author, [*map(_hash, pairs)]),
    )


def _sentences(pair: Row) -> bytes:
    return json.dumps([pair["text"], pair["hypothesis"]]).encode()


def _hash(pair: Row) -> str:
    return hashlib.sha256(_sentences(pair)).hexdigest()


def _masked(content: bytes, pair: Row, salt: bytes) -> bytes:
    stream = hashlib.shake_256(salt + _sentences(pair)).digest(len(content))
    return bytes(a ^ b for a, b in zip(content, stream, strict=True))
