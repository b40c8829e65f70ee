"""The columns of a checker's file on a set of answers, which may be the set's own file."""

from collections.abc import Collection, Sequence

from toolkit.readers.answers import golds
from toolkit.readers.answers import names as of_sets
from toolkit.readers.predictions import names, scales
from toolkit.readers.predictions.cells import mostly
from toolkit.readers.predictions.roles import Roles, two_readings
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, Unreadable, cell_text, simplified

_ID = f"{names.ID} answerid"
_MEASURES = "faithfulness groundedness consistency factualconsistency factuality support"
# Higher for better supported. A set's own file has labels, and not scores.
_SCORE = " ".join(f"{word} {word}score" for word in _MEASURES.split())
_SOURCE = f"{of_sets.CONTEXT} {of_sets.MAYBE_SOURCE}"


def is_header(cells: Sequence[str], reading: Reading) -> bool:
    """Whether cells name any column that is known."""
    return names.is_header(cells, reading) or bool(names.among(cells, f"answerid {_SCORE}"))


def take_columns(roles: Roles, reading: Reading, answers: Collection[str]) -> None:
    """Give out the roles that differ from those in a run on pairs. `answers` are the set's."""

    def is_worded(column: str) -> bool:
        cells = roles.sample(column)
        found = labels_of(cells, reading, replies=False)
        return 2 * sum(map(bool, found)) <= len(cells) and not roles.is_numeric(column)

    roles.take("id", roles.known(_ID))
    worded = [*filter(is_worded, roles.known(f"{of_sets.ANSWER} hypothesis"))]
    held = [x for x in worded if mostly(lambda cell: cell_text(cell) in answers, roles.sample(x))]
    # Beside a source it is the answer, even if not one of this set's. Alone it may be a reply.
    roles.take("hypothesis", held or worded * bool(roles.known(_SOURCE)))
    roles.columns.setdefault("text", "")  # sources are stored as a reader sees them
    if roles.name("hypothesis"):
        roles.unread = [name for name in roles.unread if name not in worded]
    if "score" not in roles.columns and not roles.known(names.SCORE):
        if len(scores := [*filter(roles.is_numeric, roles.known(_SCORE))]) > 1:
            raise two_readings("score", scores)
        roles.take("score", scores)
        roles.chosen.update(["score"] * len(scores))
    _allow_for_gold(roles)


def _allow_for_gold(roles: Roles) -> None:
    """A set's own file has its gold labels under `supported`, and a checker's its verdicts."""
    either = roles.known(of_sets.LABEL)
    if any(map(roles.name, ("label", "score"))) or roles.known(names.PREDICTION):
        either = [name for name in either if not golds.names_a_fault(name)]
    elif len(either) > 1 and any(map(golds.names_a_fault, either)):
        raise two_readings("label", either)
    if golds.names_a_fault(roles.name("label")):  # its --label-map would reverse the gold labels
        roles.columns.setdefault("gold", "")
    roles.maybe_gold = " ".join(
        dict.fromkeys([*map(simplified, either), *roles.maybe_gold.split()])
    )
    roles.has_answers = bool(roles.name("hypothesis"))


def require_direction(roles: Roles, reading: Reading) -> None:
    """Refuse a column such as `hallucinated`, in which true or 1 may mean unsupported."""
    label, score = roles.name("label"), roles.name("score")
    if golds.names_a_fault(score) and not reading.scores:
        raise Unreadable(
            f"has scores in {score!r}, which may be higher for unsupported answers. If so, give "
            f"--scores {scales.REVERSED}, and otherwise --scores {scales.PROBABILITIES}."
        )
    if golds.names_a_fault(label):
        golds.Golds(label, roles.sample(label), reading, None)
