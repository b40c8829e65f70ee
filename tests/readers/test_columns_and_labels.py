import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tests.readers.files import column, load, parquet, refusal, rows_of

E, N, C, NOT = "entailment", "neutral", "contradiction", "not_entailment"
LAYOUTS = {
    "SNLI": "gold_label,sentence1_parse,sentence1,sentence2,pairID,label1\ne,x,a,b,7,c",
    "GLUE": "index,sentence1,sentence2,label\n7,a,b,e",
    "SuperGLUE": "premise,hypothesis,label,pair_id,idx\na,b,e,1,7",
    "SICK": "pair_ID,sentence_A,sentence_B,entailment_judgment\n7,a,b,e",
    "SICK in full": "pair_ID,sentence_A,sentence_B,entailment_label,entailment_AB\n7,a,b,e,x",
    "ANLI": "uid,context,hypothesis,model_label,label\n7,a,b,c,e",
    "SetFit": "text1,text2,label,idx,label_text\na,b,0,7,e",
}


def labelled(*labels):
    return [{"t": "a", "h": "b", "label": label} for label in labels]


def with_class_names(names):
    features = {"tags": [{"dtype": "string"}], "label": {"names": names, "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    return pa.Table.from_pylist(labelled(0, 1, -1)).replace_schema_metadata(metadata)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_known_columns(layout):
    assert rows_of(LAYOUTS[layout]) == [("7", "a", "b", E)]


@pytest.mark.parametrize("name", ["task", "genre", "heuristic", "category"])
def test_the_natural_grouping_is_the_task(name):
    assert column(f"t,h,{name}\na,b,news", "task") == ["news"]


def test_other_columns_are_named_by_options():
    content = "key,page,claim,verdict,topic,note\n7,a,b,yes,news,x"
    assert "--text-column" in refusal(content)
    options = {
        "text_column": "page",
        "hypothesis_column": "Claim",
        "label_column": "verdict",
        "id_column": "key",
        "task_column": "topic",
    }
    (pair,) = load(content, **options).rows.to_pylist()
    assert list(pair.values()) == [1, "7", "news", "a", "b", E, '{"note": "x", "topic": "news"}']


def test_a_named_column_must_exist():
    assert "no column 'verdict'" in refusal("t,h\na,b", label_column="verdict")


def test_a_file_without_a_header():
    assert "--columns" in refusal("a\tb\tentails\nc\td\tneutral\n")
    assert rows_of("a\tb\tentails\n", columns="premise,hypothesis,label") == [("1", "a", "b", E)]


@pytest.mark.parametrize(
    "source",
    [
        "t,h,label,label\na,b,e,c",
        pd.DataFrame([["a", "b", "e", "c"]], columns=["t", "h", "label", "label"]),
        pa.table([["a"], ["b"], ["e"], ["c"]], names=["t", "h", "label", "label"]),
    ],
    ids=["csv", "frame", "arrow"],
)
def test_a_repeated_column_is_ambiguous(source):
    assert "--label-column" in refusal(source)


def test_rows_joined_from_two_sources_keep_their_labels():
    rows = [{"t": "a", "h": "b", "gold_label": E}, {"t": "c", "h": "d", "label": N}]
    assert column(rows, "gold") == [E, N]


@pytest.mark.parametrize(
    ("spellings", "golds"),
    [
        (["TRUE", "FALSE"], [E, NOT]),
        ([True, False], [E, NOT]),
        (["YES", "NO"], [E, NOT]),
        (["NO", "YES", "UNKNOWN"], [C, E, N]),
        (["e", "n", "c"], [E, N, C]),
        (["Y", "N"], [E, NOT]),
        (["yes", "N"], [E, NOT]),
        (["entails", "contradictory"], [E, C]),
        (["non-entailment", "NONENTAILMENT", "Not Entailment"], [NOT] * 3),
        (["-", "-1", -1, -1.0, "undef", "", None], [None] * 7),
    ],
)
def test_spellings(spellings, golds):
    assert column(labelled(*spellings), "gold") == golds


@pytest.mark.parametrize("label", ["maybe", "!entailment", "¬entailment", 0.5])
def test_an_unknown_label_is_a_bad_row(label):
    assert "row 1: unknown label" in refusal(labelled(label))


def test_integers_are_never_guessed():
    rows = labelled(0, "1", 2.0)
    assert "--labels" in refusal(rows)
    assert column(rows, "gold", labels="contradiction,entailment,neutral") == [C, E, N]
    assert "row 3: the label 2 is beyond" in refusal(rows, labels=[E, NOT])
    assert "Give two or more of" in refusal(rows, labels="good,bad")


@pytest.mark.parametrize("kind", [parquet, lambda table: table], ids=["parquet", "arrow"])
def test_hugging_face_metadata_names_integers(kind):
    source = kind(with_class_names([NOT, E]))
    assert column(source, "gold") == [NOT, E, None]
    assert column(source, "gold", labels=[E, NOT]) == [E, NOT, None]
    assert "--labels" in refusal(kind(with_class_names(["LABEL_0", "LABEL_1"])))


def test_a_frame_with_arrays_gaps_and_an_index():
    votes = [np.array(["e", "n"]), np.array([])]
    frame = pd.DataFrame({"id": [7, 8], "t": "a", "h": "b", "label": [0, None], "votes": votes})
    expected = [("7", "a", "b", E), ("8", "a", "b", None)]
    for each in (frame, frame.set_index("id"), frame.set_index("id", drop=False)):
        assert rows_of(each, labels=[E, NOT]) == expected
    assert column(frame, "meta", labels=[E, NOT])[0] == '{"votes": ["e", "n"]}'


def test_a_dict_of_columns():
    columns = {"t": np.array(["a", "c"]), "h": pd.Series(["b", "d"]), "label": [E, pd.NA]}
    assert rows_of(columns) == [("1", "a", "b", E), ("2", "c", "d", None)]
    assert "different lengths" in refusal({"t": ["a"], "h": []})
