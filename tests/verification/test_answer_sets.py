"""`verify --file`: storing, resuming and reporting."""

import json
from collections import Counter
from functools import partial
from pathlib import Path

import pytest

from toolkit import RequirementNotMet, ToolkitError, UsageError
from toolkit.parsing import tokens
from toolkit.questioning.verify import checking

BRIDGE, TRIP = (
    "Engineers found 14 cracks. The council closed the bridge.",
    "The mayor flew to Porto.",
)
ROWS = [
    {"id": "a", "model": "tall", "source": BRIDGE, "answer": "Engineers found 40 cracks."},
    {"id": "b", "model": "tall", "source": [TRIP], "answer": "The mayor flew to Lisbon."},
    {"id": "c", "model": "true", "source": BRIDGE, "answer": "The bridge was closed."},
    {"id": "d", "model": "true", "source": [BRIDGE, TRIP], "answer": "Sure! Here is a summary:"},
]
CLAIMS = "select * from claims order by system, answer_id, start_offset"


def agree(pairs):
    with Path("asked.txt").open("a") as asked:
        asked.writelines(f"{pair}\n" for pair in pairs)
    return ["entailment"] * len(pairs)


@pytest.mark.slow
def test_a_set_is_stored_and_reported_by_a_field(fresh):
    rates = fresh.verify(file=ROWS, name="news", by="model")
    columns = ("model", "n", "claims", "supported", "faithful", "names", "numbers")
    assert [tuple(map(row.get, columns)) for row in rates] == [
        ("tall", 2, 2, 0, 0, 1, 1),
        ("true", 2, 1, 1, 1, 0, 0),
    ]
    spans = fresh.sql("select answer_id, words, reason from unsupported_spans order by 1")
    assert [tuple(row.values()) for row in spans] == [
        ("a", "40", "the source says 14, not 40"),
        ("b", "Lisbon", "no passage mentions Lisbon"),
    ]
    (alone,) = fresh.verify(ROWS[0]["answer"], BRIDGE)
    assert fresh.sql(CLAIMS)[0] | {"dataset": "answer", "answer_id": "answer"} == alone
    assert {"answers", "run"} <= {row["kind"] for row in fresh.info()}
    with pytest.raises(UsageError, match="Did you mean 'model'"):
        fresh.verify(file=ROWS, name="news", by="modl")


@pytest.mark.slow
def test_an_interrupted_set_resumes_and_no_sentence_is_parsed_twice(fresh, monkeypatch):
    parse, weigh, parsed = tokens.parse, checking.Checker._round, Counter()

    def stopping(self, some):
        if some[0].id == "b":
            raise KeyboardInterrupt
        return weigh(self, some)

    monkeypatch.setattr(checking, "_ROUND_CHARACTERS", 1)
    monkeypatch.setattr(tokens, "parse", lambda *given: parsed.update(given[2]) or parse(*given))
    fresh.verify(file=ROWS, name="whole")
    assert parsed["The council closed the bridge."] == max(parsed.values()) == 1

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(checking.Checker, "_round", stopping)
        fresh.verify(file=ROWS, name="broken")
    assert fresh.sql("from runs where dataset = 'broken'")[0]["coverage"] == 0.5
    parsed.clear()
    fresh.verify(file=ROWS, name="broken")
    assert ROWS[1]["answer"] in parsed
    assert ROWS[0]["answer"] not in parsed
    whole, broken = (
        [row | {"dataset": None} for row in fresh.sql(CLAIMS) if row["dataset"] == name]
        for name in ("whole", "broken")
    )
    assert whole == broken


@pytest.mark.slow
def test_a_changed_answer_needs_replace_and_a_function_is_not_asked_twice(fresh):
    verify = partial(fresh.verify, keep_answers=True)
    verify(file=ROWS[:2], system=agree)
    verify(file=ROWS, system=agree)
    changed = [ROWS[0] | {"answer": "Engineers found cracks."}, *ROWS[1:]]
    with pytest.raises(ToolkitError, match="1 answer that this file changes or lacks, such as 'a'"):
        verify(file=changed, system=agree)
    assert fresh.sql(CLAIMS)[0]["claim"] == ROWS[0]["answer"]
    verify(file=changed, system=agree, replace=True)
    assert fresh.sql(CLAIMS)[0]["claim"] == "Engineers found cracks."

    fresh.verify(file=ROWS[:1], name="other")
    fresh.remove(datasets="other")
    verify(file=changed, system="hybrid", over=agree)
    assert set(Counter(Path("asked.txt").read_text().splitlines()).values()) == {1}

    removed = fresh.remove(systems="agree")
    assert {row["system"] for row in removed if row["removed"] == "run"} == {"agree", "hybrid"}
    assert not fresh.sql(CLAIMS)


@pytest.mark.slow
def test_another_threshold_makes_the_results_anew(fresh):
    assert fresh.verify(file=ROWS[2:3])[0]["supported"] == 1
    (rates,) = fresh.verify(file=ROWS[2:3], threshold=1)
    assert (rates["claims"], rates["supported"]) == (1, 0)


