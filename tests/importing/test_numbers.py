"""What the numbers in a run mean. None is altered."""

import logging
import math
import random

import pandas as pd
import pytest

from tests.importing.given import NOT, C, E, N
from toolkit.errors import ToolkitError

ORDER = {"labels": [C, E, N]}


def ranked(**scores):
    return [{"label": label, "score": score} for label, score in scores.items()]


@pytest.mark.parametrize(
    ("given", "options", "chances"),
    [
        ([ranked(neutral=0.6, entailment=0.3)], {}, {N: 0.6, E: 0.3}),
        ([[ranked(NEUTRAL=0.6, ENTAILMENT=0.3)]], {}, {N: 0.6, E: 0.3}),
        ([ranked(LABEL_2=0.6, LABEL_1=0.3)], ORDER, {N: 0.6, E: 0.3}),
        ([ranked(unsure=0.6, fine=0.3)], {"label_map": "unsure=n,fine=e"}, {N: 0.6, E: 0.3}),
        ([{"prediction": ranked(neutral=0.9, entailment=0.8)}], {}, {N: 0.9, E: 0.8}),
        ([{"labels": [N, C, E], "scores": [0.5, 0.4, 0.1]}], {}, {N: 0.5, C: 0.4, E: 0.1}),
        ([{"probs": {"yes": 0.2, "no": 0.8}}], {}, {E: 0.2, NOT: 0.8}),
        ("p_entailment,p_neutral,p_contradiction\n.3,.4,.2\n", {}, {E: 0.3, N: 0.4, C: 0.2}),
        ("prob_0,prob_1,prob_2\n7,57.7,33\n", ORDER, {C: 0.07, E: 0.577, N: 0.33}),
        ("entailment;neutral\n57,7%;42,3%\n", {}, {E: 0.577, N: 0.423}),
        ("p_yes,p_no,logit_yes,logit_no\n.7,.3,5,1\n", {}, {E: 0.7, NOT: 0.3}),
        ([[0.3, 0.3, 0.3]], ORDER, {C: 0.3, E: 0.3, N: 0.3}),
        ([[10.5, 80, 9.5]], ORDER, {C: 0.105, E: 0.8, N: 0.095}),
        ([[0.9, 0.8, 0.1]], {"scores": "probabilities", **ORDER}, {C: 0.9, E: 0.8, N: 0.1}),
        ([{"out": {"p": [0.1, 0.7, 0.2]}}], {"score_column": "out.p", **ORDER}, {C: 0.1, E: 0.7, N: 0.2}),
    ],
)  # fmt: skip
def test_probabilities_stay_as_they_are(read, given, options, chances):
    (found,) = read(given, **options)
    assert (found.probabilities, found.confidence) == (chances, max(chances.values()))


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ([[1, 0.0]], {"scores": "logits", "labels": [E, NOT]}),
        ("logit_0,logit_1\n1.25,0.25\n", {"labels": [E, NOT]}),
        ([ranked(entailment=0.5, not_entailment=-0.5)], {}),
        ([[1.0]], {"columns": "score", "scores": "logits"}),
    ],
)
def test_logits(read, given, options):
    (found,) = read(given, **options)
    assert (found.label, found.confidence) == (E, pytest.approx(1 / (1 + math.exp(-1))))


def test_any_top_few_of_a_pipeline_keep_their_numbers(read):
    chance = random.Random(5)
    for top_k in (1, 2, 3):
        rows = []
        for _ in range(30):
            weights = sorted((chance.random() for _ in range(3)), reverse=True)
            shares = [round(each / sum(weights), 3) for each in weights][:top_k]
            rows.append(ranked(**dict(zip(chance.sample([E, N, C], 3), shares, strict=False))))
        for given in (rows, pd.DataFrame({"prediction": rows}).to_csv()):
            found = [(each.label, each.confidence) for each in read(given)]
            assert found == [(row[0]["label"], row[0]["score"]) for row in rows]


def test_entailment_gets_what_the_top_two_leave(read):
    assert read([ranked(neutral=0.5, contradiction=0.375)])[0].score == 0.125


def test_zero_shot_with_the_hypothesis_as_its_one_candidate(read):
    (found,) = read([{"sequence": "It pours.", "labels": ["It is dry."], "scores": [0.2]}])
    assert (found.label, found.score) == (NOT, 0.2)


OWN_CUT = "prediction,{}\nyes,0.9\nno,0.6\n"


@pytest.mark.parametrize(
    ("given", "options", "scores"),
    [
        (OWN_CUT.format("p_entailment"), {}, [0.9, 0.6]),
        (OWN_CUT.format("entailment_score"), {}, [0.9, 0.6]),
        (OWN_CUT.format("score"), {"score_column": "score"}, [0.9, 0.6]),
        (OWN_CUT.format("score"), {"confidence_column": "score"}, [0.9, 0.4]),
        (ranked(entailment=0.9, neutral=0.6), {}, [0.9, 0.4]),
        ("p_entailment\n91\n8\n", {}, [0.91, 0.08]),
        ("label,score,p_entailment,p_neutral\ne,.9,.9,.1\nn,.6,.4,.6\n", {}, [0.9, 0.4]),
    ],
)
def test_one_score_to_a_row(read, given, options, scores):
    assert [each.score for each in read(given, **options)] == scores


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (OWN_CUT.format("score"), {}, "two readings.*--score-column score.*--confidence-column"),
        ([[0.9, 0.8, 0.1]], ORDER, "--scores probabilities or --scores logits"),
        ([[0.1, 0.8, 0.1], [0.2, 0.7, 0.1], [0.2, 7, 0.1]], ORDER, "two readings"),
        ([{"probs": [-1, 2, 0]}], ORDER, "from -1 to 2.*--scores logits"),
        ([ranked(LABEL_0=0.6, LABEL_1=0.3)], {}, "--labels"),
        ([[0.5, 0.5]], {"scores": "odds"}, "Give probabilities, logits or reversed"),
    ],
)
def test_numbers_with_two_readings_are_refused(read, given, options, message):
    with pytest.raises(ToolkitError, match=message):
        read(given, **options)


def test_a_threshold_is_never_put_on_scaled_confidences(six):
    run = [{"prediction": E, "confidence": each} for each in (95, 60, 70, 80, 55, 99)]
    with pytest.raises(ToolkitError, match="no probability of entailment"):
        six.import_run(run, "plain", as_name="mine", threshold=0.9)


def test_a_missing_score_is_not_made_up(read):
    given = "label,p_entailment\nyes,\nyes,0.7\n"
    with pytest.raises(ToolkitError, match=r"no score in 1 of its rows.*--score-column none"):
        read(given)
    assert [each.score for each in read(given, score_column="none")] == [1, 1]


def test_confidences_beyond_1_are_kept_and_explained(read, caplog):
    caplog.set_level(logging.INFO)
    found = read("pred,conf\nyes,80\nno,40\n")
    assert [(each.confidence, each.score) for each in found] == [(80, 1), (40, 0.25)]
    assert "not all between 0 and 1" in caplog.text


@pytest.mark.parametrize(
    ("value", "message", "useless"),
    [
        ("1.0000002", "1.0000002 at id b. Mend or clip", "--scores probabilities"),
        ("#DIV/0!", "no finite number", "--label-map"),
    ],
)
def test_a_stray_number_gets_advice_that_helps(read, value, message, useless):
    with pytest.raises(ToolkitError, match=message) as refusal:
        read(f"id,p_entailment\na,0.5\nb,{value}\nc,0.25\n")
    assert useless not in str(refusal.value)
