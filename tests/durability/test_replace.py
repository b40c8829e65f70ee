"""A changed file under a name that is taken."""

from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte

PAIRS = SAMPLE[:3]


@pytest.fixture
def load(cli):
    def run(pairs, *options):
        return cli("build-db", write_rte(Path("own.xml"), pairs), "--system", "dep", *options)

    return run


@pytest.fixture
def own(workspace, load):
    assert load(PAIRS).code == 0
    workspace.score("dep", "own", as_name="strict", threshold=0.9)
    return workspace


def scores(workspace):
    rows = workspace.sql("from predictions where dataset = 'own'")
    return {(row["system"], row["pair_id"]): row["score"] for row in rows}


def test_a_change_is_refused_without_the_flag(own, load):
    before = own.path.read_bytes()
    done = load(PAIRS[:2])
    assert done.code == 1
    assert "--replace" in done.err
    assert own.path.read_bytes() == before


@pytest.mark.slow
def test_other_labels_order_and_fewer_pairs_keep_the_runs(own, load, parsed, monkeypatch):
    before, others = scores(own), own.eval(datasets="sample")
    monkeypatch.setattr(
        "toolkit.systems.containment.Containment.score", lambda *_: pytest.fail("scored again")
    )
    done = load([(*pair[:4], "TRUE") for pair in PAIRS[:0:-1]], "--replace")
    assert done.code == 0, done.err
    assert done.err.count("is kept") == 2
    assert scores(own) == {key: score for key, score in before.items() if key[1] != "1"}
    assert len(own.sql("select distinct gold from pairs where dataset = 'own'")) == 1
    assert own.eval(datasets="sample") == others
    assert not any(row["problems"] for row in own.check())
    assert parsed == []


@pytest.mark.slow
def test_another_sentence_has_every_run_scored_again(own, load, parsed):
    before = scores(own)
    done = load([*PAIRS[:2], (*PAIRS[2][:3], "The baker sold a shop.", "TRUE")], "--replace")
    assert done.err.count("is scored again") == 2
    after = scores(own)
    assert after.keys() == before.keys()
    assert {key for key in after if after[key] != before[key]} == {("dep", "3"), ("strict", "3")}
    assert not any(row["problems"] for row in own.check())
    assert parsed == ["The baker sold a shop."]
