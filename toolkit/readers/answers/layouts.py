"""Where the rows are in the files of test harnesses and in logs of messages."""

from collections.abc import Iterable, Mapping, Sequence

from toolkit.readers.answers import chats, names
from toolkit.readers.columns import at, lists_in
from toolkit.readers.records import (
    MOST_COLUMNS,
    IsHeader,
    Record,
    Unreadable,
    cell_text,
    simplified,
)


def rows_in(whole: Mapping[str, object], is_header: IsHeader) -> Sequence[object] | None:
    """The rows of DeepEval's test run, promptfoo's results or a nested list; or one chat."""
    run = whole.get("testRunData", whole)
    cases = [at(run, name) for name in ("testCases", "conversationalTestCases")]
    if lists := [each for each in cases if isinstance(each, list)]:
        return [row for each in lists for case in each for row in _cases(case)]
    if isinstance(results := at(whole, "results.results"), list):
        return results
    if names.is_nested([name for name, value in whole.items() if isinstance(value, Mapping)]):
        return [whole]
    if (logs := list(chats.found_in(whole))) and (not logs[1:] or _has_answer(whole)):
        return [whole]
    nested = {
        p: rows for p in lists_in(whole) if "." in p and isinstance(rows := at(whole, p), list)
    }
    known = [path for path, rows in nested.items() if is_header([*rows[0]][:MOST_COLUMNS])]
    if not known or logs or is_header([*whole][:MOST_COLUMNS]):
        return None
    if known[1:]:
        raise Unreadable(
            f"has several lists of rows: {', '.join(known[:10])}. Choose one with --sheet."
        )
    return nested[known[0]]


def _has_answer(fields: Iterable[str]) -> bool:
    return not {*names.ANSWER.split()}.isdisjoint(map(simplified, fields))


def _cases(case: object) -> Sequence[object]:
    """An earlier DeepEval made a conversation of whole test cases."""
    turns = at(case, "testCases") or at(case, "turns")
    return turns if isinstance(turns, list) and not chats.messages(turns) else [case]


def as_chats(records: list[Record]) -> list[Record]:
    """Rows that are single messages, as one row for each conversation. Other rows stay."""
    rows = [record.fields for record in records if not record.problem]
    columns = {simplified(name): name for row in rows for name in row}
    if not chats.messages(rows) or _has_answer(columns.keys() - {"output"}):
        return records
    key = next((columns[name] for name in names.CONVERSATION.split() if name in columns), "")
    grouped: dict[str, list[Record]] = {}
    for record in records:
        if not record.problem:
            grouped.setdefault(cell_text(record.fields.get(key)), []).append(record)
    found = [
        Record(group[0].line, {"id": name, "messages": [each.fields for each in group]})
        for name, group in grouped.items()
    ]
    return found + [record for record in records if record.problem]
