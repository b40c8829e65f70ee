"""A dataset as it is read: every row becomes a pair, or a rejected row with its reason."""

import hashlib
import json
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from toolkit import fingerprints
from toolkit.readers import columns, formats, values
from toolkit.readers.golds import Golds
from toolkit.readers.labels import UnknownLabel
from toolkit.readers.layouts import opened
from toolkit.readers.records import (
    Reading,
    Record,
    Table,
    Unreadable,
    cell_text,
    counted,
    simplified,
    whole_number_text,
)
from toolkit.readers.values import sentence as sentence

_CONTENT = ("pair_id", "task", "text", "hypothesis", "gold", "meta")
# A gold label is known only at the end of the source.
_PAIRS = pa.schema({"position": pa.int32()} | {n: pa.string() for n in _CONTENT if n != "gold"})
_REJECTED = pa.schema([("line", pa.int32()), ("reason", pa.string()), ("content", pa.string())])
_BATCH_ROWS = 4096
_QUOTED_PROBLEMS = 5


@dataclass(frozen=True)
class Pairs:
    """Checked pairs in the order of their source, with a line on what was understood."""

    name: str
    origin: str
    rows: pa.Table
    rejected: pa.Table
    # Apart from `data_hash`, which must stay what it was in a database that has none.
    votes: pa.Table
    has_ids: bool  # of their own, and not merely the numbers of their rows
    data_hash: str
    summary: str
    warnings: Sequence[str]


def read(name: str, source: object, reading: Reading, origin: str | None = None) -> Pairs:
    """Read a path, or data in memory, to its end."""
    with opened(source, reading) as (table, roles):
        golds = Golds(reading, table.class_names)
        rows, rejected = _Sorter(table, roles, golds, reading).sort()
        labels, votes = golds.settled(rows["pair_id"])
    rows = rows.add_column(_PAIRS.get_field_index("meta"), "gold", labels)
    used = {role: roles.found.get(role, "(none)") for role in roles.known} | golds.found
    return Pairs(
        *(name, origin or formats.title(source), rows, rejected, votes),
        has_ids=_are_ids(roles.found.get("id"), rows),
        data_hash=data_hash(rows),
        summary=_summary(table, used, rows, rejected),
        warnings=[*golds.warnings(), *_printed_lists(rows)],
    )


def _are_ids(column: str | None, rows: pa.Table) -> bool:
    if column is None or simplified(column) not in ("index", "idx"):
        return column is not None
    numbers = (pc.subtract(rows["position"], less).cast(pa.string()) for less in (0, 1))
    return not any(map(rows["pair_id"].equals, numbers))


def _printed_lists(rows: pa.Table) -> Iterator[str]:
    for side in ("text", "hypothesis"):
        if count := pc.sum(
            pc.match_substring_regex(rows[side], r"""(?s)^\[['"].*['"]\]$""")
        ).as_py():
            yield (
                f"in {counted(count, 'pair')}, the {side} is a list written as text, and keeps its "
                "brackets and quotes. Save the pairs as JSON Lines or Parquet to have it joined."
            )


def data_hash(rows: pa.Table) -> str:
    """A fingerprint of pairs in their order. They are numbered anew: `position` counts bad rows."""
    numbered = rows.select(_CONTENT).add_column(0, "number", pa.arange(1, len(rows) + 1))
    digest = hashlib.sha256()
    for batch in numbered.to_batches():
        for row in zip(*batch.to_pydict().values(), strict=True):
            digest.update(json.dumps(row).encode())
    return digest.hexdigest()[: fingerprints.LENGTH]


def _summary(table: Table, used: dict[str, str], pairs: pa.Table, rejected: pa.Table) -> str:
    golds = Counter(gold or "unlabelled" for gold in pairs["gold"].to_pylist())
    counts = ", ".join(f"{count:,} {gold}" for gold, count in golds.most_common())
    parts = [
        table.format,
        ", ".join(f"{role}={column}" for role, column in used.items()),
        f"{counted(len(pairs), 'pair')}: {counts}",
    ]
    if len(rejected):
        parts.append(f"{counted(len(rejected), 'bad row')} set aside in the view rejected_rows")
    return "; ".join(parts)


