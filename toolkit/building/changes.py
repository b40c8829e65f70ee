"""What goes with any change to a database: stale runs are settled, and saved slices follow."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from toolkit.building import settled, stamps
from toolkit.building.derived.features import ANSWER_MEASURES
from toolkit.building.derived.slices import SLICES
from toolkit.building.refresh import refresh
from toolkit.db import catalog, views
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError
from toolkit.systems import registry
from toolkit.systems.definitions import KINDS
from toolkit.systems.protocol import Layered


@contextmanager
def changing(db: Database) -> Iterator[None]:
    """Take up what any client has changed, and after the block what that changed."""
    views.publish(db)
    earlier = {run.id for run in catalog.runs(db) if run.is_stale}
    settle(db)
    try:
        yield
    except ToolkitError:
        with suppress(ToolkitError):
            refresh(db, ANSWER_MEASURES, SLICES)
        raise
    finally:
        with suppress(ToolkitError):
            settle(db, layered_only=True)  # the block may have changed their bases
    refresh(db, ANSWER_MEASURES, SLICES)
    catalog.tell_of_stale([run for run in catalog.runs(db) if run.id not in earlier])


def settle(db: Database, *, layered_only: bool = False) -> None:
    """Mark each run that is not what scoring it now would give.

    One that the user's change outdated is cleared if it is cheap to make again. Any other stays,
    since no decision should vanish with a new release, and none that is precious unasked.
    """
    datasets = {dataset.name: dataset for dataset in catalog.datasets(db)}
    for run in sorted(catalog.runs(db), key=_is_layered):
        if not run.signature or run.traits.is_imported or (layered_only and not _is_layered(run)):
            continue
        definition, dataset = registry.of_run(db, run), datasets[run.dataset]
        inputs = stamps.inputs(db, definition, dataset)
        try:
            is_current = run.fingerprint == stamps.stamp(db, definition, dataset).fingerprint
        except ToolkitError:
            is_current = False
        cause = stamps.doubt(db, definition, dataset)
        if not is_current:
            cause = "rules" if run.inputs in (None, inputs) else "inputs"
        with db.transaction():
            if cause == "inputs" and not is_current and not definition.is_precious:
                catalog.clear_run(db, run.id)
            elif cause != run.outdated_by or run.inputs is None:
                db.execute(
                    "update _store.runs set outdated_by = ?, inputs = coalesce(inputs, ?) "
                    "where run_id = ?",
                    *(cause, inputs, run.id),
                )
    if not layered_only:
        settled.record(db)


def _is_layered(run: catalog.Run) -> bool:
    return isinstance(KINDS.get(run.kind), Layered)
