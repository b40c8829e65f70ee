"""Which of a source's columns holds what."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from toolkit.readers.records import Reading, Unreadable, simplified

# The names that public data sets use, in simplified form, the likeliest first.
PAIR_COLUMNS = {
    "text": "premise sentence1 sentencea text1 texta text context t",
    "hypothesis": "hypothesis sentence2 sentenceb text2 textb h",
    "label": "goldlabel labeltext label entailmentjudgment fracasanswer entailment gold labels value",
    "id": "id uid idx index pairid guid",
    "task": "task genre heuristic category section domain",
}
NO_COLUMN = "none"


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

    def of(self, names: Collection[str]) -> dict[str, str]:
        """Each role's column among a row's names."""
        key = tuple(names)
        if key not in self._layouts:
            if len(self._layouts) > 1000:
                self._layouts.clear()
            self._layouts[key] = self._layout(key)
        return self._layouts[key]

    def require_found(self, names: Sequence[str]) -> None:
        """Refuse a source that lacks a required column, or one that the user named."""
        for role in self.known:
            wanted = self.chosen.get(role)
            if role not in self.found and (
                role in self.required or wanted not in (None, NO_COLUMN)
            ):
                listed = ", ".join(repr(name[:30]) for name in names[:20])
                raise Unreadable(
                    f"has no {f'column {wanted!r}' if wanted else f'{role} column that is known'}; its "
                    f"columns are {listed}. Name the right one with --{role}-column, or if the file "
                    "has no header, name them all with --columns."
                )

    def _layout(self, names: tuple[str, ...]) -> dict[str, str]:
        claimed = {simplified(name) for name in self.chosen.values() if name}
        candidates = {
            role: [
                n
                for n in self._candidates(role, names)
                if self.chosen.get(role) or simplified(n) not in claimed
            ]
            for role in self.known
        }
        for role, options in candidates.items():
            is_repeated = len({simplified(name) for name in options[:2]}) < len(options[:2])
            # One further name is a comment or a context; two for each side are a second pair.
            is_doubled = role in self.required[1:] and all(candidates[r][1:] for r in self.required)
            if is_repeated or is_doubled:
                raise Unreadable(
                    f"has several columns that could be the {role}: {', '.join(options)}. "
                    f"Rename one, or choose with --{role}-column."
                )
            if options:
                self.found.setdefault(role, options[0])
        return {
            role: name
            for role, first in self.found.items()
            for name in candidates[role]
            if simplified(name) == simplified(first)
        }

    def _candidates(self, role: str, names: Sequence[str]) -> list[str]:
        wanted = self.chosen.get(role)
        if wanted in names:
            return [str(wanted)]
        spellings = [simplified(wanted)] if wanted else self.known[role].split()
        return [name for spelling in spellings for name in names if simplified(name) == spelling]


def for_pairs(reading: Reading) -> Columns:
    """The roles in a file of pairs."""
    chosen = {role: getattr(reading, f"{role}_column") for role in PAIR_COLUMNS}
    return Columns(PAIR_COLUMNS, chosen, required=("text", "hypothesis"))
