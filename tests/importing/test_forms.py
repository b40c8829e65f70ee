"""Each form in which predictions come, read without a database."""

import math

import numpy as np
import pandas as pd
import pytest

from tests.importing.given import NOT, C, E, N
from toolkit.errors import ToolkitError

ORDER = {"labels": [C, E, N]}
LOGITS = [[-1.5, 2.0, 0.0], [3.0, -2.0, 0.5]]


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ("id,prediction\n7,entailment\n4,contradiction\n", {}),
        ("pairID\tgold_label\tpred\n7\tneutral\tENTAILMENT\n4\tneutral\tContradiction\n", {}),
        ('[{"id": 7, "label": "e"}, {"id": 4, "label": "c"}]', {}),
        ('{"idx": 7, "label": "LABEL_1"}\n{"idx": 4, "label": "LABEL_0"}\n', ORDER),
        ("7,entailment,\n4,contradiction,\n", {}),
        ("7 entailment 0.9\n4 contradiction 0.8\n", {}),
        ("7,neutral,entailment\n4,neutral,contradiction\n", {"columns": ["id", "gold", "prediction"]}),
        ("key,mine\n7,1\n4,0\n", {"id_column": "key", "label_column": "mine", **ORDER}),
        ("id,label,p_entailment,p_neutral,p_contradiction\n7,n,.7,.2,.1\n4,n,.1,.2,.7\n", {}),
        ("id,logit_0,logit_1,logit_2\n7,-1,2,0\n4,3,-2,0\n", ORDER),
        ('id,logits\n7,"[-1, 2, 0]"\n4,[ 3. -2.  0.5]\n', ORDER),
        ([{"id": 7, "predictions": LOGITS[0]}, {"id": 4, "predictions": LOGITS[1]}], ORDER),
        ([{"id": 7, "probs": {E: 0.9, C: 0.1}}, {"id": 4, "probs": {E: 0.2, C: 0.8}}], {}),
        ([(7, E), (4, C)], {}),
        ([(7, 1), (4, 0)], {"columns": ["id", "prediction"], **ORDER}),
        (pd.DataFrame({"id": [7.0, 4.0], "prediction": [1.0, 0.0]}), ORDER),
    ],
)  # fmt: skip
def test_by_id(read, given, options):
    assert [(each.pair_id, each.label) for each in read(given, **options)] == [("7", E), ("4", C)]


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ("entailment\ncontradiction\n", {}),
        ("1\n0\n", ORDER),
        ("[1, 0]", ORDER),
        (str(LOGITS), ORDER),
        ("0.1,0.7,0.2\n1.0,0.0,0.0\n", ORDER),
        ("0,1,0\n1,0,0\n", ORDER),
        ("index\tprediction\n0\tentailment\n1\tcontradiction\n", {"id_column": "none"}),
        ([E, C], {}),
        (LOGITS, ORDER),
        (np.array([1, 0]), ORDER),
        (np.array([E, C]), {}),
        (np.array(LOGITS, dtype=np.float32), ORDER),
        (list(np.array(LOGITS)), ORDER),
        (pd.Series([1, 0]), ORDER),
        (pd.DataFrame(LOGITS), ORDER),
        ([[{"label": E, "score": p}, {"label": C, "score": 1 - p}] for p in (0.9, 0.2)], {}),
    ],
)
def test_by_position(read, given, options):
    assert [(each.pair_id, each.label) for each in read(given, **options)] == [(None, E), (None, C)]


def test_parquet(read, tmp_path):
    pd.DataFrame({"id": ["a", "b"], "logits": LOGITS}).to_parquet(tmp_path / "run.parquet")
    found = read(tmp_path / "run.parquet", **ORDER)
    assert [(each.pair_id, each.label) for each in found] == [("a", E), ("b", C)]


