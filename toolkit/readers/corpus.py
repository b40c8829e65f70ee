"""A dataset as it is read: every row becomes a pair, or a rejected row with its reason."""

import hashlib
import json
import math
import unicodedata
from collections import Counter
from collections.abc import Mapping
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
    whole_number_text,
)

_PAIRS = pa.schema(
    [("position", pa.int32())]
    + [(name, pa.string()) for name in ("pair_id", "task", "text", "hypothesis", "gold", "meta")]
)
_REJECTED = pa.schema([("line", pa.int32()), ("reason", pa.string()), ("content", pa.string())])
_LONGEST = {"text": LONGEST_TEXT, "hypothesis": LONGEST_HYPOTHESIS}
_BATCH_ROWS = 4096
_QUOTED_PROBLEMS = 5


@dataclass(frozen=True)
class Corpus:
    """Checked pairs in the order of their source, with a line on what was understood."""

    name: str
    source: str
    pairs: pa.Table
    rejected: pa.Table
    data_hash: str
    summary: str


def read(name: str, source: object, reading: Reading, origin: str | None = None) -> Corpus:
    """Read a path, or data in memory, to its end."""
    roles = columns.for_pairs(reading)
    with formats.open_table(source, reading, roles.is_header) as table:
        sorter = _Sorter(table, roles, reading)
        pairs, rejected = sorter.sort()
    digest = hashlib.sha256()
    for batch in (*pairs.to_batches(), *rejected.to_batches()):
        for row in zip(*batch.to_pydict().values(), strict=True):
            digest.update(json.dumps(row).encode())
    counts = Counter(gold or "unlabelled" for gold in pairs["gold"].to_pylist())
    summary = "; ".join(
        [
            table.format,
            ", ".join(f"{role}={roles.found.get(role, '(none)')}" for role in roles.known),
            f"{len(pairs):,} pairs: "
            + ", ".join(f"{n:,} {gold}" for gold, n in counts.most_common()),
        ]
        + [f"{len(rejected):,} bad rows set aside in the view rejected_rows"] * bool(len(rejected))
    )
    data_hash = digest.hexdigest()[: fingerprints.LENGTH]
    return Corpus(name, origin or formats.title(source), pairs, rejected, data_hash, summary)


class _Sorter:
    """Sorts a table's records into pairs and bad rows."""

    def __init__(self, table: Table, roles: columns.Columns, reading: Reading) -> None:
        self._table, self._roles, self._reading = table, roles, reading
        self._labels: Labels | None = None
        self._ids: dict[str, int] = {}
        self._names: list[str] = []

    def sort(self) -> tuple[pa.Table, pa.Table]:
        pairs, rejected, bad_count = [], [], 0
        records = enumerate(self._table.records, 1)
        good: list[tuple[object, ...]] = []
        for position, record in records:
            self._names = self._names or list(record.fields)
            try:
                good.append(self._pair(position, record))
            except ValueError as problem:
                bad_count += 1
                if self._reading.skip_bad or bad_count <= _QUOTED_PROBLEMS:
                    rejected.append((record.line, str(problem), _content(record)))
            if len(good) == _BATCH_ROWS:
                pairs.append(_arrow(good, _PAIRS))
                good = []
        table = pa.concat_tables([*pairs, _arrow(good, _PAIRS)])
        if self._names:
            self._roles.require_found(self._names)
        if bad_count and not (self._reading.skip_bad and len(table)):
            raise self._refusal(rejected, bad_count, len(table))
        if not len(table):
            raise Unreadable("holds no pairs. Check that it is the right file, and has a header.")
        meanings = self._labels.meanings() if self._labels else {}
        spellings, labels = (
            pa.array(list(each), pa.string()) for each in (meanings, meanings.values())
        )
        golds = labels.take(pc.index_in(table["gold"], spellings))
        return table.set_column(_PAIRS.get_field_index("gold"), "gold", golds), _arrow(
            rejected, _REJECTED
        )

    def _pair(self, position: int, record: Record) -> tuple[object, ...]:
        """A row of `_PAIRS`. Raises ValueError with the reason why there can be none."""
        if record.problem:
            raise ValueError(record.problem)
        layout, rest = self._roles.of(record.fields), dict(record.fields)
        values = {role: record.fields[name] for role, name in layout.items()}
        for role, name in layout.items():
            if role != "task" or name.lower() == "task":
                rest.pop(name, None)
        text, hypothesis = (sentence(side, values.get(side)) for side in _LONGEST)
        gold = None
        if "label" in layout:
            names = self._reading.labels or self._table.class_names.get(layout["label"])
            self._labels = self._labels or Labels(names)
            gold = self._labels.spelling(values["label"])
        pair_id = whole_number_text(values.get("id")) or str(position)
        task = unicodedata.normalize("NFC", cell_text(values.get("task"))) or None
        meta = _json({k: v for k, v in rest.items() if v is not None and cell_text(v)})
        try:
            f"{pair_id}{task}{text}{hypothesis}{meta}".encode()
        except UnicodeError:
            raise ValueError("it holds half of a surrogate pair, which is no character") from None
        if pair_id in self._ids:
            raise ValueError(
                f"the id {pair_id[:40]!r} is that of {self._table.unit} {self._ids[pair_id]} too "
                f"(--id-column {columns.NO_COLUMN} numbers the rows instead)"
            )
        self._ids[pair_id] = record.line
        return position, pair_id, task, text, hypothesis, gold, meta

    def _refusal(self, rejected: list[tuple[int, str, str]], bad: int, good: int) -> Unreadable:
        lines = [
            f"  {self._table.unit} {n}: {why}" for n, why, _ in islice(rejected, _QUOTED_PROBLEMS)
        ]
        lines += [f"  and {bad - len(lines):,} more"] * (bad > len(lines))
        remedy = "Mend them, or give --skip-bad to load the rest." if good else "Mend them."
        return Unreadable(
            "\n".join(
                [
                    f"has {bad:,} bad row{'s' * (bad > 1)} among {bad + good:,}, so none was loaded:",
                    *lines,
                    remedy,
                ]
            )
        )


def sentence(side: str, value: object) -> str:
    """A text or hypothesis as it is stored. Raises ValueError if it cannot be one."""
    if isinstance(value, list | dict | bytes):
        raise ValueError(f"the {side} is a {type(value).__name__}, not text")
    text = unicodedata.normalize("NFC", cell_text(value))
    if not text:
        raise ValueError(f"the {side} is empty")
    if len(text) > _LONGEST[side]:
        raise ValueError(
            f"the {side} has {len(text):,} characters; the limit is {_LONGEST[side]:,}"
        )
    return text


def _content(record: Record) -> str:
    content = record.raw.rstrip("\r\n") or _json(record.fields)
    return content.encode(errors="backslashreplace").decode()


def _json(fields: Mapping[str, object]) -> str:
    return (
        json.dumps(_plain(fields), ensure_ascii=False, sort_keys=True, default=str)
        if fields
        else "{}"
    )


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        return _plain(value.tolist())
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _arrow(
    rows: list[tuple[object, ...]] | list[tuple[int, str, str]], schema: pa.Schema
) -> pa.Table:
    if not rows:
        return schema.empty_table()
    return pa.table([list(column) for column in zip(*rows, strict=True)], schema=schema)
