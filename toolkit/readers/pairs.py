"""A dataset as it is read: every row becomes a pair, or a rejected row with its reason."""

import hashlib
import json
import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from toolkit import fingerprints
from toolkit.readers import columns, formats
from toolkit.readers.labels import Labels
from toolkit.readers.records import (
    LONGEST_HYPOTHESIS,
    LONGEST_TEXT,
    Reading,
    Record,
    Table,
    Unreadable,
    cell_text,
    counted,
    whole_number_text,
)

_CONTENT = ("pair_id", "task", "text", "hypothesis", "gold", "meta")
_PAIRS = pa.schema([("position", pa.int32())] + [(name, pa.string()) for name in _CONTENT])
_REJECTED = pa.schema([("line", pa.int32()), ("reason", pa.string()), ("content", pa.string())])
_LONGEST = {"text": LONGEST_TEXT, "hypothesis": LONGEST_HYPOTHESIS}
_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=str)
_BATCH_ROWS = 4096
_QUOTED_PROBLEMS = 5


@dataclass(frozen=True)
class Pairs:
    """Checked pairs in the order of their source, with a line on what was understood."""

    name: str
    origin: str
    rows: pa.Table
    rejected: pa.Table
    data_hash: str
    summary: str


def read(name: str, source: object, reading: Reading, origin: str | None = None) -> Pairs:
    """Read a path, or data in memory, to its end."""
    roles = columns.for_pairs(reading)
    with formats.open_table(source, reading, roles.is_header) as table:
        rows, rejected = _Sorter(table, roles, reading).sort()
    summary = _summary(table, roles, rows, rejected)
    return Pairs(name, origin or formats.title(source), rows, rejected, data_hash(rows), summary)


def data_hash(rows: pa.Table) -> str:
    """A fingerprint of pairs in their order. They are numbered anew: `position` counts bad rows."""
    numbered = rows.select(_CONTENT).add_column(0, "number", pa.arange(1, len(rows) + 1))
    digest = hashlib.sha256()
    for batch in numbered.to_batches():
        for row in zip(*batch.to_pydict().values(), strict=True):
            digest.update(json.dumps(row).encode())
    return digest.hexdigest()[: fingerprints.LENGTH]


def _summary(table: Table, roles: columns.Columns, pairs: pa.Table, rejected: pa.Table) -> str:
    golds = Counter(gold or "unlabelled" for gold in pairs["gold"].to_pylist())
    counts = ", ".join(f"{count:,} {gold}" for gold, count in golds.most_common())
    parts = [
        table.format,
        ", ".join(f"{role}={roles.found.get(role, '(none)')}" for role in roles.known),
        f"{counted(len(pairs), 'pair')}: {counts}",
    ]
    if len(rejected):
        parts.append(f"{counted(len(rejected), 'bad row')} set aside in the view rejected_rows")
    return "; ".join(parts)