@pytest.mark.slow
@pytest.mark.usefixtures("fresh")
def test_the_command_gates_a_set(cli):
    Path("News.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    done = cli("verify", "--file", "News.jsonl", "--by", "model", "--require", "supported>=0.9")
    assert done.code == 3
    assert "evidence on news (model tall) has supported 0.0000" in done.err
    assert "model true" not in done.err


@pytest.mark.slow
def test_a_field_is_found_by_a_path_or_another_spelling(fresh):
    row = ROWS[0] | {"Model Name": "tall", "run": {"seed": 7}}
    (rates,) = fresh.verify(file=[row], by=["model_name", "run.seed"])
    assert (rates["model_name"], rates["run.seed"]) == ("tall", "7")


def generated(model, wrong, questions=range(12)):
    """Answers to the same questions, of which the first are wrong."""
    return [
        {
            "id": f"q{n}",
            "model": model,
            "question": f"How many in pen {n}?",
            "source": f"The farmer sold {n + 20} goats.",
        }
        | {
            "answer": f"The farmer sold {n + (70 if n < wrong else 20)} goats.",
            "supported": n >= wrong,
        }
        for n in questions
    ]


@pytest.mark.slow
def test_a_generator_is_tested_against_the_baseline_on_the_same_questions(fresh):
    rows = [
        *generated("old", 1),
        *generated("same", 2),
        *generated("worse", 9),
        *generated("apart", 0, [30]),
    ]
    with pytest.raises(RequirementNotMet) as failure:
        fresh.verify(file=rows, by="model", baseline="old", fail_if_worse=True)
    tests = {r["model"]: (r["paired"], r["broken"], r["p_adjusted"]) for r in failure.value.rows}
    assert tests == {
        "old": (None,) * 3,
        "same": (12, 1, 1),
        "worse": (12, 8, pytest.approx(2 / 128)),
        "apart": (0, None, None),
    }
    assert sorted(line.split()[0] for line in str(failure.value).splitlines()) == ["apart", "worse"]
    assert fresh.verify(file=rows[:24], name="two", by="model", baseline="old", fail_if_worse=True)
    with pytest.raises(UsageError, match="Did you mean 'old'"):
        fresh.verify(file=rows, by="model", baseline="olde")


def hesitant(pairs):
    """Ranks rightly, but never believes."""
    chances = [0.3 if "sold" in hypothesis else 0.1 for _, hypothesis in pairs]
    return [{"entailment": p, "not_entailment": 1 - p} for p in chances]


@pytest.mark.slow
def test_training_fits_a_judge_to_the_users_labels(fresh):
    rows = [
        {
            "source": f"The farmer sold {n + 20} goats.",
            "answer": f"The farmer {verb} goats.",
            "supported": verb == "sold",
        }
        for n in range(15)
        for verb in ("sold", "ate")
    ]
    fresh.verify(file=rows, system=hesitant)
    assert fresh.eval("hesitant")[0]["accuracy"] == 0.5
    assert fresh.train(hesitant, "data", as_name="bolder")[0]["cv_accuracy"] == 1
    (figures,) = fresh.score("bolder", "data")
    assert (figures["accuracy"], figures["n_in_training"]) == (1, 30)
    assert fresh.compare("hesitant", "bolder")[0]["fixed"] == 15

    fresh.export_model("bolder", "bolder.json")
    fresh.import_model("bolder.json", as_name="copy")
    assert fresh.verify(
        "Ann sold hens.", "Ann sold some hens.", system="copy", over=hesitant
    ).faithful
    with pytest.raises(ToolkitError, match="never makes the toolkit run code"):
        fresh.verify("Ann sold hens.", "Ann sold some hens.", system="copy")
    with pytest.raises(UsageError, match="trained to check answers"):
        fresh.judge("Ann sold hens.", "Ann sold hens.", "copy")


@pytest.mark.slow
def test_a_name_is_a_set_of_answers_or_a_dataset_of_pairs(fresh):
    pairs = [{"text": "Eels swim.", "hypothesis": "Eels move."}]
    fresh.verify(file=ROWS, name="news")
    fresh.build_db(pairs, name="eels", systems="always-true")
    with pytest.raises(ToolkitError, match="set of answers is already named 'news'"):
        fresh.build_db(pairs, name="news", replace=True)
    with pytest.raises(ToolkitError, match="dataset of pairs is already named 'eels'"):
        fresh.verify(file=ROWS, name="eels", replace=True)
    with pytest.raises(ToolkitError, match="news is a set of answers"):
        fresh.probe("news")
    fresh.score("always-false")
    assert {tuple(row.values()) for row in fresh.sql("select system, dataset from runs")} == {
        ("evidence", "news"),
        ("always-true", "eels"),
        ("always-false", "eels"),
    }
    assert not any(row["problems"] for row in fresh.check())


@pytest.mark.slow
def test_labels_may_join_a_set_and_a_new_question_is_checked_anew(fresh):
    row = {"source": TRIP, "answer": "Yes."}
    fresh.verify(file=[row | {"question": "Did the mayor fly to Porto?"}])
    (rates,) = fresh.verify(
        file=[row | {"question": "Did the mayor fly to Lisbon?", "supported": False}]
    )
    assert (rates["faithful"], fresh.eval()[0]["accuracy"]) == (0, 1)
    with pytest.raises(ToolkitError, match="changes or lacks"):
        fresh.verify(file=[row])
