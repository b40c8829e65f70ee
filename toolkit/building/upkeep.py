"""What follows any change of datasets or runs."""

from toolkit.analysis import features, slices
from toolkit.building import corpora
from toolkit.db.gateway import Database


def finish(db: Database) -> None:
    """Bring the pairs' features, the saved slices and the searchable texts up to date."""
    features.refresh(db)
    slices.refresh(db)
    corpora.index(db)
