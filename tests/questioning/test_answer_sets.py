"""`verify --file`: storing, resuming and reporting."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest

from toolkit import ToolkitError, UsageError, Workspace
from toolkit.parsing import tokens
from toolkit.questioning.verify import checking
from toolkit.readers import answers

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


@pytest.fixture(scope="module")
def warm(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("sets") / "unused.duckdb")


@pytest.fixture
def fresh(warm, tmp_path):
    warm.path = tmp_path / "entailment.duckdb"
    return warm


def agree(pairs):
    with Path("asked.txt").open("a") as asked:
        asked.writelines(f"{pair}\n" for pair in pairs)
    return ["entailment"] * len(pairs)


def test_a_set_is_stored_and_reported_by_a_field(fresh):
    rates = fresh.verify(file=ROWS, name="news", by="model", html="all.html")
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
    assert Path("all.html").read_text().count("<article>") == 4
    (alone,) = fresh.verify(ROWS[0]["answer"], BRIDGE)
    assert fresh.sql(CLAIMS)[0] | {"dataset": "answer", "answer_id": "answer"} == alone
    assert {"answers", "verification"} <= {row["kind"] for row in fresh.info()}
    with pytest.raises(UsageError, match="Did you mean 'model'"):
        fresh.verify(file=ROWS, name="news", by="modl")


def test_an_interrupted_set_resumes_and_no_sentence_is_parsed_twice(fresh, monkeypatch):
    parse, weigh, parsed = tokens.parse, checking.Checker._round, Counter()

    def stopping(self, some):
        if some[0].id == "b":
            raise KeyboardInterrupt
        return weigh(self, some)

    monkeypatch.setattr(checking, "_ROUND_CHARACTERS", 1)
    monkeypatch.setattr(tokens, "parse", lambda *given: parsed.update(given[2]) or parse(*given))
    fresh.verify(file=ROWS, name="whole")
    assert parsed["Engineers found 14 cracks."] == parsed[TRIP] == 1

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(checking.Checker, "_round", stopping)
        fresh.verify(file=ROWS, name="broken")
    parsed.clear()
    fresh.verify(file=ROWS, name="broken")
    assert ROWS[1]["answer"] in parsed
    assert ROWS[0]["answer"] not in parsed
    whole, broken = (
        [row | {"dataset": None} for row in fresh.sql(CLAIMS) if row["dataset"] == name]
        for name in ("whole", "broken")
    )
    assert whole == broken


def test_a_changed_answer_needs_replace_and_a_function_is_not_asked_twice(fresh):
    fresh.verify(file=ROWS[:2], system=agree)
    fresh.verify(file=ROWS, system=agree)
    changed = [ROWS[0] | {"answer": "Engineers found cracks."}, *ROWS[1:]]
    with pytest.raises(ToolkitError, match="1 answer that this file changes or lacks, such as 'a'"):
        fresh.verify(file=changed, system=agree)
    assert fresh.sql(CLAIMS)[0]["claim"] == ROWS[0]["answer"]
    fresh.verify(file=changed, system=agree, replace=True)
    assert fresh.sql(CLAIMS)[0]["claim"] == "Engineers found cracks."

    fresh.verify(file=ROWS[:1], name="other")
    fresh.remove(datasets="other")
    fresh.verify(file=changed, system="hybrid", over=agree)
    assert set(Counter(Path("asked.txt").read_text().splitlines()).values()) == {1}

    removed = fresh.remove(systems="agree")
    assert {row["system"] for row in removed if row["removed"] == "claims"} == {"agree", "hybrid"}
    assert not fresh.sql(CLAIMS)


def test_another_threshold_makes_the_results_anew(fresh):
    assert fresh.verify(file=ROWS[2:3])[0]["supported"] == 1
    (rates,) = fresh.verify(file=ROWS[2:3], threshold=1)
    assert (rates["claims"], rates["supported"]) == (1, 0)


def test_the_command_gates_a_set(cli):
    Path("News.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    done = cli("verify", "--file", "News.jsonl", "--by", "model", "--require", "supported>=0.9")
    assert done.code == 3
    assert "evidence on news (model tall) has supported 0.0000" in done.err
    assert "model true" not in done.err


def read(table, **options):
    of_sets = {"name": None}
    return [
        (each.text, [text for _, text in each.source.documents])
        for each in answers.asked(None, None, table, of_sets, options)[1]
    ]


@pytest.mark.parametrize(
    "row",
    [
        {"response": "A b.", "retrieved_contexts": ["C d.", "E f."], "user_input": "G?"},
        {"actual_output": "A b.", "retrieval_context": ["C d.", "E f."], "input": "G?"},
        {
            "answer": "A b.",
            "source_documents": [{"page_content": "C d."}, {"page_content": "E f."}],
        },
        {"actual_output": "A b.", "retrieval_context": None, "context": ["C d.", "E f."]},
        {"answer": "The reference.", "prediction": "A b.", "contexts": ["C d.", "E f."]},
        {"Summary": "A b.", "Documents": ["C d.", "E f."]},
        {"answer": "A b.", "contexts": '["C d.", "E f."]'},
        {"answer": "A b.", "contexts": "['C d.', 'E f.']"},
        {"answer": "A b.", "contexts": "['C d.'\n 'E f.']"},
    ],
)
def test_the_usual_layouts_read_alike(row):
    Path("one.jsonl").write_text(json.dumps(row))
    assert read([row]) == read(Path("one.jsonl")) == [("A b.", ["C d.", "E f."])]


def test_a_field_is_found_by_a_path_or_another_spelling(fresh):
    row = ROWS[0] | {"Model Name": "tall", "run": {"seed": 7}}
    (rates,) = fresh.verify(file=[row], by=["model_name", "run.seed"])
    assert (rates["model_name"], rates["run.seed"]) == ("tall", "7")


def test_an_answer_in_a_table_keeps_its_spaces_and_line_ends():
    text = "  A b.\r\n\r\nC d. "
    with Path("set.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("answer", "source"), (text, "E f.")])
    assert read(Path("set.csv")) == [(text, ["E f."])]


def test_bad_rows_are_named_or_skipped():
    rows = [ROWS[0], ROWS[1] | {"answer": " "}, ROWS[2] | {"source": []}, ROWS[0]]
    with pytest.raises(
        ToolkitError, match=r"(?s)3 bad rows.*answer is empty.*source is empty.*taken"
    ):
        read(rows)
    assert len(read(rows, skip_bad=True)) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("source,answer\n", "holds no rows"),
        ("source,answer\n,A b.\n", "line 2: the source is empty"),
        ("topic,answer\nC d.,A b.\n", "no source column"),
    ],
)
def test_a_table_with_nothing_to_check_says_what_it_lacks(content, message):
    Path("set.csv").write_text(content)
    with pytest.raises(ToolkitError, match=message):
        read(Path("set.csv"))