class _Sorter:
    """Sorts a table's records into pairs and bad rows."""

    def __init__(
        self, table: Table, roles: columns.Columns, golds: Golds, reading: Reading
    ) -> None:
        self._table, self._roles, self._golds, self._reading = table, roles, golds, reading
        self._ids: dict[str, int] = {}
        self._names: list[str] = []
        self._rejected: list[tuple[int, str, str]] = []
        self._bad_count = 0
        self._unknown_labels: dict[str, None] = {}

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
        return pairs, _arrow(self._rejected, _REJECTED)

    def _good_rows(self) -> Iterator[tuple[object, ...]]:
        for position, record in enumerate(self._table.records, 1):
            try:
                yield self._pair(position, record)
            except ValueError as problem:
                self._bad_count += 1
                if self._reading.skip_bad or self._bad_count <= _QUOTED_PROBLEMS:
                    self._rejected.append((record.line, str(problem), values.content(record)))
                if (
                    isinstance(problem, UnknownLabel)
                    and len(self._unknown_labels) < _QUOTED_PROBLEMS
                ):
                    self._unknown_labels[problem.word] = None

    def _pair(self, position: int, record: Record) -> tuple[object, ...]:
        """A row of `_PAIRS`. Raises ValueError with the reason why there can be none."""
        if record.problem and not record.flaws:
            raise ValueError(record.problem)
        self._names = self._names or list(record.fields)
        fields = self._roles.with_paths(record.fields)
        layout = self._roles.of(fields)
        if problem := record.problem_in(layout.values()):
            raise ValueError(problem)
        given = {role: fields[name] for role, name in layout.items()}
        text = sentence("text", given.get("text"))
        hypothesis = sentence("hypothesis", given.get("hypothesis"))
        if all(isinstance(given.get(role), list | tuple) for role in ("hypothesis", "label")):
            raise ValueError("it has a list of hypotheses and a list of labels; give each its row")
        gold = self._golds.of(fields, layout.get("label"))
        pair_id = values.composed(whole_number_text(given.get("id"))) or str(position)
        task = values.composed(cell_text(given.get("task"))) or None
        meta = values.meta(record.fields, layout)
        if not values.is_unicode(f"{pair_id}{task}{meta}"):
            raise ValueError("it holds half of a surrogate pair, which is no character")
        if pair_id in self._ids:
            raise ValueError(
                f"the id {pair_id[:40]!r} is that of {self._table.unit} {self._ids[pair_id]} too "
                f"(--id-column {columns.NO_COLUMN} numbers the rows instead)"
            )
        self._ids[pair_id] = record.line
        self._golds.keep(gold)
        return position, pair_id, task, text, hypothesis, meta

    def _refusal(self, good: int) -> Unreadable:
        bad, quoted = self._bad_count, self._rejected[:_QUOTED_PROBLEMS]
        lines = [f"has {counted(bad, 'bad row')} among {bad + good:,}, so none was loaded:"]
        lines += [f"  {self._table.unit} {number}: {reason}" for number, reason, _ in quoted]
        if bad > len(quoted):
            lines.append(f"  and {bad - len(quoted):,} more")
        if self._unknown_labels:
            words = ",".join(f"{word}=LABEL" for word in self._unknown_labels)
            lines.append(f"--label-map {shlex.quote(words)} says what an unknown label means.")
        lines.append("Mend them, or give --skip-bad to load the rest." if good else "Mend them.")
        return Unreadable("\n".join(lines))


def _arrow(rows: Sequence[tuple[object, ...]], schema: pa.Schema) -> pa.Table:
    if not rows:
        return schema.empty_table()
    return pa.table([list(column) for column in zip(*rows, strict=True)], schema=schema)
