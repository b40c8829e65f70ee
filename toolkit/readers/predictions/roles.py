"""Which column holds what: the user's choice, then the layout's, then what names and cells show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from toolkit.readers.columns import CHECKING_COLUMNS, NO_COLUMN, PAIR_COLUMNS
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import classes, names
from toolkit.readers.predictions.agreement import differing
from toolkit.readers.predictions.cells import cell, is_number, mostly
from toolkit.readers.predictions.layouts import Layout
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, Unreadable, cell_text, simplified

_SAMPLED = 200


@dataclass
class Roles:
    """Each role's column, with the names that other rows have in its place; and what is left."""

    rows: Sequence[Mapping[str, object]]
    unread: list[str]
    columns: dict[str, list[str]] = field(default_factory=dict)
    class_columns: dict[str, str] = field(default_factory=dict)
    # A column that would be the prediction, if the one that is taken for it were the gold label.
    runner_up: str | None = None

    def name(self, role: str) -> str:
        """A role's column, or the empty string."""
        return next(iter(self.columns.get(role, ())), "")

    def sample(self, column: str) -> list[object]:
        """The first filled cells of a column."""
        cells = (cell(row, [column]) for row in self.rows)
        return [each for each, _ in zip(filter(cell_text, cells), range(_SAMPLED), strict=False)]

    def take(self, role: str, candidates: Sequence[str]) -> None:
        """Give a role that is still open to the first of the candidates."""
        if role in self.columns or not candidates:
            return
        first, *others = candidates
        apart = [o for o in others if not any(first in row and o in row for row in self.rows)]
        if twins := [o for o in others if o not in apart and simplified(o) == simplified(first)]:
            raise _two_readings(role, [first, *twins])
        self.columns[role] = [first, *apart]
        self.unread = [name for name in self.unread if name not in self.columns[role]]

    def known(self, known: str) -> list[str]:
        """The unread columns that bear one of these names."""
        return names.among(self.unread, known)


def find(layout: Layout, reading: Reading) -> Roles:
    """The roles in a source that has at least one sound row."""
    rows = [record.fields for record in layout.records if record.fields]
    every = list(dict.fromkeys(name for row in rows for name in row))
    roles = Roles(rows, every if layout.columns is None else [])
    for role in names.ROLES:
        if wanted := getattr(reading, f"{role}_column"):
            _take_chosen(roles, role, wanted, every)
    for role, path in (layout.columns or {}).items():
        roles.take(role, [path] if roles.sample(path) or role == "label" else [])
    if layout.columns is None:
        roles.take("id", roles.known(names.ID))
        _take_numbers(roles, reading)
        _take_prediction(roles, reading)
    for role in ("label", "score"):  # a Trainer calls its logits `predictions`
        if roles.name(role) and mostly(classes.entries, roles.sample(roles.name(role))):
            roles.columns["classes"], roles.class_columns = roles.columns.pop(role), {}
    if not (roles.class_columns or any(map(roles.name, ("label", "score", "classes")))):
        raise Unreadable(
            f"has no column of predictions that is known among {', '.join(every[:20])}. "
            "Name it with --label-column, or that of a probability with --score-column."
        )
    _take_the_rest(roles, layout.holder, reading)
    return roles


def _take_chosen(roles: Roles, role: str, wanted: str, every: Sequence[str]) -> None:
    found = [wanted] if wanted in every else names.among(every, simplified(wanted))
    if not found and wanted == NO_COLUMN:
        roles.columns[role] = []
    elif found or roles.sample(wanted):
        roles.take(role, found or [wanted])
    else:
        listed = ", ".join(repr(name[:30]) for name in every[:20])
        raise Unreadable(
            f"has no column {wanted!r}; its columns are {listed}. Name the right one with "
            f"--{role}-column, or if the file has no header, name them all with --columns."
        )


def _take_numbers(roles: Roles, reading: Reading) -> None:
    found = classes.columns(roles.unread, reading.label_map)
    found = {name: key for name, key in found.items() if is_numeric(roles, name)}
    are_classes = partial(classes.are_of_labels, mapped=reading.label_map)
    packed = [n for n in roles.known(names.CLASSES) if mostly(are_classes, roles.sample(n))]
    if len(found) > 1 and not packed:
        if len(set(found.values())) < len(found):  # logits beside their probabilities
            found = {name: key for name, key in found.items() if "logit" not in name.lower()}
        if len(set(found.values())) < len(found):
            raise _two_readings("score", list(found))
        roles.class_columns = found
        roles.unread = [name for name in roles.unread if name not in found]
    roles.take("classes", packed)
    roles.take("confidence", roles.known(names.CONFIDENCE))
    roles.take("score", [*roles.known(names.SCORE), *filter(names.is_of_entailment, roles.unread)])


