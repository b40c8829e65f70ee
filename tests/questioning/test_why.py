"""`why`: what it finds, what it costs, and where its edited pairs are kept."""

import logging
import random
from collections import Counter
from pathlib import Path

import pytest

from tests.questioning.subjects import SHOP, asked, bag, batches, wary
from toolkit import ToolkitError, UsageError

LONG = (
    "Although the council, which met on Monday in the town hall, had promised to repair the bridge "
    "before the winter, engineers from the capital said that the frost would crack its oldest arch. "
    "The mayor, a former teacher, did not answer their letter and left for a holiday in the south."
)


def planted(pairs):
    return [
        "entailment" if "zebra" in text + hypothesis else "neutral" for text, hypothesis in pairs
    ]


def either(pairs):
    return ["entailment" if {"baker", "old"} & {*text.split()} else "neutral" for text, _ in pairs]


@pytest.mark.slow
def test_a_planted_word_is_named_wherever_it_stands(shop):
    chance, rows = random.Random(0), []
    for _ in range(20):
        row = {"text": LONG, "hypothesis": "The council did not repair the old bridge in time."}
        side = chance.choice(["text", "text", "hypothesis"])
        words = row[side].split()
        words.insert(chance.randrange(len(words)), "zebra")
        rows.append(row | {side: " ".join(words)})
    shop.build_db(rows, name="long", systems="always-true")
    flips = shop.why("long", system=planted)
    assert [row["words"] for row in flips if row["rank"] == 1] == ["zebra"] * 20
    assert {(row["words"], row["label"]) for row in flips} == {("zebra", "neutral")}


@pytest.mark.slow
def test_words_that_matter_only_together_are_found(shop):
    (flip, *_) = shop.why("shop", "van", system=either)
    assert {"baker", "old"} <= {*flip["words"].split()}
    assert either([(flip["text"], flip["hypothesis"])]) == ["neutral"]


@pytest.mark.slow
@pytest.mark.parametrize("system", ["dep", "graph", "evidence"])
def test_a_flip_is_what_the_system_says_of_the_edited_pair(shop, judge, system):
    flips = shop.why("shop", ["van", "goat"], system=system, budget=12)
    assert flips
    for row in flips[:3]:
        assert judge(row["text"], row["hypothesis"], system).label == row["label"]
        assert row["label"] != row["original_label"]


@pytest.mark.slow
def test_each_words_effect_is_measured_and_explained(shop, cli):
    shop.score(wary, "shop")
    (flip, *_) = shop.why("shop", "van", system=wary)
    assert (flip["side"], flip["words"], flip["text"]) == ("text", "old", "The baker sold the van.")
    effects = {(r["side"], r["word"]): round(r["effect"], 6) for r in shop.sql("from word_effects")}
    assert len(effects) == 11
    assert {k: v for k, v in effects.items() if v} == {("text", "old"): 0.6, ("hypothesis", "van"): 0.1}  # fmt: skip
    assert shop.explain("shop", "van", "wary").evidence["flips"][0]["words"] == "old"
    assert "Word effects:" in cli("explain", "shop", "van", "--system", "wary").out
    assert "flips" not in shop.explain("shop", "goat", "wary").evidence


@pytest.mark.slow
def test_calls_are_announced_batched_bounded_and_never_repeated(shop, caplog):
    caplog.set_level(logging.INFO)
    shop.why("shop", system=bag, budget=5)
    assert "at most 25 calls to bag" in caplog.text
    assert len(asked()) == 25
    assert len(batches()) <= 3
    shop.why("shop", system=bag, budget=5, keep_answers=True)
    assert len(asked()) == 25
    shop.why("shop", system=bag, budget=9, keep_answers=True)
    shop.score(bag, "shop", keep_answers=True)
    assert 25 < len(asked()) == len(set(asked())) <= 45
    stored = shop.sql("select pair_key from _store.what_ifs")
    assert max(Counter(row["pair_key"] for row in stored).values()) == 9


@pytest.mark.slow
def test_a_system_that_keeps_no_answers_stays_within_the_budget_too(shop, caplog):
    caplog.set_level(logging.INFO)
    shop.why("shop", "van", system="dep", budget=6)
    assert "at most 6 calls" in caplog.text
    assert "Made 6 calls" in caplog.text


@pytest.mark.slow
def test_a_search_that_fails_goes_on_where_it_stopped(shop):
    Path("fail after").write_text("2")
    with pytest.raises(ToolkitError, match="the server is down"):
        shop.why("shop", system=bag)
    answered = [tuple(pair) for batch in batches()[:2] for pair in batch]
    Path("fail after").unlink()
    Path("calls.jsonl").unlink()
    resumed = shop.why("shop", system=bag, keep_answers=True)
    assert asked()
    assert not set(answered) & set(asked())
    whole = shop.why("shop", system=bag, as_name="again")
    assert resumed.to_arrow().drop_columns("system") == whole.to_arrow().drop_columns("system")


@pytest.mark.slow
def test_edited_pairs_stay_out_of_datasets_and_figures(shop):
    def state():
        return shop.eval(), shop.sql("from pairs order by all"), shop.sql("from runs order by all")

    before = state()
    shop.why("shop", system=bag)
    shop.why("shop", "van", system="dep")
    assert state() == before
    assert not any(row["problems"] for row in shop.check())


