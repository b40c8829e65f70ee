"""A set of answers: its columns, ids, labels and spans, and the files of test harnesses."""

import csv
import json
from pathlib import Path

import pytest

from toolkit import ToolkitError
from toolkit.readers import answers

ROW = {"answer": "A b c.", "source": "C d."}
YES, NO = "entailment", "not_entailment"


def read(table, **options):
    if isinstance(table, str | dict):
        Path("set.dat").write_text(table if isinstance(table, str) else json.dumps(table))
        table = Path("set.dat")
    return answers.asked(None, None, table, {}, options)[1]


def texts(table, **options):
    return [(a.text, [each.text for each in a.documents]) for a in read(table, **options)]


def golds(name, cells, **options):
    return [each.gold for each in read([ROW | {name: cell} for cell in cells], **options)]


@pytest.mark.parametrize(
    "row",
    [
        {"response": "A b.", "retrieved_contexts": ["C d.", "E f."], "reference": "G."},
        {"answer": "A b.", "source_documents": [{"page_content": "C d."}, {"text": "E f."}]},
        {"actual_output": "A b.", "retrieval_context": None, "context": ["C d.", "E f."]},
        {"answer": "The reference.", "prediction": "A b.", "contexts": ["C d.", "E f."]},
        {"Summary": "A b.", "Documents": ["C d.", "E f."]},
        {"answer": ["A", "b."], "contexts": '["C d.", "E f."]'},
        {"answer": "A b.", "contexts": "['C d.', 'E f.']"},
        {"answer": "A b.", "contexts": "['C d.'\n 'E f.']"},
        {"answer": "A b.", "contexts": "[{'text': 'C d.'}\n {'text': 'E f.'}]"},
        {"outputs": {"answer": "A b."}, "inputs": {"answer": "G.", "context": ["C d.", "E f."]}},
    ],
)
def test_the_usual_layouts_read_alike(row):
    assert texts([row]) == texts(row) == [("A b.", ["C d.", "E f."])]


def test_a_csv_file_keeps_the_answer_as_given_and_its_other_fields():
    text = "  A b.\r\n\r\nC d. "
    with Path("set.csv").open("w", newline="") as file:
        header = ("user_input", "retrieved_contexts", "response", "faithfulness")
        csv.writer(file).writerows([header, ("Q?", "[]", text, "1.0")])
    assert read(Path("set.csv")) == [
        answers.Answer("1", text, (), "Q?", meta='{"faithfulness": "1.0"}')
    ]


@pytest.mark.parametrize("first", [{}, {"retrieval_context": None}, {"retrieval_context": []}])
def test_the_source_is_chosen_from_all_rows(first):
    row = {"actual_output": "A b.", "context": ["The ideal."]}
    assert texts([row | first, row | {"Retrieval Context": "C d."}]) == [
        ("A b.", []),
        ("A b.", ["C d."]),
    ]


def test_a_reference_does_not_stand_in_for_a_missing_answer():
    with pytest.raises(ToolkitError, match="row 1: the answer is empty"):
        read([ROW, ROW | {"prediction": "E f."}])


@pytest.mark.parametrize(
    ("answer", "source"),
    [("run", "run"), ("run.out", "run"), ("all.-1", "all.1"), ("all.0", "All")],
)
def test_a_column_that_holds_the_answer_is_no_source(answer, source):
    row = {"run": {"out": "A b.", "in": "C d."}, "all": ["A b.", "C d."]}
    with pytest.raises(ToolkitError, match="not its own source"):
        read([row], answer_column=answer, source_column=source)


def test_a_source_may_have_the_same_words_and_is_shared():
    first, second = read([{"answer": "A b.", "source": ["A b."]}] * 2)
    assert first.documents == (answers.Document("source 1", "A b."),)
    assert first.documents is second.documents


def test_generators_share_an_id_and_ids_last_as_the_set_grows():
    rows = [ROW | {"id": key, "model": n} for n, key in enumerate(["q", "q", "q#3", "q", "q#2"])]
    found = read(rows)
    assert [each.id for each in found] == ["q", "q#2", "q#3", "q#4", "q#2#2"]
    assert json.loads(found[1].meta) == {"id": "q", "model": 1}
    assert all(read(rows[:n]) == found[:n] for n in range(1, 5))


def test_bad_rows_are_named_or_skipped():
    rows = [ROW | {"id": 1}, ROW | {"answer": " "}, ROW | {"answer": {"a": 1}}, ROW | {"id": 1}]
    with pytest.raises(ToolkitError, match=r"(?s)3 bad rows.*is empty.*not text.*repeats a row"):
        read(rows)
    assert len(read(rows, skip_bad=True)) == 1


@pytest.mark.parametrize(
    ("name", "cells", "options"),
    [
        ("supported", [True, False, None], {}),
        ("Is Faithful", ["1", 0.0, ""], {}),
        ("label", ["supported", "hallucinated", ""], {}),
        ("label", [0, 1, -1], {"labels": "entailment,not_entailment"}),
        ("ok", ["yes", "no", ""], {"label_column": "ok"}),
        ("judged_grounded", [1, 0, None], {"label_column": "judged_grounded"}),
        ("hallucinated", [False, True, None], {"label_map": "true=unsupported,false=supported"}),
    ],
)
def test_labels(name, cells, options):
    assert golds(name, cells, **options) == [YES, NO, None]


