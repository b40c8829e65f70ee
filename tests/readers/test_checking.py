"""The columns and label words of fact checking and summary checking."""

import json

import pytest

from tests.readers.files import column, load, parquet, refusal, rows_of, workbook
from tests.readers.test_columns_and_labels import NOT, C, E, N, labelled, with_class_names
from toolkit.readers import labels

LAYOUTS = {
    "FEVER": "id,label,claim,evidence\n7,SUPPORTS,b,a",
    "VitaminC": "unique_id,case_id,label,claim,evidence,page\n7,1,SUPPORTS,b,a,x",
    "SciFact": "id,claim,title,abstract,verdict,evidence\n7,b,x,a,SUPPORT,[0]",
    "AggreFact": "dataset,id,doc,summary,model_name,label\nx,7,a,b,x,consistent",
    "FactCC": "id,text,claim,label\n7,a,b,CORRECT",
    "TRUE": "id,grounding,generated_text,label\n7,a,b,true",
    "SummEval": "id,text,decoded,consistency\n7,a,b,yes",
    "with its outlet": "id,source,article,summary,is_factual\n7,x,a,b,TRUE",
    "under a title": "Checked claims\n\nid,source,claim,verdict\n7,a,b,supported",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_known_columns(layout):
    assert rows_of(LAYOUTS[layout]) == [("7", "a", "b", E)]


def test_beside_the_usual_names_they_are_further_fields():
    others = dict.fromkeys(["evidence", "doc", "claim", "verdict", "unique_id", "dataset"], "yes")
    (pair,) = load([{**others, "context": "a", "hypothesis": "b"}]).rows.to_pylist()
    assert json.loads(pair.pop("meta")) == others
    assert list(pair.values()) == [1, "1", None, "a", "b", None]


def test_so_they_are_beside_sides_that_options_name():
    options = {"text_column": "doc", "hypothesis_column": "claim"}
    assert rows_of("doc,claim,verdict\na,b,yes", **options) == [("1", "a", "b", None)]


def test_one_side_may_take_a_usual_name_of_the_other():
    assert rows_of("evidence,text\na,b", hypothesis_column="text") == [("1", "a", "b", None)]


@pytest.mark.parametrize(
    "source",
    [
        "Source,Summary\npremise,hypothesis\na,b",
        workbook(about=[("source", "summary"), ("x", "y")], pairs=[("t", "h"), ("a", "b")]),
    ],
    ids=["title", "sheet"],
)
def test_a_header_with_the_usual_names_wins_wherever_it_is(source):
    assert rows_of(source) == [("1", "a", "b", None)]


def test_a_first_row_without_its_premise_does_not_make_the_source_the_text():
    rows = [{"source": "x", "h": "b"}, {"source": "x", "t": "a", "h": "b"}]
    assert rows_of(rows, skip_bad=True) == [("2", "a", "b", None)]


def test_the_missing_side_is_the_one_named():
    assert "no hypothesis column" in refusal("evidence,label\na,SUPPORTS")
    assert "several columns" in refusal("doc,evidence,claim,summary\na,a,b,b")


@pytest.mark.parametrize(
    ("spellings", "golds"),
    [
        (["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"], [E, C, N]),
        (["SUPPORT", "CONTRADICT", "NEI", "NOINFO"], [E, C, N, N]),
        (["Supported", "Not_Supported", "unsupported"], [E, NOT, NOT]),
        (["consistent", "inconsistent", "faithful", "hallucinated"], [E, NOT, E, NOT]),
        (["CORRECT", "INCORRECT"], [E, NOT]),
        (["true", "false", "NEI"], [E, C, N]),
    ],
)
def test_spellings(spellings, golds):
    assert column(labelled(*spellings), "gold") == golds


def test_correct_is_a_label_only_in_a_column_of_labels():
    assert labels.is_spelling("Refutes")
    assert not labels.is_spelling("correct")


@pytest.mark.parametrize(
    ("label_map", "words", "golds"),
    [
        ("partly true=neutral", ["Partly_True", "SUPPORTS"], [N, E]),
        ("disputed=unlabelled,a=-,b=", ["DISPUTED", "a", "b", "e"], [None, None, None, E]),
        ("1=entailment,0=neutral,-1=contradiction", [1, "0", -1.0], [E, N, C]),
        ("+=yes,-=no,0.5=unknown", ["+", "-", 0.5], [E, C, N]),
        ("yes=contradiction,contradiction=yes", ["yes", "contradiction"], [C, E]),
        ("=neutral,ok=e,OK=entailment,", ["", "ok"], [N, E]),
        ({1: E, False: NOT, "a, b=c": N, "x": None}, [1, False, "a, b=c", "x"], [E, NOT, N, None]),
    ],
)
def test_a_label_map(label_map, words, golds):
    assert column(labelled(*words), "gold", label_map=label_map) == golds


@pytest.mark.parametrize(
    ("label_map", "message"),
    [
        ("good=entailment,Good=neutral", "gives 'Good' two meanings"),
        ("1=entailment,1.0=-", "gives '1' two meanings"),
        ("good=fine", "has 'good=fine'"),
        ("good=1", "has 'good=1'"),
        ("entailment", "has 'entailment'"),
    ],
)
def test_a_faulty_label_map(label_map, message):
    assert message in refusal(labelled("e"), label_map=label_map)


def test_a_map_of_integers_guesses_no_other():
    assert "unknown label '2'" in refusal(labelled(1, 2), label_map="1=entailment")
    assert column(labelled(1, 9), "gold", labels=[E, NOT], label_map="9=-") == [NOT, None]


def test_a_map_reaches_the_class_names_that_a_file_states():
    source = parquet(with_class_names(["SUPPORTS", "DISPUTED"]))
    assert "--label-map DISPUTED=LABEL" in refusal(source)
    assert column(source, "gold", label_map="disputed=neutral") == [E, N, None]


def test_dotted_paths_leave_no_copy_in_meta():
    def row(label):
        turns = [{"say": "a", "by": "Ann"}, {"say": "b"}]
        return {"key": {"n": label or "x"}, "turns": turns, "check": {"gold": label, "by": "Bo"}}

    paths = {"text_column": "turns.0.say", "hypothesis_column": "turns.-1.say"}
    paths |= {"label_column": "check.gold", "id_column": "key.n"}
    rows = [row(C), row(None)]
    assert rows_of(rows, **paths) == [(C, "a", "b", C), ("x", "a", "b", None)]
    meta = json.loads(column(rows, "meta", **paths)[0])
    assert meta == {"check": {"by": "Bo"}, "turns": [{"by": "Ann"}, None]}
    assert rows == [row(C), row(None)]


def test_a_name_with_a_dot_comes_before_a_path():
    rows = [{"t": "a", "h": "b", "x.y": E, "x": {"y": C}}]
    assert column(rows, "gold", label_column="x.y") == [E]
    assert "no column 'x.z'" in refusal(rows, label_column="x.z")


def test_a_list_of_sentences_is_joined():
    rows = [{"evidence": [" It rained.", None, "", "Ann left. "], "claim": ["Ann left."]}]
    assert rows_of(rows) == [("1", "It rained. Ann left.", "Ann left.", None)]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"evidence": []}, "the text is empty"),
        ({"evidence": [[["7", "Page", 0]]]}, "other than sentences"),
        ({"evidence": [{"text": "a"}]}, "--text-column takes a path"),
        ({"evidence": ["a" * 60_000] * 2}, "the limit is"),
        ({"claim": ["b", "c"], "label": ["yes", "yes"]}, "a list of hypotheses"),
    ],
)
def test_any_other_list_is_a_bad_row(row, reason):
    assert reason in refusal([{"evidence": "a", "claim": "b", **row}])


def test_a_list_written_as_text_stays_and_draws_a_warning(caplog):
    assert column("t\th\n['a', 'b']\tc\n[a] b\tc", "text") == ["['a', 'b']", "[a] b"]
    assert "in 1 pair, the text is a list written as text" in caplog.text
