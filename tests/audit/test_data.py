"""The checks that need no system."""

import json

import pytest

from tests.audit.planted import PAIRS, C, E, N, erring, ids, kinds, outcomes


def test_sound_data_has_no_finding_and_says_what_was_checked(audited):
    workspace, audit = audited
    assert list(audit) == []
    assert audit.columns[:9] == [
        *("dataset", "system", "kind", "finding", "advice", "n", "effect", "p_adjusted", "sql")
    ]
    in_order = ("cue-word", "duplicate", "hypothesis-only", "length", "overlap")
    assert outcomes(audit) == {
        **dict.fromkeys(in_order, "in order"),
        **dict.fromkeys(("label-error", "leakage"), "not checked"),
    }
    assert {row["problems"] for row in workspace.check()} == {0}


@pytest.mark.slow
def test_a_cue_word_is_found_with_the_length_and_the_baseline_that_it_feeds(own):
    def marked(pair):
        return pair | {"hypothesis": f"Sadly enough, {pair['hypothesis'].lower()}"}

    pairs = [marked(p) if p["label"] == C and int(p["id"]) % 4 else p for p in PAIRS]
    cued = {p["id"] for p in pairs if "Sadly" in p["hypothesis"]}
    audit = own.audit(pairs, name="cued")
    assert {"cue-word", "hypothesis-only", "length"} <= set(kinds(audit))
    (cue,) = [row for row in audit if row["kind"] == "cue-word"]
    assert f"100% of the {len(cued)} pairs" in cue["finding"]
    assert all(word in cue["finding"] for word in ("“sadly”", "“enough”", "contradiction"))
    assert ids(own, cue) == cued
    assert cue["p_adjusted"] < 1e-9
    assert [row["effect"] for row in audit] == sorted((x["effect"] for x in audit), reverse=True)
    assert list(audit) == list(own.sql("from findings"))

    (guessed,) = [row for row in audit if row["kind"] == "hypothesis-only"]
    hard = own.sql("select pair_id from slice_pairs where slice = 'hard' and dataset = 'cued'")
    assert {row["pair_id"] for row in hard} == {p["id"] for p in pairs} - ids(own, guessed)
    assert own.eval("hypothesis-only", "cued", slice="hard")[0]["accuracy"] == 0


@pytest.mark.slow
def test_overlap_that_gives_the_label_away(own):
    pairs = [p | {"label": N if "never" in p["hypothesis"] else E} for p in PAIRS]
    (found,) = [row for row in own.audit(pairs, name="easy") if row["kind"] == "overlap"]
    assert "100% of the" in found["finding"]
    assert "against 0% of the others" in found["finding"]


@pytest.mark.slow
def test_copies_are_found_and_are_no_evidence_for_a_cue(own):
    first, second = PAIRS[:2]
    near = first | {"id": "near", "text": first["text"].upper().replace(" A ", " the ") + "!"}
    rival = second | {"id": "rival", "label": E if second["label"] != E else N}
    audit = own.audit([*PAIRS, near, rival], name="twice")
    by_conflict = {"conflicting" in row["finding"]: ids(own, row) for row in audit}
    assert by_conflict == {False: {"1", "near"}, True: {"2", "rival"}}

    many = [p | {"id": f"{p['id']}-{copy}"} for p in PAIRS[::4] for copy in range(12)]
    assert kinds(own.audit(many, name="many")) == ["duplicate"]


@pytest.mark.slow
def test_leakage_on_either_side_leaves_a_slice_to_export(own, tmp_path):
    leaked = [p for p in PAIRS if "never" not in p["hypothesis"]][:20]
    train = [
        {"id": f"t{p['id']}", "text": p["hypothesis"], "hypothesis": p["text"].lower()}
        for p in leaked[:15]
    ]
    train += [{"id": f"t{p['id']}", "text": "Rain.", "hypothesis": p["text"]} for p in leaked[15:]]
    own.build_db(train, name="train", systems="always-true")
    (found,) = own.audit("d", against="train")
    assert found["finding"] == (
        "20 of the 240 pairs (8%) share a sentence with train, 15 of them a whole pair."
    )
    assert (found["kind"], found["system"], found["p_adjusted"]) == ("leakage", None, None)
    links = {(row["pair_id"], row["other_pair_id"]) for row in own.sql(found["sql"])}
    assert links == {(p["id"], f"t{p['id']}") for p in leaked}
    (counts,) = own.sql(saved="leakage", params={"dataset": "d"})
    assert (counts["pairs"], counts["same_pair"]) == (20, 15)

    own.export(tmp_path / "rest.jsonl", datasets="d", pairs=True, slice="unleaked")
    rest = [json.loads(line)["premise"] for line in (tmp_path / "rest.jsonl").open()]
    assert rest == [p["text"] for p in PAIRS if p not in leaked]

    own.annotate("d", 1, gold=C)
    assert list(own.sql("from findings")) == list(own.audit("d")) == [found]
    own.remove(datasets="train")
    assert not own.sql("from findings")
    assert not own.sql("from slice_pairs where slice = 'unleaked'")


@pytest.mark.slow
@pytest.mark.parametrize(("rate", "is_found"), [(0.03, True), (0.4, False)])
def test_only_strong_runs_speak_against_a_label(own, rate, is_found):
    true = [p | {"label": N if p["label"] == E else E} for p in PAIRS[:12]] + PAIRS[12:]
    for seed in range(3):
        labels = [p["label"] for p in true[:12]] + erring(rate, seed)[12:]
        own.import_run(labels, "d", as_name=f"run{seed}", insist=True)
    audit = own.audit("d")
    assert outcomes(audit)["label-error"] == ("found" if is_found else "not checked")
    if is_found:
        assert ids(own, audit[0]) == {p["id"] for p in true[:12]}
        own.remove(systems="run0")
        assert not own.sql("from findings")


def test_too_few_labels_are_not_called_in_order(own):
    audit = own.audit([{"text": p["text"], "hypothesis": p["hypothesis"]} for p in PAIRS[:40]])
    assert {kind for kind, x in outcomes(audit).items() if x != "not checked"} == {"duplicate"}


@pytest.mark.slow
def test_the_users_run_and_slice_keep_their_names(own):
    own.remove(systems="hypothesis-only")
    own.import_run(erring(0.5), "d", as_name="hypothesis-only", insist=True)
    own.add_slice("hard", ids=["1"], replace=True)
    before = own.eval("hypothesis-only")
    own.audit("d")
    assert own.eval("hypothesis-only") == before
    sizes = {row["name"]: row["pairs"] for row in own.slices()}
    assert sizes["hard"] == 1
    assert sizes["audit-hard"] > 100
