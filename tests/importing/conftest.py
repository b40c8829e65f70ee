import shutil

import pytest

from tests.importing.given import IDS, PAIRS, SHUFFLE, source
from toolkit import Workspace
from toolkit.building import matching
from toolkit.db import catalog, connection
from toolkit.readers import predictions
from toolkit.readers.sources import reading_from


@pytest.fixture
def read():
    """Reads predictions without a database."""

    def run(given, confidences=None, **options):
        found = predictions.read(source(given), reading_from(options), source(confidences, "c"))
        return found.predictions

    return run


@pytest.fixture(scope="session")
def _six(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("six") / "six.duckdb")
    for name, rows in {
        "plain": [pair | {"story_id": 1 + n} for pair, n in zip(PAIRS, SHUFFLE, strict=True)],
        "named": [pair | {"id": each} for pair, each in zip(PAIRS, IDS, strict=True)],
        "twins": [PAIRS[0], PAIRS[1], PAIRS[0] | {"label": "neutral"}],
    }.items():
        workspace.build_db(rows, name=name, systems="always-true")
    return workspace


@pytest.fixture
def six(_six, tmp_path):
    """The six pairs as `plain`, numbered from 1, and as `named`, under ids of their own."""
    return Workspace(shutil.copyfile(_six.path, tmp_path / "entailment.duckdb"))


@pytest.fixture(scope="module")
def matched(_six):
    """Reads and matches a run without storing it, and gives one field in the order of the pairs."""
    with connection.reading(_six.path) as db:
        datasets = {each.name: each for each in catalog.datasets(db)}

        def run(given, dataset="plain", field="label", partial=False, **options):
            submission = predictions.read(source(given), reading_from(options))
            pairs = matching.pairs_of(db, datasets[dataset], submission)
            found = matching.matched(submission, pairs, dataset, partial)
            return [getattr(each, field) for _, each in sorted(found, key=lambda m: m[0])]

        yield run
