"""What follows any change of datasets or runs."""

from toolkit.analysis import features, slices
from toolkit.db.gateway import Database


def finish(db: Database) -> None:
    """Bring the pairs' features, and then the saved slices, up to date."""
    features.refresh(db)
    slices.refresh(db)
