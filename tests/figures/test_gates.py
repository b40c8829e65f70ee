import json

import pytest

from toolkit import RequirementNotMet


@pytest.mark.parametrize(
    ("bound", "code"),
    [
        ("accuracy>=0.875", 0),
        ("accuracy > 0.875", 3),
        ("Accuracy>=87.5%", 0),
        ("macro-f1<.5", 3),
        ("two_way==1", 0),
        ("auc>0", 3),
        ("acuracy>0", 2),
        ("signature>0", 2),
        ("accuracy", 2),
        ("accuracy>=0,8", 2),
    ],
)
def test_a_requirement_sets_the_exit_code(measured, cli, bound, code):
    assert cli("eval", "--system", "fine", "--require", bound, "--db", measured.path).code == code


def test_the_rows_are_printed_and_each_that_falls_short_is_named(measured, cli):
    line = "eval --system fine --by gold --require accuracy>=0.66667 --require n>=3 --format json"
    outcome = cli(*line.split(), "--db", measured.path)
    assert len(json.loads(outcome.out)) == 3
    assert outcome.err.splitlines() == [
        "fine on d (gold contradiction) has accuracy 0.6666666666666666, and accuracy>=0.66667 is required.",
        "fine on d (gold entailment) has n 2, and n>=3 is required.",
    ]


def test_no_rows_meet_no_requirement(measured):
    with pytest.raises(RequirementNotMet, match="No labelled pair") as failure:
        measured.eval(slice="passive", require="accuracy>=0")
    assert len(failure.value.rows) == 0


@pytest.mark.parametrize(
    ("a", "b", "code"), [("fine", "poor", 3), ("poor", "fine", 0), ("fine", "soft", 0)]
)
def test_only_a_significant_loss_fails(measured, cli, a, b, code):
    outcome = cli("compare", a, b, "--fail-if-worse", "--db", measured.path)
    assert (outcome.code, "(overall)" in outcome.out) == (code, True)
    assert ("poor is worse than fine on d: accuracy 0.0000 against 0.8750" in outcome.err) == bool(
        code
    )


@pytest.mark.slow
def test_a_loss_in_a_group_that_was_asked_for_fails(own):
    pairs = [
        {"text": "Ann ran.", "hypothesis": "Ann moved.", "label": "yes", "part": "xy"[n < 8]}
        for n in range(16)
    ]
    own.build_db(pairs, name="halves", systems="always-true")
    own.import_run(["yes"] * 8 + ["no"] * 8, "halves", as_name="a")
    own.import_run(["no"] * 8 + ["yes"] * 8, "halves", as_name="b")
    assert own.compare("a", "b", fail_if_worse=True)[0]["difference"] == 0
    with pytest.raises(RequirementNotMet, match=r"^b is worse than a on halves \(part y\)"):
        own.compare("a", "b", by="part", fail_if_worse=True)
    own.add_slice("first", where="(meta ->> 'part') = 'y'")
    assert "first" in [row["slice"] for row in own.compare("a", "b", fail_if_worse=True)]
    for by in ("slice", ["slice"]):
        with pytest.raises(RequirementNotMet, match=r"\(slice first\)"):
            own.compare("a", "b", by=by, fail_if_worse=True)