def test_three_way_labels():
    assert golds("gold", ["SUPPORTS", "refutes", "NEI"]) == [YES, "contradiction", "neutral"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("hallucinated", True),
        ("label", 1),
        ("label", True),
        ("label", "billing"),
        ("faithfulness", 1.0),
    ],
)
def test_a_field_that_may_mean_something_else_is_no_label(name, cell):
    (found,) = read([ROW | {name: cell}])
    assert (found.gold, json.loads(found.meta)) == (None, {name: cell})


@pytest.mark.parametrize(
    ("name", "cell", "message"),
    [
        ("hallucinated", True, "--label-map true=unsupported"),
        ("notSupported", "yes", "--label-map true=unsupported"),
        ("not_supported", 1, "--labels"),
        ("label", 1, "--labels"),
        ("supported", 0.5, "unknown label '0.5'"),
    ],
)
def test_which_way_a_label_points_is_not_guessed(name, cell, message):
    with pytest.raises(ToolkitError, match=message):
        golds(name, [cell], label_column=name)


@pytest.mark.parametrize(
    ("cell", "label", "expected"),
    [
        ([{"start": 4, "end": 5, "text": "c"}, [0, 1]], None, (NO, ((0, 1), (4, 5)))),
        ("[{'start': 0, 'end': 6}]", "contradicted", ("contradiction", ((0, 6),))),
        ("[(2, 3)]", False, (NO, ((2, 3),))),
        ("[]", None, (YES, ())),
        ([], False, (NO, None)),
        ("", None, (None, None)),
    ],
)
def test_spans(cell, label, expected):
    (found,) = read([ROW | {"unsupported_spans": cell, "supported": label}])
    assert (found.gold, found.spans, found.meta) == (*expected, "{}")


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ([[0, 7]], "no part of the answer"),
        ([[2, 2]], "no part of the answer"),
        ([[-1, 2]], "whole numbers"),
        (["b"], "whole numbers"),
        ("b", "not a list"),
        ([{"start": 0, "end": 1, "text": "b"}], "is 'A', not 'b'"),
        ([[0, 1]], "the label says supported"),
    ],
)
def test_bad_spans(cell, message):
    with pytest.raises(ToolkitError, match=message):
        read([ROW | {"marks": cell, "supported": True}], spans_column="marks")


CASE = {"input": "Q?", "actualOutput": "A b.", "expectedOutput": "G.", "retrievalContext": ["C d."]}
TURNS = [{"role": "user", "content": "Q?"}, {"role": "assistant", "content": "A b.", "retrievalContext": ["C d."]}]  # fmt: skip
RESULT = {
    "response": {"output": "A b."},
    "vars": {"query": "Q?", "context": "C d.", "answer": "G."},
}


@pytest.mark.parametrize(
    ("whole", "options"),
    [
        ({"testRunData": {"testCases": [CASE] * 2, "metricsScores": [{"metric": "m"}]}}, {}),
        ({"testCases": [CASE], "conversationalTestCases": [{"turns": TURNS}]}, {}),
        ({"testCases": [], "conversationalTestCases": [{"turns": [CASE] * 2}]}, {}),
        ({"results": {"prompts": [{"raw": "p"}], "results": [RESULT] * 2}, "config": {}}, {}),
        ({"version": 3, "prompts": [{"raw": "p"}], "results": [RESULT] * 2}, {}),
        ({"run": {"rows": [CASE] * 2}}, {}),
        ({"runs": [{"rows": [ROW]}, {"rows": [CASE] * 2}]}, {"sheet": "runs.1.rows"}),
    ],
)
def test_rows_inside_one_object(whole, options):
    found = [(a.question, a.text, a.documents) for a in read(whole, **options)]
    assert found == [("Q?", "A b.", (answers.Document("source 1", "C d."),))] * 2


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("source,answer\n", {}, "holds no rows"),
        ("topic,answer\nC d.,A b.\n", {}, "no source column"),
        ("reference,answer\nC d.,A b.\n", {}, "no source column"),
        ("source,answer\nC d.,A b.\n", {"question_column": "q"}, "no column 'q'"),
        ("source,answer\nC d.,A b.\n", {"question": "Q?"}, "--question goes with one ANSWER"),
        ({"run": {"a": [ROW], "b": [ROW]}}, {}, "run.a, run.b. Choose one with --sheet"),
        ({"run": {"rows": [ROW]}}, {"sheet": "run.row"}, "Did you mean 'run.rows'"),
    ],
)
def test_a_table_says_what_it_lacks(content, options, message):
    with pytest.raises(ToolkitError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("name", "count", "supported"),
    [("summedits", 1000, 337), ("wice", 349, 115), ("begin", 430, 180), ("factcheck", 1000, 198), ("quintd", 600, 204), ("assistant", 112, 56)],
)  # fmt: skip
def test_public_sets(public_data, name, count, supported):
    found = [each.gold for each in read(public_data / "answers" / f"{name}.jsonl")]
    assert (found.count(YES), found.count(NO)) == (supported, count - supported)
