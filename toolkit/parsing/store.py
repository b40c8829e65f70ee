"""Stores texts, and parses those that a parser has not seen."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import pyarrow as pa

from toolkit import progress
from toolkit.db.gateway import Database
from toolkit.parsing import workers
from toolkit.parsing.parsers import Parser

_COMMIT_SECONDS = 2.0  # the most parsing that a kill loses


def register(db: Database, parser: Parser) -> int:
    """A parser's id in this database."""
    known = db.execute(
        "select parser_id, source from _store.parsers where signature = ?", parser.signature
    )
    if not known:
        parser_id = db.next_id("parsers", "parser_id")
        row = (
            parser_id,
            parser.signature,
            parser.source,
            parser.scheme,
            parser.has_vectors,
            parser.language,
        )
        db.execute("insert into _store.parsers values (?, ?, ?, ?, ?, ?)", *row)
        return parser_id
    parser_id, source = known[0]
    if source != parser.source:
        db.execute(
            "update _store.parsers set source = ? where parser_id = ?", parser.source, parser_id
        )
    return int(parser_id)


def parse(db: Database, parser: Parser, texts: pa.ChunkedArray, jobs: int | None = None) -> int:
    """See that each text is stored and has a parse; return how many had to be parsed."""
    parser_id = register(db, parser)
    pending = _unparsed(db, parser_id, texts)
    if not len(pending):
        return 0
    with (
        progress.stage("Parsing", len(pending), "texts") as advance,
        closing(workers.parse_all(parser, pending, jobs)) as batches,
    ):
        waiting, committed = [], time.monotonic()
        try:
            for batch in batches:
                waiting.append(batch)
                advance(len(batch["text_id"].unique()))
                if time.monotonic() - committed > _COMMIT_SECONDS:
                    ready, waiting = waiting, []  # first, so that nothing is stored twice
                    _commit(db, parser_id, ready)
                    committed = time.monotonic()
        finally:  # finished batches outlast Ctrl-C and the death of a worker
            if waiting:
                _commit(db, parser_id, waiting)
    return len(pending)


def add_texts(db: Database, texts: Sequence[str]) -> dict[str, int]:
    """See that each text is stored, with no parse; return their ids."""
    with _stored(db, pa.chunked_array([texts], pa.string())):
        return dict(
            db.execute("select text, text_id from _store.texts semi join wanted using (text)")
        )


def _unparsed(db: Database, parser_id: int, texts: pa.ChunkedArray) -> pa.Table:
    """Store the new texts, and return the (text_id, text) of those without a parse."""
    with _stored(db, texts):
        return db.table(_UNPARSED, parser_id)


@contextmanager
def _stored(db: Database, texts: pa.ChunkedArray) -> Iterator[None]:
    """Store the new texts, and let statements read them all as `wanted`."""
    distinct = texts.unique()
    with db.lend("wanted", pa.table({"text": distinct, "place": pa.arange(0, len(distinct))})):
        db.execute(_STORE_NEW_TEXTS, db.next_id("texts", "text_id") - 1)
        yield


_STORE_NEW_TEXTS = """
    insert into _store.texts
    select ? + row_number() over (order by place), text
    from wanted anti join _store.texts using (text) order by place
"""
_UNPARSED = """
    select t.text_id, t.text from _store.texts as t semi join wanted using (text)
    anti join _store.parses as p on t.text_id = p.text_id and p.parser_id = ? order by t.text_id
"""


def _commit(db: Database, parser_id: int, batches: list[pa.Table]) -> None:
    import pyarrow.compute as pc

    tokens = pa.concat_tables(batches)
    text_ids = tokens["text_id"].unique()
    with db.transaction():
        first = db.next_id("parses", "parse_id")
        parse_ids = pa.arange(first, first + len(text_ids))
        parser_ids = pa.repeat(parser_id, len(text_ids))
        db.append(
            "parses",
            pa.table({"parse_id": parse_ids, "parser_id": parser_ids, "text_id": text_ids}),
        )
        owners = parse_ids.take(pc.index_in(tokens["text_id"], text_ids))
        db.append("tokens", tokens.drop_columns("text_id").append_column("parse_id", owners))
