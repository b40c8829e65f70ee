"""Votes in place of a label, and beside one."""

import json
import random
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tests.readers.files import column, load, parquet, refusal
from tests.readers.test_columns_and_labels import NOT, C, E, N, labelled

THREE = [E, N, C]


def shares(source, **options):
    found = {}
    for row in load(source, **options).votes.to_pylist():
        found.setdefault(row["pair_id"], {})[row["label"]] = row["share"]
    return found


def voters(counts, names=THREE):
    return [name for name, count in zip(names, counts, strict=True) for _ in range(count)]


FORMS = {
    "counts": list,
    "shares": lambda counts: np.array(counts) / 5,
    "per cent": lambda counts: [20.0 * count for count in counts],
    "by label": lambda counts: dict(Counter(voters(counts, "enc"))),
    "by number": lambda counts: dict(enumerate(counts)),
    "annotators": voters,
    "annotators' numbers": lambda counts: voters(counts, range(3)),
}


@pytest.mark.parametrize("as_csv", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same(form, as_csv):
    chance = random.Random(0)
    draws = [Counter(chance.choices(THREE, k=5)) for _ in range(60)]
    rows = labelled(*(FORMS[form]([draw[label] for label in THREE]) for draw in draws))
    source = pd.DataFrame(rows).to_csv(index=False) if as_csv else rows
    golds = [draw.most_common(1)[0][0] if max(draw.values()) > 2 else None for draw in draws]
    assert set(golds) == {*THREE, None}
    assert column(source, "gold", labels=THREE) == golds
    assert list(shares(source, labels=THREE).values()) == [
        pytest.approx({label: draw[label] / 5 for label in THREE}) for draw in draws
    ]


@pytest.mark.parametrize("kind", [None, pa.map_(pa.string(), pa.int8())], ids=["struct", "map"])
def test_parquet_has_mappings_in_two_ways(kind):
    votes = pa.array([{"e": 3, "n": 1}, {"n": 2}], kind)
    source = parquet(pa.table({"t": ["a", "a"], "h": ["b", "b"], "label": votes}))
    assert shares(source) == {"1": {E: 0.75, N: 0.25}, "2": {E: 0, N: 1}}


def test_shares_stay_as_written_unless_rounding_spoils_their_sum():
    found = shares(labelled([0.7, 0.2, 0.1], [0.33, 0.33, 0.33]), labels=THREE)
    assert found == {"1": {E: 0.7, N: 0.2, C: 0.1}, "2": pytest.approx(dict.fromkeys(THREE, 1 / 3))}


def test_classes_of_one_label_are_added_up_first():
    rows = labelled([4, 3, 3])
    assert column(rows, "gold", labels=[E, NOT, NOT]) == [NOT]


def test_a_vote_means_what_it_does_in_the_whole_file():
    assert column(labelled(["no", "no", "yes"], ["unknown"]), "gold") == [C, N]


def test_no_votes_are_no_label():
    rows = labelled([], [0, 0, 0], {}, ["-", None], None, "[not entailment]")
    assert column(rows, "gold", labels=THREE) == [None] * 5 + [NOT]
    assert shares(rows, labels=THREE) == {}


def test_one_hot_labels():
    rows = labelled([0, 1, 0], [False, False, True])
    assert column(rows, "gold", labels=THREE) == [N, C]


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ([0.5, 0.5], "2 numbers for 3 labels"),
        ([2.5, -1.0, -0.5], "neither counts nor shares"),
        ([0.9, 0.8, 0.1], "neither counts nor shares"),
        (["1e999", 0, 0], "neither counts nor shares"),
        (["e", "maybe"], "unknown label 'maybe'"),
        ({"e": "many"}, "'many' is no count"),
    ],
)
def test_anything_else_is_a_bad_row(label, reason):
    rows = labelled(label, [3, 1, 0])
    assert reason in refusal(rows, labels=THREE)
    assert list(shares(rows, labels=THREE, skip_bad=True)) == ["2"]


def test_the_order_of_numbers_is_never_guessed():
    assert "--labels" in refusal(labelled([0.7, 0.2, 0.1]))


@pytest.mark.parametrize("other", [[2, 2, 1], [2, 2, 1, 2, 0]])
def test_numbers_that_may_be_counts_or_annotators_labels_are_refused(other):
    rows, numbered = labelled([0, 0, 1], other), "0=entailment,1=neutral,2=contradiction"
    assert f"--label-map {numbered}" in refusal(rows, labels=THREE)
    assert column(rows, "gold", label_map=numbered) == [E, C]


@pytest.mark.parametrize(
    "beside",
    [
        {"annotator_labels": [E, N, N, N]},
        {"annotator_labels": [0, 1, 1, 1]},
        {"label1": E, "label2": N, "label3": N, "label4": N, "label5": ""},
        {"label_counter": {"e": 1, "n": 3}},
    ],
)
def test_votes_beside_a_label_leave_it_and_the_other_fields_alone(beside):
    rows = [{"t": "a", "h": "b", "gold_label": E, **beside}]
    (pair,) = load(rows, labels=THREE).rows.to_pylist()
    assert pair["gold"] == E
    assert json.loads(pair["meta"]) == {name: value for name, value in beside.items() if value}
    assert shares(rows, labels=THREE) == {"1": {E: 0.25, N: 0.75}}


def test_they_do_not_change_what_a_label_means():
    assert column("t,h,label,label1\na,b,no,unknown", "gold") == [NOT]


@pytest.mark.parametrize(
    ("votes", "reason"),
    [
        ([["maybe"], [E]], "of 1 pair in votes are not kept. In one, unknown"),
        ([[1, 2], 7], "--labels"),
    ],
)
def test_nor_do_they_make_a_row_bad(caplog, votes, reason):
    assert column([{"t": "a", "h": "b", "label": E, "votes": v} for v in votes], "gold") == [E, E]
    assert reason in caplog.text


def test_votes_under_another_name_decide_only_when_asked(caplog):
    rows = [{"t": "a", "h": "b", "votes": [E, E, N]}]
    assert column(rows, "gold") == [None]
    assert "--label-column votes" in caplog.text
    assert column(rows, "gold", label_column="votes") == [E]


def test_glues_snli_has_more_votes_than_columns():
    header = "sentence1\tsentence2\tlabel1\tgold_label\n"
    source = header + "a\tb\te\te\nc\td\te\tn\tn\tn\t\tn\ne\tf\te\tn\t-\n"
    assert column(source, "gold") == [E, N, None]
    assert shares(source) == {"1": {E: 1, N: 0}, "2": {E: 0.25, N: 0.75}, "3": {E: 0.5, N: 0.5}}
    assert "5 fields where" in refusal(header + "a stray\ttab\tIt rained.\te\te\n")


@pytest.mark.slow
def test_public_votes(public_data):
    chaos = load(public_data / "chaosnli/dev.json", labels=THREE)
    assert Counter(chaos.rows["gold"].to_pylist()) == {E: 297, N: 235, C: 93, None: 4}
    for name in ("snli_1.0_test_hard.jsonl", "snli_dev_100.txt"):
        path = public_data / "snli" / name
        assert [max(each, key=each.get) for each in shares(path).values()] == column(path, "gold")
