import json
from pathlib import Path

import pytest

from tests.figures.given import GOLDS, PAIRS, C, E, N, picked
from toolkit import ToolkitError, UsageError


@pytest.mark.slow
def test_figures_use_a_correction_and_count_it(own, cli):
    own.add_slice("neutrals", where="gold = 'neutral'")
    assert cli("annotate", "d", 8, "--gold", "Neutral").code == 0
    own.annotate("d", 1, gold=E, note="Checked.")
    assert picked(own.eval("fine"), "accuracy n_corrected") == [(1, 1)]
    assert picked(own.eval("fine", original_gold=True), "accuracy n_corrected") == [(7 / 8, 0)]
    assert picked(own.compare("soft", "fine", by=None), "accuracy_b n_corrected") == [(1, 1)]
    assert picked(own.sql("from pairs where pair_id = '8'"), "gold original_gold") == [(N, C)]
    assert own.explain("d", 8, "fine").correct
    assert own.eval("fine", slice="neutrals")[0]["n"] == 4
    assert "Corrected gold labels of d: 1." in cli("eval").out


@pytest.mark.slow
def test_a_label_and_a_note_are_kept_apart(own):
    note = "=1+1 <b>'; drop table pairs; --\nSecond line."
    own.annotate("d", 3, gold=C)
    assert picked(own.annotate("d", "3", note=note), "gold note") == [(C, note)]
    assert picked(own.annotate("d", 3, gold=""), "gold note") == [(None, note)]
    assert len(own.annotate("d")) == 1
    assert len(own.annotate("d", 3, remove=True)) == len(own.sql("from annotations")) == 0


@pytest.mark.slow
def test_they_follow_their_pair_and_wait_for_one_that_is_gone(own, caplog):
    def replace(pairs):
        own.build_db(pairs, name="d", systems="always-false", replace=True)
        return picked(own.annotate("d"), "pair_id gold note")

    own.annotate("d", 1, note="First.")
    own.annotate("d", 8, gold=N)
    without_ids = [{k: v for k, v in each.items() if k != "id"} for each in PAIRS]
    assert replace(without_ids[1:]) == [("7", N, None), (None, None, "First.")]
    assert "no longer has the sentences of 1 annotation" in caplog.text
    assert own.eval("fine")[0]["accuracy"] == 1
    assert replace(without_ids[::-1]) == [("1", N, None), ("8", None, "First.")]
    assert not any(row["problems"] for row in own.check())
    assert "annotations" in [row["removed"] for row in own.remove(datasets="d")]
    assert len(own.sql("from _store.annotations")) == 0


def test_the_explorers_file_and_a_typed_one_are_read(own, caplog):
    sentences = {"text": PAIRS[7]["premise"], "hypothesis": PAIRS[7]["hypothesis"]}
    rows = [
        {"dataset": "d", "pair_id": "8", **sentences, "gold": N, "note": None},
        {"dataset": "other", "pair_id": "1", "gold": C, "note": None},
    ]
    Path("a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    own.annotate("d", file="a.jsonl")
    assert "1 row on other datasets" in caplog.text
    Path("b.csv").write_bytes(
        b"\xef\xbb\xbfID;Gold;Note\r\n8;;Why\r\n2.0;Contradiction;\r\n3;;\r\n"
    )
    own.annotate("d", file="b.csv")
    assert picked(own.annotate("d"), "pair_id gold note") == [("2", C, None), ("8", N, "Why")]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("99,neutral,", "no pair with the id '99'"),
        ("2,maybe,", "line 3: unknown label"),
        ("2,1,", "a word is needed"),
        ("2,no,", "neutral or contradiction"),
        ("1,neutral,", "an earlier row"),
        ("2,neutral,Bob has cats.", "other sentences"),
    ],
)
def test_one_bad_row_keeps_nothing(own, last, message):
    Path("a.csv").write_text(f"pair_id,gold,text\n1,contradiction,\n{last}\n")
    with pytest.raises(ToolkitError, match=message):
        own.annotate("d", file="a.csv")
    assert [row["gold"] for row in own.sql("from pairs order by position")] == GOLDS


def mark(number, gold=None, note=None, seen=(None, None)):
    """A line as the explorer saves it. Release 0.2's had nothing `seen`."""
    pair = PAIRS[number - 1]
    row = {"dataset": "d", "pair_id": str(number), "text": pair["premise"]}
    row |= {"hypothesis": pair["hypothesis"], "gold": gold, "note": note}
    if seen is None:
        return row
    return row | {
        "seen_gold": seen[0],
        "seen_note": seen[1],
        "seen_original_gold": pair["gold_label"],
    }


