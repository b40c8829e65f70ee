import asyncio
import itertools
import json
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from toolkit import Decision
from toolkit.systems.function import calling
from toolkit.systems.function.loading import Callee
from toolkit.systems.verdicts import decided

PAIRS = [
    {"pair": f"pair {n}", "text": "A cat sat.", "hypothesis": f"{n} cats sat.", "text_id": 0, "hypothesis_id": n}
    for n in (1, 2, 3)
]  # fmt: skip


def ask(function, *rest):
    return calling.ask(Callee(function), *rest)


def asked(answers, labels=None):
    def predict(pairs):
        return answers

    return ask(predict, "mine", PAIRS, labels)


def test_each_kind_of_answer_is_a_row():
    rows, error = asked(
        [" Entails.\n", {"Yes": 0.25, "no": 0.74}, Decision(None, None, "\0\ud800")]
    )
    empty = dict.fromkeys(["label", "p_entailment", "p_neutral", "p_contradiction"])
    empty |= {"p_not_entailment": None, "rationale": None, "text_id": 0}
    assert error is None
    assert pa.Table.from_pylist(rows).drop_columns(["pair", "text", "hypothesis"]).to_pylist() == [
        empty | {"hypothesis_id": 1, "label": "entails"},
        empty | {"hypothesis_id": 2, "p_entailment": 0.25, "p_not_entailment": 0.74},
        empty | {"hypothesis_id": 3, "rationale": "\0\ufffd"},
    ]


@pytest.mark.parametrize(
    ("answers", "labels"),
    [
        (iter(["yes", None, "no"]), ["yes", None, "no"]),
        (pd.Series(["yes", None, "no"], index=[5, 4, 3]), ["yes", None, "no"]),
        (np.array([True, False, True]), ["true", "false", "true"]),
        (np.array([1, 0, 1]), ["entailment", "neutral", "entailment"]),
    ],
)
def test_any_iterable_will_do(answers, labels):
    rows, error = asked(answers, ["neutral", "entailment"])
    assert ([row["label"] for row in rows], error) == (labels, None)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (["yes"], "returned 1 verdict for the batch of 3 that starts with pair 1: ['yes']"),
        (itertools.repeat("yes"), "4 verdicts or more"),
        ("yes", "returned 'yes' in place of a list"),
        (None, "returned None in place of a list"),
        ({"e": 1, "n": 0, "c": 0}, "in place of a list"),
        (pd.DataFrame({"e": [1], "n": [0], "c": [0]}), "in place of a list"),
    ],
)
def test_a_wrong_shape_stores_nothing(answers, message):
    rows, error = asked(answers)
    assert rows == []
    assert message in str(error)
    assert "def predict(pairs):" in str(error)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("maybe", "None is the way"),
        ("", "None is the way"),
        (float("nan"), "None is the way"),
        (0.7, "None is the way"),
        (("yes", "because"), "toolkit.Decision"),
        (1, "--labels"),
        ({"yes": float("nan"), "no": 1}, "from 0 to 1"),
        ({"yes": -0.5, "no": 1.5}, "from 0 to 1"),
        ({"yes": 1}, "two or three"),
        ({"yes": 0.5, "no": 0.2}, "sum to 0.7"),
        ({"label": "yes", "score": 0.9}, 'each["label"]'),
        ([{"label": "yes", "score": 0.9}], 'one["label"]: one["score"]'),
        (np.array([0.5, 0.5]), "dict(zip(labels, each))"),
        (Decision("yes", rationale=3), "rationale is a string"),
    ],
)
def test_a_bad_answer_is_refused_and_the_others_are_kept(answer, message):
    rows, error = asked(["yes", answer, None])
    assert [row["hypothesis_id"] for row in rows] == [1, 3]
    assert all(part in str(error) for part in (message, "for pair 2.", "def predict(pairs):"))


def in_a_loop(pairs):
    for _, hypothesis in pairs:
        json.loads("[" if hypothesis.startswith("2") else "1")
        yield "yes"


def in_a_helper(pairs):
    def one(pair):
        return pair[1].startswith("3") and sys.exit("enough")

    return list(map(one, pairs))


def by_the_pair(text, hypothesis):
    return "yes"


@pytest.mark.parametrize(
    ("function", "parts"),
    [
        (in_a_loop, ["with JSONDecodeError", 'json.loads("["', "--batch-size 1"]),
        (in_a_helper, ["with SystemExit: enough", "return pair[1]"]),
        (by_the_pair, ["TypeError", "def by_the_pair", "list of (text, hypothesis)"]),
    ],
)
def test_an_exception_names_the_batch_and_the_users_line(function, parts):
    rows, error = ask(function, "mine", PAIRS, None)
    assert rows == []
    assert all(
        part in str(error) for part in [*parts, "starts with pair 1", f"{__file__}, line "]
    ), error
    assert type(error.__cause__).__name__ in str(error)


def test_prints_go_to_stderr_and_an_interrupt_passes(capsys):
    def predict(pairs):
        print(pairs.pop())  # noqa: T201
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ask(predict, "mine", PAIRS, None)
    assert capsys.readouterr() == ("", "('A cat sat.', '3 cats sat.')\n")


def test_async_functions_share_one_loop_even_in_a_notebook():
    loops = set()

    async def predict(pairs):
        loops.add(asyncio.get_running_loop())
        await asyncio.sleep(0)
        return ["yes", "no", pairs[2] and None]

    async def cell(pairs):
        return ask(predict, "mine", pairs, None)

    assert (
        ask(predict, "mine", PAIRS, None) == asyncio.run(cell(PAIRS)) == asked(["yes", "no", None])
    )
    assert "pairs[2] and None" in str(asyncio.run(cell(PAIRS[:1]))[1])
    assert len(loops) == 1


def test_rows_are_decided_in_each_others_company():
    chances = {"e": np.float32(0.25), "n": 0.5, "c": 0.25}
    rows, _ = asked([Decision(None, rationale="Unsure."), chances, Decision("yes", chances)])
    assert [list(row.values()) for row in decided(rows)] == [
        [None, None, None],
        ["neutral", 0.25, 0.5],
        ["entailment", 0.25, 0.25],
    ]
    two_way, three_way = asked(["no", "yes", None])[0], asked(["no", "yes", "unknown"])[0]
    assert [decided(each)[0]["label"] for each in (two_way, three_way)] == [
        "not_entailment",
        "contradiction",
    ]
    assert decided([]) == []


def test_a_function_that_reorders_its_list_is_refused():
    def predict(pairs):
        pairs.reverse()
        return ["yes"] * len(pairs)

    rows, error = ask(predict, "mine", PAIRS, None)
    assert (rows, "changed the order" in str(error)) == ([], True)
