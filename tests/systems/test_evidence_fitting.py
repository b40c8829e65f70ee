"""The additive model, on findings generated from known weights."""

import math
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from toolkit.systems import models
from toolkit.systems.evidence import additive
from toolkit.systems.evidence.features import listed
from toolkit.systems.evidence.findings import Finding, Findings


def generate(weights, size, seed, is_plain=False):
    chance, found, golds = Random(seed), {}, {}
    for key in range(size):
        values = {name: chance.uniform(0, 2) for name in weights}
        log_odds = sum(weights[name] * value for name, value in values.items())
        found[key] = Findings({n: Finding(value, None) for n, value in values.items()}, is_plain)
        follows = chance.random() < 1 / (1 + math.exp(-log_odds))
        golds[key] = "entailment" if follows else "not_entailment"
    return found, golds


def test_probabilities_are_calibrated_on_new_pairs():
    weights = {"unsupported_share": -2, "argument_kept": 2}
    model = additive.fit(*generate(weights, 2000, seed=0), two_way=True)
    found, golds = generate(weights, 5000, seed=1)
    bins = [[] for _ in range(5)]
    for key, each in found.items():
        p = model.decide(each)["p_entailment"]
        bins[int(p * 5)].append(p - (golds[key] == "entailment"))
    assert [fmean(errors) for errors in bins] == pytest.approx([0] * 5, abs=0.05)


def test_a_weight_keeps_its_sign_against_the_data_unless_it_is_free():
    data = generate({"failed_negation": 2, "argument_kept": -2, "reordered": -2}, 500, seed=0)
    weights = additive.fit(*data, two_way=True).entailment
    assert weights["failed_negation"] == weights["argument_kept"] == 0
    assert weights["reordered"] < -0.5


def test_training_withdraws_a_veto_that_overturns_right_decisions():
    model = additive.fit(*generate({"narrowed": 2}, 200, seed=0, is_plain=True), two_way=True)
    assert "narrowed" not in model.veto_precision
    assert "argument_swapped" in model.veto_precision


def test_a_model_ignores_a_feature_that_is_newer_than_it():
    model = additive.Additive({"prior": 0}, None, {}, {"proved": 0.95})
    newer = replace(model, entailment={"prior": 0, "under_past": -2})
    found = Findings(dict.fromkeys(["proved", "under_past"], Finding(1, None)), is_plain=True)
    assert model.decide(found)["basis"] == "proof"
    assert newer.decide(found)["label"] == "not_entailment"


def test_the_shipped_weights_cover_the_features_and_keep_their_signs():
    parameters = models.shipped("evidence").parameters
    weights = parameters["entailment"]
    assert {*weights, *parameters["proof_precision"]} == set(listed())
    assert [n for n, weight in weights.items() if listed()[n].expected_weight * weight < 0] == []
