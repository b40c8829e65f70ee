"""Which column holds what: the user's choice, then the layout's, then what names and cells show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from toolkit.readers.columns import CHECKING_COLUMNS, NO_COLUMN, PAIR_COLUMNS
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions import classes, names
from toolkit.readers.predictions.agreement import differing
from toolkit.readers.predictions.cells import SAMPLED, cell, is_number, mostly
from toolkit.readers.predictions.layouts import Layout
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, Unreadable, cell_text, simplified


@dataclass
class Roles:
    """Each role's column, which is empty if the user wants none; and the columns that are left.

    The `rivals` could hold the predictions, if the column that was taken holds the gold labels.
    `maybe_gold` are the names under which either may stand.
    """

    rows: Sequence[Mapping[str, object]]
    unread: list[str]
    columns: dict[str, str] = field(default_factory=dict)
    class_columns: dict[str, str] = field(default_factory=dict)
    chosen: set[str] = field(default_factory=set)
    rivals: Sequence[str] = ()
    maybe_gold: str = names.MAYBE_GOLD
    has_answers: bool = False  # those of a set, so that it may be the set's own file

    @property
    def undecided(self) -> str:
        """Those of `maybe_gold` that do not call themselves gold."""
        return " ".join(name for name in self.maybe_gold.split() if "gold" not in name)

    def name(self, role: str) -> str:
        """A role's column, or the empty string."""
        return self.columns.get(role, "")

    def sample(self, column: str) -> list[object]:
        """The first filled cells of a column."""
        cells = (cell(row, column) for row in self.rows) if column else ()
        return list(islice(filter(cell_text, cells), SAMPLED))

    def is_numeric(self, column: str) -> bool:
        """Whether a column mostly holds numbers."""
        return mostly(is_number, self.sample(column))

    def take(self, role: str, candidates: Sequence[str]) -> None:
        """Give a role that is still open to the first of the candidates."""
        if role in self.columns or not candidates:
            return
        if len(twins := names.among(candidates, simplified(candidates[0]))) > 1:
            raise two_readings(role, twins)
        self.columns[role] = candidates[0]
        self.unread = [name for name in self.unread if name != candidates[0]]

    def known(self, known: str) -> list[str]:
        """The unread columns that bear one of these names."""
        return names.among(self.unread, known)

    def account(self) -> str:
        """Each role with its column, then the columns that have no role."""
        used = self.columns | {"classes": "+".join(self.class_columns) or self.name("classes")}
        shown = ", ".join(f"{role}={name}" for role, name in used.items() if name)
        return shown + f"; other columns: {', '.join(self.unread[:10])}" * bool(self.unread)


def find(layout: Layout, reading: Reading, first: Callable[[Roles], None] | None = None) -> Roles:
    """The roles in a source. `first` may give some out, before the usual names do."""
    rows = [record.fields for record in layout.records if record.fields]
    every = list(dict.fromkeys(name for row in rows for name in row))
    roles = Roles(rows, every if layout.columns is None else list(layout.unread))
    for role in names.ROLES:
        if wanted := getattr(reading, f"{role}_column"):
            _take_chosen(roles, role, wanted, every)
    for role, path in (layout.columns or {}).items():
        roles.take(role, [path] if roles.sample(path) or role == "label" else [])
    if layout.columns is None:
        if first:
            first(roles)
        roles.take("id", roles.known(names.ID))
        _take_numbers(roles, reading)
        _take_prediction(roles, reading)
    for role in ("label", "score"):  # a Trainer calls its logits `predictions`
        if mostly(classes.entries, roles.sample(roles.name(role))):
            roles.columns["classes"], roles.class_columns = roles.columns.pop(role), {}
    if rows and not (roles.class_columns or any(map(roles.name, ("label", "score", "classes")))):
        raise Unreadable(
            f"has no column of predictions that is known among {', '.join(every[:20])}. "
            "Name it with --label-column, or that of a probability with --score-column."
        )
    _take_the_rest(roles, reading)
    return roles


def _take_chosen(roles: Roles, role: str, wanted: str, every: Sequence[str]) -> None:
    found = [wanted] if wanted in every else names.among(every, simplified(wanted))
    if not (found or wanted == NO_COLUMN or roles.sample(wanted)) and every:
        listed = ", ".join(repr(name[:30]) for name in every[:20])
        raise Unreadable(
            f"has no column {wanted!r}; its columns are {listed}. Name the right one with "
            f"--{role}-column, or if the file has no header, name them all with --columns."
        )
    roles.chosen.add(role)
    roles.take(role, found or ["" if wanted == NO_COLUMN else wanted])


