"""Verdicts cost money: each is asked for once, and none is lost or mixed with another version's."""

import json
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import ToolkitError, UsageError, Workspace

PAIRS = [pair[2:4] for pair in SAMPLE]
NEW = ("10", "IE", "The cat sat.", "A cat sat.", "TRUE")
# Without the check of stored verdicts, whose calls test_rechecking.py counts.
SCORE = ("score", "model.py:predict", "--batch-size", 2, "--keep-answers")


def entailed(workspace, system="predict"):
    query = "select pair_id from predictions where system = $system and label = 'entailment'"
    return sorted(row["pair_id"] for row in workspace.sql(query, {"system": system}))


def saying(pairs, label):
    return [label] * len(pairs)


@pytest.mark.slow
def test_a_function_serves_wherever_a_system_is_named(workspace, model, cli):
    assert cli("score", "model:predict", "--batch-size", 4).code == 0
    assert model.batches() == [PAIRS[:4], PAIRS[4:8], PAIRS[8:]]
    assert entailed(workspace) == ["1", "4", "6", "7", "9"]

    named = ("--system", "model.py:predict", "--format", "json")
    assert [(row["system"], row["accuracy"]) for row in cli("eval", *named).rows] == [
        ("predict", 7 / 8)
    ]
    assert cli("explain", "sample", 2, *named).rows[0]["label"] == "neutral"
    assert cli("compare", "dep", "model:predict", *named[2:]).rows[0]["accuracy_b"] == 7 / 8
    assert cli("export", "--out", "run.csv", *named).rows[0]["rows"] == 9
    for command in (["sweep"], ["calibration"], ["slices", "discover"]):
        assert cli(*command, *named).code == 0
    assert model.asked() == []

    assert cli("judge", *NEW[2:4], *named).rows[0]["label"] == "neutral"
    assert cli("search", "A pilot slept.", *named).rows[0]["label"] == "neutral"
    assert model.asked() == [NEW[2:4], (PAIRS[4][0], "A pilot slept.")]
    assert [row["removed"] for row in cli("remove", *named).rows] == ["run", "system"]
    assert workspace.sql("from _store.verdicts").to_arrow().num_rows == 0


@pytest.mark.slow
def test_callables_serve_too_and_are_told_apart(workspace):
    yes, no = partial(saying, label="yes"), partial(saying, label="no")
    assert workspace.score(yes, "sample")[0]["system"] == "saying"
    workspace.score(no, as_name="never")
    assert [row["system"] for row in workspace.eval([no, yes])] == ["never", "saying"]
    assert workspace.compare(no, yes, by=None)[0]["difference"] == 5 / 8 - 3 / 8
    assert workspace.explain("sample", 1, no).label == "not_entailment"

    assert workspace.search("A pilot slept.", system=lambda pairs: yes(pairs))[0]["label"]
    with pytest.raises(UsageError, match="as_name"):
        workspace.score(lambda pairs: yes(pairs))


@pytest.mark.slow
def test_a_function_may_ask_the_toolkit(workspace):
    def second_opinion(pairs):
        return [workspace.judge(*pair, "always-true").label for pair in pairs[:1]] * len(pairs)

    assert workspace.score(second_opinion)[0]["recall"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mishap", "code", "parts"),
    [
        ("exception", 1, ["pair 5 of sample", "the line is busy", "line 24: raise Connection"]),
        ("SIGINT", 130, ["Run the same command again"]),
    ],
)
def test_it_resumes_after_a_mishap(workspace, model, cli, mishap, code, parts):
    model.meets(mishap)
    stopped = cli(*SCORE)
    assert (stopped.code, stopped.out) == (code, "")
    assert all(part in stopped.err for part in [*parts, "4 new verdicts"]), stopped.err
    assert (model.asked(), entailed(workspace)) == (PAIRS[:4], [])
    assert "5 of 9 pairs to go" in cli(*SCORE).err
    assert (model.asked(), len(entailed(workspace))) == (PAIRS[4:], 5)


