"""A function that has changed never shows its old figures as new, and loses no stored verdict."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

from tests.released import dump
from toolkit import ToolkitError, Workspace
from toolkit.systems.function.rechecking import MOST

pytestmark = pytest.mark.slow  # for the time that their fixtures take

SOURCE = """\
import json
from pathlib import Path

from toolkit import Decision

WEIGHTS = json.loads(Path("weights.json").read_text())


def predict(pairs):
    with open("asked.jsonl", "a") as log:
        print(json.dumps(pairs), file=log)
    return [decide(int(text.split()[1])) for text, _ in pairs]


def decide(number):
    if number in WEIGHTS.get("mute", ()):
        return None
    p = min(1, number / 100 + WEIGHTS.get("shift", 0) * (number in WEIGHTS.get("on", [number])))
    label = ("yes" if p > WEIGHTS["cut"] else "no") if "cut" in WEIGHTS else None
    chances = None if WEIGHTS.get("is_bare") else {"yes": p, "no": 1 - p}
    return Decision(label, chances, WEIGHTS.get("reason"))
"""
SPEC = "model.py:predict"
SIZES = {"low": range(80), "high": range(80, 100)}
RELEASED = Path(__file__).parents[1] / "released" / "format_2"


def rows(numbers):
    return [
        {"id": n, "text": f"Crate {n} fell.", "hypothesis": "A crate fell.", "label": str(n > 40)}
        for n in numbers
    ]


def train(**weights):
    Path("weights.json").write_text(json.dumps(weights))


def outdated(workspace):
    return {(row["system"], row["dataset"]) for row in workspace.sql("from runs where outdated")}


def scores(workspace, system, dataset):
    query = "select score from predictions where system = $s and dataset = $d order by position"
    return [row["score"] for row in workspace.sql(query, {"s": system, "d": dataset})]


@pytest.fixture(scope="module")
def _crates(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("crates") / "crates.duckdb")
    for name, numbers in SIZES.items():
        workspace.build_db(rows(numbers), name=name, systems="always-true")
    return workspace


@pytest.fixture
def crates(_crates, model):
    model.path.write_text(SOURCE)
    train()
    return Workspace(shutil.copyfile(_crates.path, "entailment.duckdb"))


@pytest.fixture
def scored(crates, model):
    crates.score(SPEC)
    assert len(model.asked()) == 100
    return crates


COMMANDS = {
    "score": lambda w, **o: w.score(SPEC, **o),
    "build-db": lambda w, **o: w.build_db(rows(SIZES["high"]), name="high", systems=SPEC, **o),
    "hybrid": lambda w, **o: w.score("hybrid", "high", over=SPEC, **o),
    "why": lambda w, **o: w.why("high", 90, system=SPEC, budget=1, **o),
    "probe": lambda w, **o: w.probe("high", SPEC, **o),
    "verify": lambda w, **o: w.verify(
        file=[{"answer": "A crate fell.", "source": "Crate 7 fell."}], name="a", system=SPEC, **o
    ),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_new_weights_are_refused_before_anything_is_mixed(scored, model, command):
    before = scored.sql("from _store.verdicts")
    train(shift=0.1)
    with pytest.raises(ToolkitError, match=r"(?s)has changed.*--keep-answers.*--as.*--replace"):
        COMMANDS[command](scored)
    assert len(model.asked()) == MOST
    assert scored.sql("from _store.verdicts") == before
    assert outdated(scored) == {("predict", "low"), ("predict", "high")}
    assert not any(row["problems"] for row in scored.check())


@pytest.mark.parametrize("command", ["score", "build-db", "hybrid", "why", "verify"])
def test_an_unchanged_function_is_asked_one_batch_and_one_that_samples_none(scored, model, command):
    COMMANDS[command](scored)
    assert [*map(len, model.batches())] == [MOST, *[1] * (command == "why")]  # and its one edit
    train(shift=0.1)
    COMMANDS[command](scored, keep_answers=True)
    assert (model.asked(), outdated(scored)) == ([], set())


@pytest.mark.parametrize(
    ("before", "after", "is_change"),
    [
        ({}, {"reason": "It rained."}, False),
        ({}, {"shift": 0.004}, False),
        ({}, {"shift": 0.02, "on": [49, 50]}, False),
        ({}, {"shift": 0.02}, True),
        ({}, {"shift": 0.2, "on": [49]}, True),
        ({}, {"shift": 0.2, "on": [0]}, True),
        ({}, {"shift": 0.2, "on": list(SIZES["high"])[:10]}, True),
        ({}, {"mute": [50]}, True),
        ({"cut": 0.5}, {"cut": 0.515}, True),
        ({"cut": 0.44, "is_bare": True}, {"cut": 0.4, "is_bare": True}, True),
        ({"cut": 0.98, "is_bare": True}, {"cut": 1, "is_bare": True}, True),
    ],
)
def test_what_counts_as_a_change(crates, cli, before, after, is_change):
    train(**before)
    crates.score(SPEC)
    train(**after)
    assert cli("score", SPEC).code == is_change == bool(outdated(crates))


def test_a_changed_function_stays_outdated_until_it_is_shown_or_said_to_be_as_it_was(scored, cli):
    scored.score("hybrid", "high", over="predict")
    for mend in (
        lambda: train() or scored.score(SPEC, "low"),
        lambda: cli("score", "predict", "--keep-answers"),
    ):
        train(shift=0.1)
        assert cli("score", SPEC).code == 1
        assert "has changed" in cli("score", "predict").err
        assert "hybrid is outdated" in cli("score", "hybrid", "--over", "predict").err
        assert outdated(scored) >= {("predict", "low"), ("predict", "high"), ("hybrid", "high")}
        mend()
        assert outdated(scored) == set()


def test_pairs_without_a_verdict_are_asked_again_once_they_get_one(crates, model):
    train(mute=[3, 60, 90])
    crates.score(SPEC)
    crates.score(SPEC)
    assert len(model.asked()) == 100 + MOST
    train()
    assert {row["answered"] for row in crates.score(SPEC)} == {1}
    assert (len(model.asked()), outdated(crates)) == (MOST + 3, set())


def test_a_function_that_fails_in_the_check_is_told_how_to_skip_it(scored, model):
    train(shift="far")
    with pytest.raises(ToolkitError, match=r"(?s)TypeError.*--keep-answers"):
        scored.score(SPEC)
    assert outdated(scored) == set()


def accepted(cli):
    refused = cli("score", SPEC, "--keep-answers")
    assert (refused.code, "100 stored verdicts" in refused.err) == (1, True)
    return re.search(r"--accept-edit \w+", refused.err)[0].split()


def test_an_edit_is_refused_until_that_very_edit_is_accepted(scored, model, cli):
    model.edit("import json\n", "import json  # for the log\n\n")
    assert (cli("score", SPEC).code, len(model.asked())) == (0, MOST)

    model.edit("def decide(", "def spare(): ...\ndef decide(")
    acceptance = accepted(cli)
    assert (model.asked(), len(outdated(scored))) == ([], 2)
    assert "has changed since" in cli("eval", "--system", SPEC).err
    assert (cli("score", SPEC, *acceptance).code, len(model.asked())) == (0, MOST)
    assert (cli("score", SPEC).code, outdated(scored)) == (0, set())

    model.edit("number / 100", "number / 200")
    assert "source of 'predict' has changed" in cli("score", SPEC, *acceptance).err
    assert "no longer gives" in cli("score", SPEC, *accepted(cli)).err
    assert cli("score", SPEC, "--as", "halved").code == 0
    assert scored.eval(SPEC)[0]["system"] == "halved"
    assert scores(scored, "predict", "high")[0] == 0.8


@pytest.mark.parametrize(
    ("change", "replace"),
    [
        (lambda m: m.edit("/ 100", "/ 400"), lambda w: w.score(SPEC, "high", replace=True)),
        (lambda m: train(shift=-0.5, on=[80]), lambda w: COMMANDS["build-db"](w, replace=True)),
    ],
    ids=["score after an edit", "build-db after training"],
)
def test_replacing_sets_the_old_verdicts_aside(scored, model, change, replace):
    old = {name: scores(scored, "predict", name) for name in SIZES}
    scored.score("hybrid", "high", over=SPEC)
    change(model)
    replace(scored)
    new = scores(scored, "predict", "high")
    assert (new[0] < 0.5, outdated(scored)) == (True, {("predict", "low")})
    scored.eval("hybrid")
    assert scores(scored, "hybrid", "high") == new
    with pytest.raises(ToolkitError, match="Name the function itself"):
        scored.score("predict", "low")

    model.batches()
    scored.score("predict@1")
    assert ({name: scores(scored, "predict@1", name) for name in SIZES}, model.asked()) == (old, [])
    assert {row["system"] for row in scored.eval(SPEC)} == {"predict"}
    scored.remove(systems="predict")
    assert len(scored.sql("from _store.verdicts")) == 100
    scored.remove(systems="predict@1")
    assert len(scored.sql("from _store.verdicts")) == 0


def test_replacing_a_dataset_leaves_an_unchanged_functions_verdicts(scored, model):
    scored.build_db(rows(range(90, 102)), name="high", systems=SPEC, replace=True)
    assert len(model.asked()) == MOST + 2


def test_a_notebooks_object_that_counts_its_calls_is_the_same_until_it_is_tuned(crates):
    class Sampler:
        calls, bias = 0, 0.5

        def __call__(self, pairs):
            self.calls += 1
            return ["yes" if random.random() < self.bias else "no" for _ in pairs]

    sampler = Sampler()
    first = crates.score(sampler, "high")
    assert crates.score(sampler, "high", keep_answers=True) == first
    sampler.bias = 0.9
    with pytest.raises(ToolkitError, match="--accept-edit"):
        crates.score(sampler, keep_answers=True)


def test_commands_that_store_nothing_pay_for_no_more_than_a_check(scored, model, caplog):
    before, pair = scored.path.read_bytes(), ("Crate 7 fell.", "A crate fell.")
    scored.search(pair[1], system=SPEC, top=20)
    assert len(model.asked()) == MOST
    assert (scored.judge(*pair, SPEC).score, model.asked()) == (0.07, [pair])
    train(shift=0.5)
    assert scored.judge(*pair, SPEC, keep_answers=True).score == 0.07
    scored.verify(*pair[::-1], system=SPEC, keep_answers=True)
    assert model.asked() == []
    assert (scored.judge(*pair, SPEC).score, model.asked()) == (pytest.approx(0.57), [pair])
    assert min(hit["system_score"] for hit in scored.search(pair[1], system=SPEC, top=20)) >= 0.5
    assert (len(model.asked()), "no longer gives" in caplog.text) == (40, True)
    model.edit("/ 100", "/ 700")
    assert scored.judge(*pair, SPEC, keep_answers=True).score == pytest.approx(0.51)
    assert scored.path.read_bytes() == before


def test_a_hybrid_follows_its_function_onto_a_grown_dataset(crates):
    def state():
        assert not any(row["problems"] for row in crates.check())
        (run,) = crates.sql("from runs where system = 'hybrid'")
        return run["coverage"], run["outdated"]

    crates.score("hybrid", "high", over=SPEC)
    crates.build_db(rows(range(75, 100)), name="high", systems="dep", replace=True)
    assert state() == (0.8, True)
    crates.score("hybrid", "high", over="predict")
    assert state() == (0.8, True)
    crates.score(SPEC, "high")
    crates.score("hybrid", "high", over="predict")
    assert state() == (1, False)


def test_a_hybrid_over_a_partial_import_is_no_damage_but_one_that_lacks_a_pair_is(crates):
    crates.import_run([{"id": 80, "prediction": "yes"}], "high", as_name="few", partial=True)
    crates.score("hybrid", "high", over="few")
    assert not any(row["problems"] for row in crates.check())
    lose = "delete from _store.predictions where run_id = (select max(run_id) from _store.runs)"
    crates.sql(lose, write=True)
    assert any(row["problems"] for row in crates.check())


@pytest.mark.parametrize("is_changed", [False, True])
def test_the_verdicts_of_release_0_2_are_checked_and_used(tmp_path, caplog, is_changed):
    workspace = Workspace(dump.restore(RELEASED, tmp_path / "released.duckdb"))
    workspace.migrate()
    source = (RELEASED / "inputs" / "own_model.py").read_text()
    Path("own_model.py").write_text(source.replace("0.9", "0.7") if is_changed else source)
    kept = ("from _store.verdicts", "from predictions where system = 'overlap' order by all")
    before = [*map(workspace.sql, kept)]
    if is_changed:
        with pytest.raises(ToolkitError, match="no longer gives"):
            workspace.score("own_model:overlap", ["town", "habits"])
    else:
        assert workspace.why("town", [1, 6, 10], system="own_model:overlap", budget=2) is not None
        workspace.score("own_model.py:overlap", ["town", "habits"])
    assert [*map(workspace.sql, kept)] == before
    assert (("overlap", "town") in outdated(workspace)) == is_changed
