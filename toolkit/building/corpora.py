"""Adds plain documents to a database, for `search`."""

import logging
import unicodedata
from itertools import islice

import pyarrow as pa

from toolkit import progress
from toolkit.building import purging
from toolkit.building.derived.index import INDEX
from toolkit.building.derived.triplets import TRIPLETS
from toolkit.building.refresh import refresh
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.parsing import language, parsers, sentences, store
from toolkit.parsing.parsers import Parser
from toolkit.readers.documents import Documents
from toolkit.resources import pipelines

log = logging.getLogger(__name__)

_SENTENCES = pa.schema(
    [("document", pa.string()), ("text", pa.string())]
    + [(name, pa.int32()) for name in ("position", "start_offset", "end_offset")]
)
_STORE_SENTENCES = """
    insert into _store.sentences by name
    select ? as corpus, s.* exclude (text), t.text_id
    from split as s join _store.texts as t using (text)
"""


def load(
    db: Database, documents: Documents, parser: Parser | None, jobs: int | None, replace: bool
) -> str:
    """Split, parse and store a corpus, which appears only once it is whole. Return its language."""
    name = documents.name
    old = next((row for row in db.select("search/collections") if row["name"] == name), None)
    if name in {each.name for each in catalog.datasets(db)}:
        raise ToolkitError(f"A dataset is already named {name!r}. Give the corpus another --name.")
    if old and old["data_hash"] != documents.data_hash and not replace:
        raise ToolkitError(
            f"{documents.path} differs from the corpus that is already named {name!r}. "
            "Give --replace to put it in that one's place, or --name to keep both."
        )
    parser = parser or parsers.find(old["parser_source"] if old else pipelines.DEFAULT)
    if old and (old["data_hash"], old["parser"]) == (documents.data_hash, parser.signature):
        log.info("%s is up to date: nothing to parse.", name)
        return parser.language

    split = _split(documents, parser.language)
    if not len(split):
        raise ToolkitError(
            f"{documents.path} holds no sentence. Check that it is the right corpus."
        )
    language.warn_if_foreign(name, split["text"][:600].to_pylist(), parser.language)
    parsed = store.parse(db, parser, split["text"], jobs)
    refresh(db, TRIPLETS)
    with db.transaction(), db.lend("split", split):
        forget(db, name)
        row = (name, str(documents.path), documents.data_hash, store.register(db, parser))
        db.execute("insert into _store.corpora values (?, ?, ?, ?)", *row)
        db.execute(_STORE_SENTENCES, name)
        refresh(db, INDEX)
        if old and old["data_hash"] != documents.data_hash:
            purging.purge(db)
    log.info(
        "Stored the corpus %s: %s sentences of %s documents; parsed %s new texts.",
        *(name, f"{len(split):,}", f"{len(split['document'].unique()):,}", f"{parsed:,}"),
    )
    return parser.language


def names(db: Database) -> list[str]:
    """The stored corpora."""
    return [name for (name,) in db.execute("select corpus from _store.corpora order by corpus")]


def forget(db: Database, name: str) -> None:
    """Delete a corpus's sentences."""
    for table in ("corpora", "sentences"):
        db.execute(f"delete from _store.{table} where corpus = ?", name)


def _split(documents: Documents, code: str) -> pa.Table:
    rows = (
        (document, unicodedata.normalize("NFC", text[start:end]), position, start, end)
        for document, text in documents
        for position, (start, end) in enumerate(sentences.spans(text, code), 1)
    )
    tables = [_SENTENCES.empty_table()]
    with progress.stage("Splitting documents", None, "sentences") as advance:
        while batch := list(islice(rows, 8192)):
            tables.append(
                pa.table([list(column) for column in zip(*batch, strict=True)], schema=_SENTENCES)
            )
            advance(len(batch))
    return pa.concat_tables(tables)