@pytest.mark.slow
def test_it_resumes_after_a_kill(workspace, model, cli):
    model.meets("SIGKILL")
    killed = subprocess.run([sys.executable, "-m", "toolkit", *map(str, SCORE)])
    assert (killed.returncode, model.asked()) == (-signal.SIGKILL, PAIRS[:4])
    assert (cli(*SCORE).code, model.asked()) == (0, PAIRS[4:])
    assert not any(row["problems"] for row in workspace.check())


@pytest.mark.slow
def test_no_pair_is_asked_twice(workspace, model):
    def build(pairs, **options):
        source = write_rte(Path("more.xml"), pairs)
        (row,) = workspace.build_db(
            source, systems="model.py:predict", keep_answers=True, **options
        )
        return row["n"], model.asked()

    workspace.score("model.py:predict")
    assert model.asked() == PAIRS
    assert build([SAMPLE[0], NEW, ("11", *NEW[1:])]) == (3, [NEW[2:4]])
    changed = [("12", "QA", "The cat sat.", "A dog sat.", "FALSE"), (*NEW[:4], "FALSE")]
    assert build(changed, replace=True) == (2, [changed[0][2:4]])
    assert build(changed, parser="de_core_news_sm") == (2, [])
    workspace.sql("insert into user_words values ('negator', 'hardly')", write=True)
    workspace.remove(systems="predict", datasets="sample")
    assert (len(workspace.score("model.py:predict", keep_answers=True)), model.asked()) == (2, [])


@pytest.mark.slow
def test_replace_asks_again_and_resumes(workspace, model, cli):
    cli(*SCORE)
    model.batches()
    model.meets("SIGINT")
    assert (cli(*SCORE, "--replace").code, model.asked()) == (130, PAIRS[:4])
    assert (cli(*SCORE, "--replace").code, model.asked()) == (0, PAIRS[4:])
    assert (cli(*SCORE, "--replace").code, model.asked()) == (0, PAIRS)


@pytest.mark.slow
def test_answers_go_only_for_a_function_that_can_be_asked(workspace, model, cli):
    cli(*SCORE)
    Path("other").mkdir()
    Path("other/model.py").write_text("import absent_library\ndef predict(pairs): ...")
    for command, message in [
        (("score", "other/model.py:predict", "--replace"), "absent_library"),
        (("score", "predict", "--replace"), "Name the function itself"),
        (("score", "predict", "--replace", "--labels", "yes,no"), "Name the function itself"),
        (("score", "predict", "--as", "copy"), "Name the function itself"),
        (("score", "dep", "--as", "predict"), "9 stored verdicts"),
        (("remove", "--system", "other/model.py:predict"), "has no run"),
    ]:
        refused = cli(*command)
        assert refused.code == 1
        assert message in refused.err
    assert len(workspace.sql("from _store.verdicts")) == 9
    assert [row["name"] for row in workspace.sql("from _store.systems")] == ["predict"]


@pytest.mark.slow
def test_a_first_build_that_fails_keeps_its_answers(model):
    workspace, source = Workspace("new.duckdb"), write_rte(Path("few.xml"), SAMPLE[3:5])
    build = partial(
        workspace.build_db, source, systems="model.py:predict", batch_size=1, keep_answers=True
    )
    model.meets("exception")
    with pytest.raises(ToolkitError, match="pair 5 of few") as failure:
        build()
    assert isinstance(failure.value.__cause__, ConnectionError)
    assert (build()[0]["accuracy"], model.asked()) == (1, PAIRS[3:5])


@pytest.mark.slow
def test_what_a_function_prints_stays_out_of_the_results(workspace):
    Path("noisy.py").write_text(
        "import os, sys\n"
        "print('loading'); os.system('echo fetching')\n"
        "def predict(pairs):\n"
        "    print('thinking'); os.system('echo working'); sys.__stdout__.write('done')\n"
        "    return ['yes'] * len(pairs)\n"
    )
    command = [sys.executable, "-m", "toolkit", "score", "noisy.py:predict", "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert json.loads(done.stdout)[0]["accuracy"] == 5 / 8
    assert all(word in done.stderr for word in ("loading", "fetching", "thinking", "working"))