def _take_numbers(roles: Roles, reading: Reading) -> None:
    found = classes.columns(filter(roles.is_numeric, roles.unread), reading.label_map)
    for name in roles.known(names.CLASSES):
        if mostly(lambda each: classes.are_of_labels(each, reading.label_map), roles.sample(name)):
            roles.take("classes", [name])
    if len(found) > 1 and not roles.name("classes"):
        if len(set(found.values())) < len(found):  # logits beside their probabilities
            found = {name: key for name, key in found.items() if "logit" not in name.lower()}
        if len(set(found.values())) < len(found):
            raise two_readings("score", list(found))
        roles.class_columns = found
        roles.unread = [name for name in roles.unread if name not in found]
    roles.take("confidence", roles.known(names.CONFIDENCE))
    of_entailment = filter(names.OF_ENTAILMENT.fullmatch, roles.unread)
    roles.take("score", [*roles.known(names.SCORE), *of_entailment])


def _take_prediction(roles: Roles, reading: Reading) -> None:
    if "label" in roles.columns:
        return
    firm, replies = roles.known(names.PREDICTION), roles.known(names.REPLY)
    labelled = [name for name in replies if _holds_labels(roles, name, reading)]
    if (
        roles.class_columns
        or roles.name("classes")
        or ("score" in roles.chosen and roles.name("score"))
    ):
        last_resort = []
    elif roles.name("score"):
        last_resort = roles.known(roles.undecided)
    else:  # replies that hold no label are reported row by row
        last_resort = [*roles.known(roles.maybe_gold), *replies]
    roles.take("label", firm or roles.known("output judgment") or labelled or last_resort)
    if not (taken := roles.name("label")):
        return
    aside = roles.known(f"{names.GOLD} {roles.maybe_gold} {names.RATIONALE}")
    others = firm[1:] if firm else [name for name in roles.unread if name not in aside]
    rivals = [name for name in others if _is_rival(roles, name, taken, reading)]
    # Integers that --labels does not name may be anything, such as a fold.
    worded = [name for name in rivals if reading.labels or not roles.is_numeric(name)]
    if worded and not names.among([taken], "output judgment"):
        raise two_readings("label", [taken, *worded])
    fractions = [x for x in others if mostly(_is_fraction, roles.sample(x))]
    roles.rivals = rivals + fractions * bool(names.among([taken], roles.maybe_gold))


def _is_fraction(value: object) -> bool:
    return is_number(value) and cell_text(value).startswith(("0.", "0,", "."))


def _holds_labels(roles: Roles, column: str, reading: Reading) -> bool:
    """Whether a column mostly holds labels, or integers that could be."""
    found = labels_of(roles.sample(column), reading, replies=True)
    codes = {value for value in found if value and value.isdigit()}
    if codes and not (len(codes) > 1 and max(map(int, codes)) < len(reading.labels or LABELS[:3])):
        return False
    return 2 * sum(value in LABELS or value in codes for value in found) > len(found)


def _is_rival(roles: Roles, column: str, taken: str, reading: Reading) -> bool:
    """Whether another column holds labels, and not the same ones."""
    is_other = names.FRAME_INDEX.fullmatch(column) or names.FLAG.fullmatch(column)
    if is_other or not _holds_labels(roles, column, reading):
        return False
    one, other = (
        labels_of([row.get(name) for row in roles.rows], reading, replies=True)
        for name in (taken, column)
    )
    return bool(differing(one, other) and differing(other, one))


def _take_the_rest(roles: Roles, reading: Reading) -> None:
    """The columns that decide nothing: reasons, and what lets the match to the pairs be checked."""

    def has_bare_labels(column: str) -> bool:
        return any(labels_of(roles.sample(column), reading, replies=False))

    replies = [name for name in roles.known(names.REPLY) if not has_bare_labels(name)]
    roles.take("rationale", [*roles.known(names.RATIONALE), *replies][:1])
    golds = dict.fromkeys(roles.known(f"{names.GOLD} {roles.maybe_gold}"))
    roles.take("gold", list(filter(has_bare_labels, golds)))
    worded = {path.split(".")[-1]: path for path in roles.unread if not roles.is_numeric(path)}
    # Alone, a `text` may hold both sentences, and a `source` or a `summary` may be anything.
    for known in (PAIR_COLUMNS, CHECKING_COLUMNS):
        sides = {side: names.among(worded, known[side])[:1] for side in ("text", "hypothesis")}
        if all(sides.values()):
            break
    else:
        sides = {side: names.among(worded, PAIR_COLUMNS[side])[:1] for side in sides}
        if not (sides["hypothesis"] or roles.name("hypothesis")):
            sides["text"] = names.among(worded, "premise sentence1")[:1]
    for side, found in sides.items():
        roles.take(side, [worded[name] for name in found])


def two_readings(role: str, columns: Sequence[str]) -> Unreadable:
    """The refusal of several columns that could have one role."""
    what = "prediction" if role == "label" else role
    choices = " or ".join(f"--{role}-column {name}" for name in columns[:4])
    return Unreadable(
        f"has several columns that could be the {what}: {', '.join(map(repr, columns))}. "
        f"Give {choices}."
    )