class _Sorter:
    """Sorts a table's records into pairs and bad rows."""

    def __init__(self, table: Table, roles: columns.Columns, reading: Reading) -> None:
        self._table, self._roles, self._reading = table, roles, reading
        self._labels: Labels | None = None
        self._ids: dict[str, int] = {}
        self._names: list[str] = []
        self._rejected: list[tuple[int, str, str]] = []
        self._bad_count = 0

    def sort(self) -> tuple[pa.Table, pa.Table]:
        """The pairs and the rejected rows, unless the source is refused whole."""
        rows, batches = self._good_rows(), [_PAIRS.empty_table()]
        while batch := list(islice(rows, _BATCH_ROWS)):
            batches.append(_arrow(batch, _PAIRS))
        pairs = pa.concat_tables(batches)
        if self._names:
            self._roles.require_found(self._names)
        if self._bad_count and not (self._reading.skip_bad and len(pairs)):
            raise self._refusal(len(pairs))
        if not len(pairs):
            raise Unreadable("holds no pairs. Check that it is the right file, and has a header.")
        return self._with_meanings(pairs), _arrow(self._rejected, _REJECTED)

    def _good_rows(self) -> Iterator[tuple[object, ...]]:
        for position, record in enumerate(self._table.records, 1):
            try:
                yield self._pair(position, record)
            except ValueError as problem:
                self._bad_count += 1
                if self._reading.skip_bad or self._bad_count <= _QUOTED_PROBLEMS:
                    self._rejected.append((record.line, str(problem), _content(record)))

    def _with_meanings(self, pairs: pa.Table) -> pa.Table:
        """Put labels for spellings, whose meaning is known only at the end of the source."""
        meanings = self._labels.meanings() if self._labels else {}
        spellings = pa.array(list(meanings), pa.string())
        labels = pa.array(list(meanings.values()), pa.string())
        golds = labels.take(pc.index_in(pairs["gold"], spellings))
        return pairs.set_column(_PAIRS.get_field_index("gold"), "gold", golds)

    def _pair(self, position: int, record: Record) -> tuple[object, ...]:
        """A row of `_PAIRS`. Raises ValueError with the reason why there can be none."""
        if record.problem:
            raise ValueError(record.problem)
        self._names = self._names or list(record.fields)
        fields = self._roles.with_paths(record.fields)
        layout = self._roles.of(fields)
        values = {role: fields[name] for role, name in layout.items()}
        text = sentence("text", values.get("text"))
        hypothesis = sentence("hypothesis", values.get("hypothesis"))
        gold = None
        if "label" in layout:
            names = self._reading.labels or self._table.class_names.get(layout["label"])
            self._labels = self._labels or Labels(names, self._reading.label_map)
            gold = self._labels.spelling(values["label"])
        pair_id = _composed(whole_number_text(values.get("id"))) or str(position)
        task = _composed(cell_text(values.get("task"))) or None
        meta = _meta(record.fields, layout)
        if not _is_unicode(f"{pair_id}{task}{meta}"):
            raise ValueError("it holds half of a surrogate pair, which is no character")
        if pair_id in self._ids:
            raise ValueError(
                f"the id {pair_id[:40]!r} is that of {self._table.unit} {self._ids[pair_id]} too "
                f"(--id-column {columns.NO_COLUMN} numbers the rows instead)"
            )
        self._ids[pair_id] = record.line
        return position, pair_id, task, text, hypothesis, gold, meta

    def _refusal(self, good: int) -> Unreadable:
        bad, quoted = self._bad_count, self._rejected[:_QUOTED_PROBLEMS]
        lines = [f"has {counted(bad, 'bad row')} among {bad + good:,}, so none was loaded:"]
        lines += [f"  {self._table.unit} {number}: {reason}" for number, reason, _ in quoted]
        if bad > len(quoted):
            lines.append(f"  and {bad - len(quoted):,} more")
        lines.append("Mend them, or give --skip-bad to load the rest." if good else "Mend them.")
        return Unreadable("\n".join(lines))


def sentence(side: str, value: object) -> str:
    """A text or hypothesis as it is stored. Raises ValueError if it cannot be one."""
    if isinstance(value, (list, tuple, dict, bytes)):
        raise ValueError(f"the {side} is a {type(value).__name__}, not text")
    text = _composed(cell_text(value))
    if not text:
        raise ValueError(f"the {side} is empty")
    if not _is_unicode(text):
        raise ValueError(f"the {side} is not valid Unicode")
    if len(text) > _LONGEST[side]:
        raise ValueError(
            f"the {side} has {len(text):,} characters; the limit is {_LONGEST[side]:,}"
        )
    return text


def _is_unicode(text: str) -> bool:
    """False for a lone surrogate, which is what Python makes of a byte that it cannot decode."""
    try:
        text.encode()
    except UnicodeError:
        return False
    return True


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _meta(fields: Mapping[str, object], layout: Mapping[str, str]) -> str:
    """The fields that have no role. A genre that serves as the task is a genre still."""
    used = {name for role, name in layout.items() if role != "task" or name.lower() == "task"}
    return _json(
        {
            name: _composed(value.strip()) if isinstance(value, str) else value
            for name, value in fields.items()
            if name not in used and cell_text(value)
        }
    )


def _content(record: Record) -> str:
    content = record.raw.rstrip("\r\n") or _json(record.fields)
    return content.encode(errors="backslashreplace").decode()


def _json(fields: Mapping[str, object]) -> str:
    return _ENCODER.encode(_plain(fields)) if fields else "{}"


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        return _plain(value.tolist())
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _arrow(rows: Sequence[tuple[object, ...]], schema: pa.Schema) -> pa.Table:
    if not rows:
        return schema.empty_table()
    return pa.table([list(column) for column in zip(*rows, strict=True)], schema=schema)
