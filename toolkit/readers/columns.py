"""Which of a source's columns holds what."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from toolkit.readers.records import Reading, Unreadable, simplified

# The names that public data sets use, in simplified form, the likeliest first.
PAIR_COLUMNS = {
    "text": "premise sentence1 sentencea text1 texta text context t",
    "hypothesis": "hypothesis sentence2 sentenceb text2 textb h",
    "label": "goldlabel labeltext label entailmentjudgment entailmentlabel fracasanswer "
    "entailment gold labels value",
    "id": "id uid idx index pairid guid",
    "task": "task genre heuristic category section domain",
}
# With those of fact checking and summary checking, for a source in which the names above do not
# find both sides: beside a premise and a hypothesis, a `verdict` is only a further field.
# SciFact's `evidence` is the numbers of sentences in its abstract.
CHECKING_COLUMNS = {
    "text": "premise abstract evidence evidences evidencetext evidencesentences goldevidence "
    "document doc sourcedocument sourcedoc sourcetext sourcearticle grounding "
    f"{PAIR_COLUMNS['text'].removeprefix('premise ')} article passage passages documents contexts "
    "retrievedcontexts knowledge source",
    "hypothesis": f"{PAIR_COLUMNS['hypothesis']} claim claimtext statement summarysentence "
    "generatedsummary modelsummary generatedtext decoded summary response",
    "label": f"{PAIR_COLUMNS['label']} verdict claimlabel veracity issupported supported "
    "isconsistent consistent consistency isfactual factual factuality isfaithful faithful "
    "faithfulness",
    "id": f"{PAIR_COLUMNS['id']} uniqueid",
    "task": f"{PAIR_COLUMNS['task']} dataset",
}
NO_COLUMN = "none"
_REMEMBERED_LAYOUTS = 1000


@dataclass
class Columns:
    """Finds the column for each role. JSON rows may differ, so a role may be filled late."""

    known: Mapping[str, str]
    chosen: Mapping[str, str | None]
    required: Sequence[str]
    found: dict[str, str] = field(default_factory=dict)
    _layouts: dict[tuple[str, ...], dict[str, str]] = field(default_factory=dict)

    def is_header(self, cells: Sequence[str]) -> bool:
        """Whether cells name every required column."""
        unclaimed = self._unclaimed(cells)
        return all(self._candidates(role, cells, unclaimed) for role in self.required)

    def with_paths(self, fields: Mapping[str, object]) -> Mapping[str, object]:
        """A row's fields, and the nested ones that the user named by a dotted path."""
        paths = [path for path in self.chosen.values() if path and path not in fields]
        nested = {path: value for path in paths if (value := at(fields, path)) is not None}
        return {**fields, **nested} if nested else fields

    def of(self, names: Collection[str]) -> dict[str, str]:
        """Each role's column among a row's names."""
        key = tuple(names)
        if key not in self._layouts:
            if len(self._layouts) > _REMEMBERED_LAYOUTS:
                self._layouts.clear()
            self._layouts[key] = self._layout(key)
        return self._layouts[key]

    def require_found(self, names: Sequence[str]) -> None:
        """Refuse a source that lacks a required column, or one that the user named."""
        for role in self.known:
            wanted = self.chosen.get(role)
            if role in self.found or (role not in self.required and wanted in (None, NO_COLUMN)):
                continue
            missing = f"column {wanted!r}" if wanted else f"{role} column that is known"
            listed = ", ".join(repr(name[:30]) for name in names[:20])
            raise Unreadable(
                f"has no {missing}; its columns are {listed}. Name the right one with "
                f"--{role}-column, or if the file has no header, name them all with --columns."
            )

    def _layout(self, names: tuple[str, ...]) -> dict[str, str]:
        unclaimed = self._unclaimed(names)
        candidates = {role: self._candidates(role, names, unclaimed) for role in self.known}
        self._refuse_ambiguity(candidates)
        layout = {}
        for role, options in candidates.items():
            if not options:
                continue
            first = simplified(self.found.setdefault(role, options[0]))
            if same := [name for name in options if simplified(name) == first]:
                layout[role] = same[0]
            elif role not in self.required:  # or rows joined from two sources would lose labels
                layout[role] = options[0]
        return layout

    def _refuse_ambiguity(self, candidates: Mapping[str, Sequence[str]]) -> None:
        # One further name is a comment or a context; two for each side are a second pair.
        is_doubled = all(len(candidates[role]) > 1 for role in self.required)
        for role, options in candidates.items():
            is_repeated = len(options) > 1 and simplified(options[0]) == simplified(options[1])
            if is_repeated or (is_doubled and role in self.required[1:]):
                raise Unreadable(
                    f"has several columns that could be the {role}: "
                    f"{', '.join(map(repr, options))}. Rename one, or choose with --{role}-column."
                )

    def _unclaimed(self, names: Sequence[str]) -> list[str]:
        claimed = {simplified(name) for name in self.chosen.values() if name}
        return [name for name in names if simplified(name) not in claimed]

    def _candidates(self, role: str, names: Sequence[str], unclaimed: Sequence[str]) -> list[str]:
        if wanted := self.chosen.get(role):
            if wanted in names:
                return [wanted]
            return [name for name in names if simplified(name) == simplified(wanted)]
        spellings = self.known[role].split()
        return [name for each in spellings for name in unclaimed if simplified(name) == each]


def at(value: object, path: str) -> object:
    """What lies at a dotted path of keys and list indexes, such as `choices.0.text`; or None."""
    for key in path.split("."):
        if isinstance(value, Mapping):
            value = value.get(key)
        elif isinstance(value, list | tuple) and (index := _index(key, value)) is not None:
            value = value[index]
        else:
            return None
    return value


def lists_in(fields: Mapping[str, object]) -> Iterator[str]:
    """The dotted paths to the lists of objects."""
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield from (f"{name}.{path}" for path in lists_in(value))
        elif isinstance(value, list) and value and isinstance(value[0], Mapping):
            yield name


def without(value: object, path: str) -> object:
    """A copy that lacks what lies at a dotted path. A list has None there, to keep its indexes."""
    key, is_deeper, rest = path.partition(".")
    if isinstance(value, Mapping) and key in value:
        left = without(value[key], rest) if is_deeper else None
        kept = {k: left if k == key else v for k, v in value.items() if k != key or left}
        return kept or None
    if isinstance(value, list | tuple) and (index := _index(key, value)) is not None:
        items = list(value)
        items[index] = without(items[index], rest) if is_deeper else None
        return items if any(item is not None for item in items) else None
    return value


def _index(key: str, items: Sequence[object]) -> int | None:
    is_inside = re.fullmatch(r"-?[0-9]{1,9}", key) and -len(items) <= int(key) < len(items)
    return int(key) if is_inside else None


def for_pairs(reading: Reading, known: Mapping[str, str] = PAIR_COLUMNS) -> Columns:
    """The roles in a file of pairs."""
    chosen = {role: getattr(reading, f"{role}_column") for role in PAIR_COLUMNS}
    return Columns(known, chosen, required=("text", "hypothesis"))