def _take_prediction(roles: Roles, reading: Reading) -> None:
    if "label" in roles.columns:
        return
    firm = roles.known(f"{names.PREDICTION} {names.OUTPUT}")
    replies = [name for name in roles.known(names.REPLY) if _labels(roles, name, reading)]
    plain = roles.known(names.MAYBE_GOLD)
    if roles.class_columns or roles.name("classes") or reading.score_column:
        plain = []
    elif roles.name("score"):
        plain = names.among(plain, "label")
    # A file of replies that hold no label is reported row by row.
    unlabelled = [name for name in roles.known(names.REPLY) if not roles.name("score")]
    has_scores = roles.class_columns or roles.name("classes")
    roles.take("label", firm or replies or plain or ([] if has_scores else unlabelled))
    if not (taken := roles.name("label")):
        return
    if names.among([taken], names.PREDICTION):
        others = roles.known(names.PREDICTION)
    else:
        settled = f"{names.GOLD} {names.RATIONALE} {names.PROMPT}"
        settled += f" {PAIR_COLUMNS['text']} {PAIR_COLUMNS['hypothesis']}"
        aside = set(roles.known(settled)) - set(roles.known(names.REPLY))
        others = [name for name in roles.unread if name not in aside]
    rivals = [name for name in others if _is_rival(roles, name, taken, reading)]
    # Integers that --labels does not name may be anything, such as a fold.
    coded = [name for name in rivals if not reading.labels and is_coded(roles, name, reading)]
    rivals = [name for name in rivals if name not in coded]
    if rivals and not names.among([taken], names.OUTPUT):
        raise _two_readings("label", [taken, *rivals])
    fractions = [name for name in roles.unread if mostly(_is_fraction, roles.sample(name))]
    roles.runner_up = next(iter(rivals or (coded + fractions) * (taken in plain)), None)


def is_numeric(roles: Roles, column: str) -> bool:
    """Whether a column mostly holds numbers."""
    return mostly(is_number, roles.sample(column))


def is_coded(roles: Roles, column: str, reading: Reading) -> bool:
    """Whether a column has integers that could stand for labels."""
    found = labels_of(roles.sample(column), reading, replies=False)
    return any(value and value.isdigit() for value in found) and _labels(roles, column, reading)


def _is_fraction(value: object) -> bool:
    return is_number(value) and cell_text(value).startswith(("0.", "0,", "."))


def _labels(roles: Roles, column: str, reading: Reading) -> bool:
    """Whether a column mostly holds labels, or integers that could be."""
    found = labels_of(roles.sample(column), reading, replies=True)
    codes = {value for value in found if value and value.isdigit()}
    if codes and not (len(codes) > 1 and max(map(int, codes)) < len(reading.labels or LABELS[:3])):
        return False
    return 2 * sum(value in LABELS or value in codes for value in found) > len(found)


def _is_rival(roles: Roles, column: str, taken: str, reading: Reading) -> bool:
    """Whether another column holds labels, and not the same ones."""
    if names.is_frame_index(column) or names.is_flag(column) or not _labels(roles, column, reading):
        return False
    one, other = (
        labels_of([row.get(name) for row in roles.rows], reading, replies=True)
        for name in (taken, column)
    )
    return bool(differing(one, other) and differing(other, one))


def _take_the_rest(roles: Roles, holder: str | None, reading: Reading) -> None:
    """The columns that decide nothing: reasons, and what lets the match to the pairs be checked."""
    roles.take("rationale", roles.known(f"{names.RATIONALE} {names.OUTPUT} {names.REPLY}")[:1])
    if not reading.rationale_column and (name := roles.name("rationale")):
        is_bare = any(labels_of(roles.sample(name), reading, replies=False))
        if is_bare and names.among([name], f"{names.OUTPUT} {names.REPLY}"):
            roles.unread += roles.columns.pop("rationale")
    golds = roles.known(names.GOLD)
    roles.take(
        "gold", [n for n in golds if any(labels_of(roles.sample(n), reading, replies=False))]
    )
    held = cell(roles.rows[0], [holder]) if holder else None
    offered = [*map(str, held)] if isinstance(held, Mapping) else roles.unread
    sides = ("hypothesis", "text")
    # Alone, a `source` or a `summary` may be anything.
    has_both = [
        all(names.among(offered, each[side]) for side in sides)
        for each in (PAIR_COLUMNS, CHECKING_COLUMNS)
    ]
    known = CHECKING_COLUMNS if has_both == [False, True] else PAIR_COLUMNS
    for side in sides:
        found = [f"{holder}.{name}" if held else name for name in names.among(offered, known[side])]
        doubtful = names.among(found, f"{names.OUTPUT} {names.REPLY}")
        if side == "text" and not roles.name("hypothesis"):
            doubtful += names.among(found, names.MAYBE_PROMPT)
        sentences = [n for n in found if n not in doubtful and not is_numeric(roles, n)]
        roles.take(side, sentences[:1])
    if reading.text_column == NO_COLUMN or (roles.name("text") and roles.name("hypothesis")):
        roles.columns["prompt"] = []
    roles.take("prompt", roles.known(names.PROMPT)[:1])


def _two_readings(role: str, columns: Sequence[str]) -> Unreadable:
    what = "prediction" if role == "label" else role
    choices = " or ".join(f"--{role}-column {name}" for name in columns[:4])
    return Unreadable(
        f"has several columns that could be the {what}: {', '.join(map(repr, columns))}. "
        f"Give {choices}."
    )
