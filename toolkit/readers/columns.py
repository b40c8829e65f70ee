"""Which of a source's columns holds what."""

from collections.abc import Collection, Mapping, Sequence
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
        return all(self._candidates(role, cells) for role in self.required)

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
        claimed = {simplified(name) for name in self.chosen.values() if name}
        unclaimed = [name for name in names if simplified(name) not in claimed]
        candidates = {
            role: self._candidates(role, names if self.chosen.get(role) else unclaimed)
            for role in self.known
        }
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

    def _candidates(self, role: str, names: Sequence[str]) -> list[str]:
        wanted = self.chosen.get(role)
        if wanted in names:
            return [str(wanted)]
        spellings = [simplified(wanted)] if wanted else self.known[role].split()
        return [name for spelling in spellings for name in names if simplified(name) == spelling]


def at(value: object, path: str) -> object:
    """What lies at a dotted path of keys and list indexes, such as `choices.0.text`; or None."""
    for key in path.split("."):
        if isinstance(value, Mapping):
            value = value.get(key)
        elif isinstance(value, list | tuple) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        else:
            return None
    return value


def for_pairs(reading: Reading) -> Columns:
    """The roles in a file of pairs."""
    chosen = {role: getattr(reading, f"{role}_column") for role in PAIR_COLUMNS}
    return Columns(PAIR_COLUMNS, chosen, required=("text", "hypothesis"))
