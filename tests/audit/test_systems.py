"""The checks of a system, and what they cost."""

import pytest

from tests.audit.planted import PAIRS, C, E, N, bag, blind, erring, ids, kinds, outcomes
from toolkit import RequirementNotMet

CONFUSED = [C if p["label"] == N else label for p, label in zip(PAIRS, erring(0.05), strict=True)]


@pytest.mark.slow
def test_a_bag_of_words_leans_on_overlap_and_fails_denials(own):
    audit = own.audit("d", bag)
    assert kinds(audit)[0] == "overlap-reliance"
    assert ids(own, audit[0]) <= {x["pair_id"] for x in own.sql("from errors where system = 'bag'")}
    assert outcomes(audit, "bag")["ignores-text"] == "in order"
    assert "weak-slice" not in kinds(audit)  # its weak slices name the same errors
    (rewrite,) = [row for row in audit if "denial" in row["finding"]]
    example = own.sql(rewrite["sql"])[0]
    assert (example["label"], example["other_gold"]) == (E, "not_entailment")
    assert bag([(example["other_text"], example["other_hypothesis"])]) == [E]
    assert [row["dataset"] for row in own.sql("from datasets")] == ["d"]


@pytest.mark.slow
def test_a_function_that_ignores_the_text(own):
    first = own.audit("d", blind)[0]
    assert (first["kind"], first["system"], first["effect"]) == ("ignores-text", "blind", 1)
    assert all(row["text"] != row["other_text"] for row in own.sql(first["sql"]))


@pytest.mark.slow
def test_a_confused_class_in_an_imported_run_and_what_it_could_not_be_asked(own):
    own.import_run(CONFUSED, "d", as_name="m", insist=True)
    audit = own.audit("d", "m")
    assert kinds(audit) == ["confusion"]
    assert audit[0]["finding"].startswith("m says contradiction for 100% of the")
    assert ids(own, audit[0]) == {p["id"] for p in PAIRS if p["label"] == N}
    notes = {row["kind"]: row["note"] for row in audit.checks if row["outcome"] == "not checked"}
    assert "imported run cannot be asked" in notes["ignores-text"] == notes["rewrite"]


@pytest.mark.slow
def test_a_weak_task_and_too_much_confidence(own):
    wrong = erring(1)
    labels = [wrong[i] if p["task"] == "law" and i % 4 else p["label"] for i, p in enumerate(PAIRS)]
    rows = [{"prediction": label, "confidence": 0.99} for label in labels]
    own.import_run(rows, "d", as_name="m", insist=True)
    found = {row["kind"]: row["finding"] for row in own.audit("d", "m")}
    assert found.keys() == {"weak-slice", "overconfidence"}
    assert "in the task law, against 0% of the others" in found["weak-slice"]
    assert "99% sure of its 240 verdicts" in found["overconfidence"]


@pytest.mark.slow
def test_seeds_that_err_at_random_are_only_unstable(own):
    runs = [erring(0.2, seed) for seed in range(3)]
    for seed, labels in enumerate(runs):
        rows = [{"prediction": label, "confidence": 0.8} for label in labels]
        own.import_run(rows, "d", as_name=f"g/{seed}", insist=True)
    flipping = {p["id"] for p, *labels in zip(PAIRS, *runs, strict=True) if len({*labels}) > 1}
    for named in ("g", ["g/0", "g/1"]):
        (found,) = own.audit("d", named)
        assert (found["kind"], found["system"]) == ("unstable", "g")
        assert ids(own, found) == flipping
    own.import_run(erring(0.2, 9), "d", as_name="g/9", insist=True)
    assert not own.sql("from findings")


@pytest.mark.slow
def test_an_imported_run_is_checked_on_rewrites_that_it_has_decided(own):
    own.probe("d", kinds="denial")
    own.import_run(erring(0), "d", as_name="m", insist=True)
    count = len(own.sql("from rewrites"))
    own.import_run([E] * count, "d_rewrites", as_name="m", insist=True)
    (found,) = own.audit("d", "m")
    assert found["finding"].startswith(f"m fails 100% of {count} rewrites of the kind denial")
    own.remove(datasets="d_rewrites")
    assert not own.sql("from findings")


@pytest.mark.slow
def test_the_budget_bounds_each_audit_and_the_next_one_resumes(own, caplog):
    asked = []

    def counting(pairs):
        asked.extend(pairs)
        return blind(pairs)

    with pytest.raises(RequirementNotMet, match="checked only in part") as failure:
        own.audit("d", counting, budget=120, fail_on="weak-slice", keep_answers=True)
    assert len(asked) == 120
    assert "ignores-text" in kinds(failure.value.rows)
    assert "only 80 of the 240 pairs" in caplog.text
    own.audit("d", counting, budget=10)
    assert len(asked) == 120  # which would not pay for checking its stored verdicts
    own.audit("d", counting, budget=200)
    assert len(asked) == 320
    own.audit("d", counting, keep_answers=True)
    assert len(asked) - len(set(asked)) == 16
    assert own.eval("counting")[0]["coverage"] == 1

    total, findings = len(asked), list(own.sql("from findings"))
    assert list(own.audit("d", "counting")) == findings
    assert len(asked) == total


@pytest.mark.slow
def test_a_built_in_system_is_asked_too(own):
    checked = outcomes(own.audit("d", "always-true"), "always-true")
    assert {checked[kind] for kind in ("ignores-text", "confusion", "rewrite")} == {"found"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        lambda w: w.import_run(erring(0.1), "d", as_name="m", replace=True),
        lambda w: w.remove(systems="m"),
        lambda w: w.annotate("d", 1, gold=erring(1)[0]),
        lambda w: w.build_db(PAIRS[1:], name="d", systems="always-true", replace=True),
        lambda w: w.remove(datasets="d"),
    ],
)
def test_a_finding_goes_with_what_it_rests_on(own, change):
    own.import_run(CONFUSED, "d", as_name="m", insist=True)
    own.audit("d", "m")
    own.annotate("d", 2, note="A note changes no figure.")
    assert kinds(own.sql("from findings")) == ["confusion"]
    change(own)
    assert not own.sql("from findings")
    assert not own.sql("from finding_pairs")
    assert not own.sql("from audit_checks where system = 'm' and outcome in ('found', 'in order')")
