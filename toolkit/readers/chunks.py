"""A source's value as documents: a text, a retriever's chunk, a record, or a list of them."""

import ast
import dataclasses
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from toolkit.readers import markup
from toolkit.readers.formats import memory
from toolkit.readers.records import cell_text, simplified, whole_number_text

# In simplified form, the likeliest first.
_TEXT = "pagecontent text content contents body passages passage document chunk chunktext snippet"
_ID = "id chunkid nodeid docid documentid uid"
_FILE = "source filename filepath file path url uri link"
_METADATA = "metadata meta"
# What a retriever adds. With any field that is not named here, a dict is a record.
_KEEPING = "page pagenumber chunkindex fileid embedding sparseembedding vector blob mimetype"
_OF_CHUNKS = frozenset(f"{_ID} {_FILE} {_METADATA} {_KEEPING} title".split())
_RELEVANCE = re.compile(r"score$|^(?:distance|similarity|relevance)$")
_STRUCTURE = re.compile(r"""\s*(?:\[\s*(?:[\[({"']|\]\s*$)|\{\s*["'}])""")
# A quoted string or the end of a dict, and the space where NumPy leaves out a comma.
_QUOTED = re.compile(r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|\})(,?\s+(?=['"{]))?""")


@dataclasses.dataclass(frozen=True)
class Document:
    """A part of a source, as a reader sees it: plain text, light Markdown, or a record's JSON."""

    name: str
    text: str
    title: str | None = None


def documents(source: object) -> Iterator[Document]:
    """The documents of a whole source. Raises ValueError if a part is no text or record."""
    for number, part in enumerate(parts(source), 1):
        if found := document(part, f"source {number}"):
            yield found


def parts(source: Any) -> list[object]:
    """A source's chunks and records in their order, with the empty ones."""
    source = in_cell(source)
    if any(hasattr(source, name) for name in ("itertuples", "to_batches", "to_arrow")):
        return [record.fields for record in memory.read(source).records]
    if isinstance(source, Mapping) and len(source) == 1:
        ((name, inner),) = source.items()
        if _is_list(inner) and simplified(str(name)).removesuffix("s") in _TEXT.split():
            return parts(inner)
    if not _is_list(source):
        return [source]
    found: list[object] = []
    for each in source:
        if not _is_list(each):
            found.append(each)
        elif len(items := list(each)) == 2 and _is_scored(*items):
            found.append(items[0])
        elif isinstance(each, tuple) or any(isinstance(item, int | float) for item in items):
            found.append(items)  # a row of a query's result
        else:
            found += parts(items)
    return found


def document(part: object, name: str) -> Document | None:
    """A chunk or a record, called `name` unless it has a name of its own; None if it is empty."""
    part = in_cell(_fields(part))
    if isinstance(part, Mapping):
        return _of_dict(part, name) if part else None
    if isinstance(part, list | tuple):
        return Document(name, _json(part)) if part else None
    if not isinstance(part := _plain_scalar(part), str | int | float | None):
        raise ValueError(f"the source has a {type(part).__name__}, which is no text or record")
    text, title = markup.seen(cell_text(part))
    return Document(name, text, title) if text.strip() else None


def in_cell(cell: object) -> Any:
    """A list or dict as JSON, Python or NumPy prints it; or else the cell itself."""
    if isinstance(cell, str) and _STRUCTURE.match(cell):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        with suppress(ValueError, SyntaxError, RecursionError, TypeError, MemoryError):
            return ast.literal_eval(_QUOTED.sub(lambda m: m[1] + "," * bool(m[2]), cell.strip()))
    return cell


def _of_dict(part: Mapping[object, object], name: str) -> Document | None:
    fields = _simplified(part)
    key = next(
        (k for k in _TEXT.split() if k in fields and isinstance(fields[k], str | None)), None
    )
    if key is None:
        return Document(name, _json(part))
    about = _simplified(fields.get("metadata") or fields.get("meta"))
    about |= {k: value for k, value in fields.items() if value is not None}
    name, title = _label(about, _ID) or _label(about, _FILE) or name, _label(about, "title")
    if not all(k == key or _is_keeping(k, value) for k, value in fields.items()):
        return Document(name, _json(part), title)
    found = document(fields[key], name)
    return found and Document(name, found.text, title or found.title)


def _is_list(value: object) -> bool:
    is_one = isinstance(value, str | bytes | Mapping) or isinstance(_fields(value), Mapping)
    return not is_one and isinstance(value, Iterable)


def _is_scored(chunk: object, score: object) -> bool:
    return isinstance(_fields(chunk), Mapping) and isinstance(_plain_scalar(score), float)


def _is_keeping(name: str, value: object) -> bool:
    if _RELEVANCE.search(name):  # any other number may be a rating or a length
        return value is None or (
            isinstance(score := _plain_scalar(value), float) and abs(score) <= 1
        )
    if name == "type":
        return isinstance(value, str) and simplified(value) in _TEXT.split()
    return name in _OF_CHUNKS and (
        name not in _METADATA.split() or isinstance(value, Mapping | None)
    )


def _fields(part: Any) -> object:
    """An object of a retriever or a database as a dict."""
    if isinstance(part, str | Mapping | list | None):
        return part
    is_chunk = hasattr(part, "metadata") or hasattr(part, "meta")
    if dataclasses.is_dataclass(part) and not is_chunk:
        return {each.name: getattr(part, each.name) for each in dataclasses.fields(part)}
    if hasattr(part, "_asdict"):
        return part._asdict()
    for text in ("page_content", "text", "content"):
        if isinstance(getattr(part, text, None), str):
            names = (text, "id", "node_id", "doc_id", "title", "source", "url", "metadata", "meta")
            return {name: getattr(part, name) for name in names if hasattr(part, name)}
    if hasattr(part, "model_dump"):
        return part.model_dump()
    return dict(part) if hasattr(part, "keys") and not hasattr(part, "dtype") else part


def _simplified(fields: object) -> dict[str, object]:
    return {simplified(str(k)): v for k, v in fields.items()} if isinstance(fields, Mapping) else {}


def _label(fields: Mapping[str, object], names: str) -> str | None:
    given = (fields.get(name) for name in names.split())
    return next(
        filter(None, (whole_number_text(v) for v in given if not isinstance(v, Mapping | list))),
        None,
    )


def _plain_scalar(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _json(record: object) -> str:
    return json.dumps(_plain(record), ensure_ascii=False, default=str)


def _plain(value: object) -> object:
    value = _fields(_plain_scalar(value))
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, str) and "<" in value:
        return markup.seen(value).text
    return None if isinstance(value, float) and not math.isfinite(value) else value
