"""`judge` takes a short way to what a build would store."""

import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.pairs import SAMPLE
from toolkit import Workspace
from toolkit.systems.definitions import DEFAULTS

PAIRS = [
    *(pair[2:4] for pair in SAMPLE[:3]),
    ("Dogs bark.", "Dogs bark."),
    ("...", "Yes"),
    (
        "Acme, which was founded in Ohio and sold to Bolt for $5 million, denied that it had hired "
        "the tallest man in western Japan. No dog slept.",
        "Bolt bought Acme for more than $6 million and hired the tallest man in Japan.",
    ),
]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("judging") / "stored.duckdb")
    workspace.build_db([{"text": t, "hypothesis": h} for t, h in PAIRS], name="pairs")
    return workspace


@pytest.mark.slow
@pytest.mark.parametrize("system", DEFAULTS)
def test_pair_after_pair_gets_what_is_stored(stored, judge, system):
    for number, pair in enumerate(PAIRS, 1):
        expected = stored.explain("pairs", number, system)
        assert judge(*pair, system) == replace(expected, dataset=None, pair_id=None)


@pytest.mark.slow
def test_threads_may_share_a_workspace(judge):
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda pair: judge(*pair, "dep"), PAIRS))
    assert together == [judge(*pair, "dep") for pair in PAIRS]


@pytest.mark.slow
def test_a_decision_can_be_drawn_and_keeps_no_database_alive(judge):
    with Workspace() as workspace:
        decision = workspace.judge("Ada wrote code.", "Ada wrote.", "dep")
        scratch = weakref.ref(workspace._scratch())
    gc.collect()
    assert scratch() is None
    page = judge("Ada wrote code.", "Ada wrote.", "dep")._repr_html_()
    assert "Ada wrote code." in page
    assert pickle.loads(pickle.dumps(decision))._repr_html_() == page
