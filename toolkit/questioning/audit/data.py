"""The checks of a dataset itself, and the slices that they leave."""

from collections.abc import Sequence

from toolkit.db.gateway import Database
from toolkit.questioning.audit import baseline
from toolkit.questioning.audit.checks import Check, Input, Subject

LEAST_LABELLED = 30
# Conditions, so that each follows its run or its finding in every dataset.
_HARD = (
    "(dataset, pair_id) in (select (dataset, pair_id) from _views.predictions "
    "where system = '{}' and not correct)"
)
_UNLEAKED = (
    "dataset in (select dataset from _views.audit_checks "
    "where kind = 'leakage' and outcome in ('found', 'in order')) "
    "and (dataset, pair_id) not in "
    "(select (dataset, pair_id) from _views.finding_pairs where kind = 'leakage')"
)
_EARLIER = """
    select distinct d.name from _store.audit_inputs as i
    join _store.datasets as d on i.input_dataset = d.name
    where i.dataset_id = $1 and i.kind = 'leakage' and d.dataset_id != $1 order by 1
"""


def require_labels(subject: Subject) -> bool:
    """Whether there are enough gold labels to test anything."""
    reason = f"Fewer than {LEAST_LABELLED} pairs have a gold label."
    return subject.require("audit_labelled", LEAST_LABELLED, reason)


def checks(subject: Subject, against: Sequence[str]) -> list[Check]:
    """Without `against`, leakage is from the datasets that the last audit was against."""
    db, name = subject.batch.db, subject.dataset.name
    classes = "select count(distinct class) from temp.audit_labelled"
    if require_labels(subject) and db.value(classes) < 2:
        subject.lacks["audit_labelled"] = "All pairs have the same gold label."
    against = against or [each for (each,) in db.execute(_EARLIER, subject.dataset.id)]
    slices = {"hard": _guess(subject), "unleaked": _compare(subject, against)}
    reason = (
        "That takes two strong runs of your own or of a model: each right on three pairs in four."
    )
    subject.require("audit_votes", 1, reason)
    voters = db.execute("select distinct unnest(voters) from temp.audit_votes")
    subject.inputs["audit_votes"] = [
        Input("notes", name),
        *(Input("system", name, each) for (each,) in voters),
    ]
    return list(subject.checks(**slices))


def _guess(subject: Subject) -> str | None:
    batch, name = subject.batch, baseline.name_in(subject.batch.db)
    if "audit_labelled" in subject.lacks or not baseline.provide(batch, subject.dataset, name):
        subject.lacks["audit_guesses"] = "The pairs have too few different texts."
        return None
    batch.make("audit/audit_guesses", baseline=name)
    subject.inputs["audit_guesses"] = [Input("system", subject.dataset.name, name)]
    return _slice(batch.db, "hard", _HARD.format(name))


def _compare(subject: Subject, against: Sequence[str]) -> str | None:
    subject.inputs["audit_leaks"] = [Input("pairs", x) for x in (subject.dataset.name, *against)]
    if not against:
        subject.lacks["audit_leaks"] = "No training set is named. Give --against."
        return None
    subject.batch.make("audit/audit_leaks", against=list(against))
    subject.notes["audit_leaks"] = f"Compared with {', '.join(against)}."
    return _slice(subject.batch.db, "unleaked", _UNLEAKED)


def _slice(db: Database, name: str, condition: str) -> str:
    """Save a slice, beside any of the user's that has its name. The next refresh fills it."""
    saved = dict(db.execute("select name, condition from _store.slices"))
    while saved.get(name, condition) != condition:
        name = f"audit-{name}"
    if name not in saved:
        db.execute("insert into _store.slices values (?, ?)", name, condition)
    return name