def test_logits_become_probabilities_and_probabilities_stay(read):
    (from_logits,) = read([[math.log(p) + 5 for p in (0.5, 0.2, 0.3)]], **ORDER)
    (as_given,) = read([[0.5, 0.2, 0.3]], **ORDER)
    for each in (from_logits, as_given):
        assert each.probabilities == pytest.approx({C: 0.5, E: 0.2, N: 0.3})
        assert (each.score, each.confidence) == pytest.approx((0.2, 0.5))


@pytest.mark.parametrize("given", ["1.0\n0.25\n", "[1.0, 0.25]", np.array([1.0, 0.25])])
def test_one_probability_to_a_row(read, given):
    with pytest.raises(ToolkitError, match="--columns score"):
        read(given)
    found = [(each.label, each.confidence) for each in read(given, columns=["score"])]
    assert found == [(E, 1.0), (NOT, 0.75)]


@pytest.mark.parametrize("rejected_score", [0.25, 0.75])
def test_a_score_is_of_entailment_or_of_the_label(read, rejected_score):
    found = read([{"label": E, "score": 0.625}, {"label": NOT, "score": rejected_score}])
    assert [(each.score, each.confidence) for each in found] == [(0.625, 0.625), (0.25, 0.75)]


@pytest.mark.parametrize("scale", [0.01, 1, 100])
def test_confidences_on_any_scale_rank_accepted_pairs_first(read, scale):
    confidences = [scale * each for each in (0.9, 0.1, 0.1, 0.9)]
    found = read(["YES", "YES", "NO", "NO"], confidences)
    scores = [each.score for each in found]
    assert scores == sorted(set(scores), reverse=True)
    assert [each.confidence for each in found] == confidences


@pytest.mark.parametrize("confidences", ["0.9\n0.6\n", "conf\n0.9\n0.6\n", "4\t0.6\n7\t0.9\n"])
def test_confidences_from_a_second_file(read, confidences):
    assert [each.confidence for each in read("7 YES\n4 NO\n", confidences)] == [0.9, 0.6]


@pytest.mark.parametrize(("ranked", "scores"), [("no", [1, 0]), ("yes", [1, 0.5])])
def test_an_rte_run_file(read, ranked, scores):
    found = read(f"ranked: {ranked}\n7 YES\n4 NO\n")
    assert [(each.pair_id, each.label) for each in found] == [("7", E), ("4", NOT)]
    assert [each.score for each in found] == scores


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([], {}, "holds no predictions"),
        ("ranked: no\n", {}, "holds no predictions"),
        ("1\n0\n", {}, "integer labels.*--labels"),
        (LOGITS, {}, "3 class scores.*--labels"),
        (LOGITS, {"labels": [E, NOT]}, "3 class scores"),
        ([(7, 1), (4, 0)], {"labels": [E, NOT]}, "--columns"),
        ([(7, 0.9), (4, 0.3)], {"labels": [E, NOT]}, "--columns"),
        ("7,neutral,entailment\n4,neutral,neutral\n", {}, "--columns"),
        ("id,mine\n7,YES\n", {}, "among id, mine.*--label-column"),
        ("id,pred\n7,YES\n", {"label_column": "mine"}, "no column 'mine'"),
        ("YES\nmaybe\nNO\n", {}, "line 2: unknown label 'maybe'"),
        ([[0.5, 0.1, 0.4], [0.5, 0.5]], ORDER, "row 2: 2 values where 3"),
        ([[0.5, 0.1, 0.4], [0.5, math.nan, 0.5]], ORDER, "row 2: .*no finite number"),
        ("id,score\n7,3.5\n", {}, "no probability"),
        ("id,pred\n7,YES\n,NO\n", {}, "ids in some rows only"),
        ("7 YES\n4 NO\n", {"confidences": "0.5\n"}, "1 confidences for 2"),
        ("7 YES\n4 NO\n", {"confidences": "7 0.5\n5 0.5\n"}, "other ids"),
    ],
)
def test_what_is_doubtful_is_refused(read, given, options, message):
    with pytest.raises(ToolkitError, match=message):
        read(given, **options)