def apply(workspace, *marks):
    Path("marks.jsonl").write_text("".join(json.dumps(each) + "\n" for each in marks))
    workspace.annotate("d", file="marks.jsonl")
    return picked(workspace.annotate("d"), "pair_id gold note")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (mark(8, E, "Why", seen=(N, "Why")), [("8", E, "Why")]),
        (mark(8, None, "Why", seen=(N, "Why")), [("8", None, "Why")]),
        (mark(8, N, None, seen=(N, "Why")), [("8", N, None)]),
        (mark(8, seen=(N, "Why")), []),
        (mark(8, N, "More", seen=(None, "Why")), [("8", N, "More")]),
        (mark(8, N), [("8", N, "Why")]),
        (mark(8, N, seen=None), [("8", N, "Why")]),
    ],
)
def test_a_mark_on_what_its_reader_saw_is_kept_and_may_come_twice(own, given, expected):
    own.annotate("d", 8, gold=N, note="Why")
    assert apply(own, given) == apply(own, given) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "stale",
    [
        {"gold": E},
        {"note": "The source is right."},
        {"seen": (E, "Why")},
        {"gold": N, "seen": (N, "Earlier")},
        {"gold": E, "seen": None},
        {"gold": C, "seen": None},
        {"gold": N, "note": "Other", "seen": None},
    ],
)
def test_a_mark_on_what_has_changed_since_keeps_the_file_out(own, stale):
    for number in (7, 8):
        own.annotate("d", number, gold=N, note="Why")
    before = own.annotate("d")
    with pytest.raises(
        ToolkitError, match=r"(?s)pair 7: .*neutral, note 'Why'.*pair 8: .*report again"
    ):
        apply(own, mark(1, C), mark(7, **stale), mark(8, **stale))
    assert own.annotate("d") == before


def test_a_mark_does_not_bring_back_what_was_withdrawn_since(own):
    with pytest.raises(ToolkitError, match=r"pair 8: .* correction none"):
        apply(own, mark(8, N, "Agreed.", seen=(N, None)))


@pytest.mark.slow
@pytest.mark.parametrize("withdrawal", [{"remove": True}, {"gold": ""}, {"gold": C}, {"note": ""}])
@pytest.mark.parametrize("old", [mark(8, N, "Why"), {"pair_id": 8, "gold": N, "note": "Why"}])
def test_an_old_file_does_not_bring_back_what_it_once_gave(own, old, withdrawal):
    apply(own, old)
    own.annotate("d", 8, **withdrawal)
    before = own.annotate("d")
    with pytest.raises(ToolkitError, match=r"withdrawn under the id '8'|have changed"):
        apply(own, mark(1, C), old)
    assert own.annotate("d") == before


@pytest.mark.slow
def test_what_was_withdrawn_comes_back_on_request(own, cli):
    apply(own, mark(8, N))
    own.annotate("d", 8, remove=True)
    own.build_db(PAIRS[::-1], name="d", systems="always-false", replace=True)
    assert "--insist" in cli("annotate", "d", "--file", "marks.jsonl").err
    assert cli("annotate", "d", "--file", "marks.jsonl", "--insist").code == 0
    assert picked(own.annotate("d"), "pair_id gold") == [("8", N)]
    own.annotate("d", 8, remove=True)
    assert apply(own, mark(7, N), mark(8, E)) == [("8", E, None), ("7", N, None)]


@pytest.mark.slow
def test_a_mark_follows_its_sentences_but_not_past_a_new_label(own):
    pairs = [each | {"id": each["id"] + 1} for each in PAIRS]
    pairs[0]["gold_label"], pairs[0]["annotator_labels"] = N, [N] * 5
    own.build_db(pairs, name="d", systems="always-false", replace=True)
    assert apply(own, mark(7, N)) == [("8", N, None)]
    with pytest.raises(ToolkitError, match="pair 2: source's label neutral"):
        apply(own, mark(1, C))
    with pytest.raises(ToolkitError, match="Several rows"):
        apply(own, mark(3, E), mark(3, C) | {"pair_id": "4"})


@pytest.mark.slow
def test_a_typed_file_replaces_and_says_what(own, cli):
    own.annotate("d", 8, gold=N)
    Path("a.csv").write_text("pair_id,gold\n8,entailment\n")
    assert "The gold of pair 8 was 'neutral'." in cli("annotate", "d", "--file", "a.csv").err
    assert own.annotate("d")[0]["gold"] == E


@pytest.mark.parametrize(
    "given",
    [
        {"pair_id": 1},
        {"gold": E},
        {"pair_id": 1, "gold": "0"},
        {"pair_id": 1, "note": "x", "remove": True},
    ],
)
def test_wrong_usage(measured, given):
    with pytest.raises(UsageError):
        measured.annotate("d", **given)


@pytest.mark.slow
def test_likely_label_errors_are_those_that_confident_systems_agree_on(own):
    def found(**params):
        return picked(own.sql(saved="label-errors", params=params), "pair_id suggested agreeing")

    def add(name, *labels):
        own.import_run([{"prediction": x, "confidence": 0.95} for x in labels], "d", as_name=name)

    own.remove(systems="fine")
    add("sure", E, E, N, E, E, C, C, C)
    assert found() == []  # soft agrees on pair 4, but is too weak to vote
    assert found(min_systems=1) == [("4", E, "sure"), ("5", E, "sure")]
    add("surer", E, E, N, E, N, C, C, C)
    assert found() == [("4", E, "sure, surer")]
    assert found(min_confidence=0.99) == []
    own.annotate("d", 4, note="It is right as it is.")
    assert found() == []