@pytest.mark.slow
def test_answers_outlast_another_datasets_removal_and_go_with_their_own(shop):
    flips = shop.why("shop", system=bag)
    calls = len(asked())
    shop.build_db(SHOP[:1], name="other", systems="always-true")
    shop.remove(datasets="other")
    assert shop.why("shop", system=bag, keep_answers=True) == flips
    assert len(asked()) == calls
    shop.remove(datasets="shop")
    assert shop.sql("select count(*) as n from _store.texts")[0]["n"] == 0


@pytest.mark.slow
def test_flips_go_when_their_system_changes(shop):
    def systems():
        return {row["system"] for row in shop.sql("from flips")}

    for system in ("dep", "dep-partial", bag):
        shop.why("shop", "van", system=system, budget=15)
    assert systems() == {"dep", "dep-partial", "bag"}
    shop.score("dep", threshold=0.01)
    shop.score(bag, replace=True)
    assert systems() == {"dep-partial"}
    assert shop.remove(systems="dep-partial")[0]["removed"] == "flips"
    assert systems() == set()


@pytest.mark.slow
def test_a_hybrid_asks_its_base_through_the_stored_answers(shop):
    shop.why("shop", "van", system=bag, budget=8)
    assert shop.why("shop", "van", system="hybrid", over=bag, budget=8, keep_answers=True)
    assert len(asked()) == len(set(asked()))


@pytest.mark.slow
def test_errors_are_counted_by_what_they_hang_on(shop, cli):
    rows = [
        {"text": f"The {who} did not leave.", "hypothesis": f"The {who} stayed.", "label": label}
        for who, label in [("baker", "entailment"), ("pilot", "entailment"), ("vet", "neutral")]
    ]
    shop.build_db(rows, name="stay", systems="always-true")
    Path("m.py").write_text(
        "def shy(pairs):\n    return ['neutral' if 'not' in t else 'entailment' for t, _ in pairs]\n"
    )
    why = ("why", "stay", "--system", "m.py:shy")
    (word,) = cli(*why, "--by", "word", "--format", "json").rows
    assert (word["side"], word["word"], word["n"], word["errors"]) == ("text", "not", 3, 2)
    assert "neg" in cli(*why, "--by", "construction").out
    shop.score("m.py:shy", "stay")
    assert [row["pair_id"] for row in cli(*why, "--errors", "--format", "json").rows] == ["1", "2"]
    assert "not" in cli(*why, "3").out


@pytest.mark.slow
def test_a_grammatical_edit_comes_before_a_fragment(shop, cli):
    pair = {
        "text": "Jake broke the blue vase.",
        "hypothesis": "Jake broke the vase.",
        "label": "neutral",
    }
    shop.build_db([pair], name="vase", systems="always-true")
    flips = shop.why("vase", system=bag)
    assert {(row["gold"], row["is_grammatical"]) for row in flips} == {("neutral", True)}
    assert all(row["replacement"] for row in flips)
    fragments = shop.sql("from flips where not is_grammatical")
    assert min(row["rank"] for row in fragments) > len(flips)
    assert "gold" in cli("why", "vase", "--system", "dep").out


@pytest.mark.slow
def test_only_a_phrase_that_can_go_is_called_grammatical(shop):
    text = "The man, who was tired, bought onions and a red pepper. He is outside."
    shop.build_db([{"text": text, "hypothesis": "Rain."}], name="cook", systems="always-true")
    shop.why("cook", system=bag, budget=200)
    sound = shop.sql("from _store.what_if_edits where edit = 'deletion' and is_grammatical")
    assert {row["words"] for row in sound if len(row["tokens"]) < 5} == {
        *("who was tired", "and a red pepper", "red", "He is outside")
    }


@pytest.mark.slow
def test_an_edit_that_only_tips_a_tie_comes_last(shop):
    def torn(pairs):
        chances = [0.52 - 0.04 * (" old" not in t) - 0.4 * ("sold" not in t) for t, _ in pairs]
        return [{"entailment": p, "not_entailment": 1 - p} for p in chances]

    assert {row["words"] for row in shop.why("shop", "van", system=torn)} == {"sold"}
    assert {row["words"] for row in shop.sql("from flips where is_slight")} == {"old"}


@pytest.mark.slow
def test_a_clipped_verb_is_made_whole(shop):
    pair = {"text": "Ann won't go, and Bo can't stay.", "hypothesis": "Ann stays."}
    shop.build_db([pair], name="clipped", systems="always-true")
    shop.why("clipped", system=bag)
    texts = {text for text, _ in asked()}
    assert {"Ann will go, and Bo can't stay.", "Ann won't go, and Bo can stay."} <= texts


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"pair_ids": ["van", "vam"]}, ToolkitError, "no pair with the id 'vam'"),
        ({"pair_ids": []}, UsageError, "empty"),
        ({"budget": 0}, UsageError, "from 1 up"),
        ({"by": "colour"}, UsageError, "word or construction"),
        ({"slice": "superlative"}, ToolkitError, "No pair of shop"),
        ({"system": "remote"}, ToolkitError, "imported run"),
        ({"system": "hybrid", "over": "remote"}, ToolkitError, "imported run"),
        ({"errors": True}, ToolkitError, "toolkit score"),
    ],
)
def test_a_bad_request_makes_no_call(shop, options, error, message):
    shop.import_run(["neutral"] * len(SHOP), "shop", as_name="remote")
    with pytest.raises(error, match=message):
        shop.why("shop", **{"system": bag} | options)
    assert asked() == []
