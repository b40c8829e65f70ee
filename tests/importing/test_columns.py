"""Where the table starts, and which of its columns is the prediction."""

import logging

import openpyxl
import pytest

from tests.importing.given import NOT, C, E, N
from toolkit.errors import ToolkitError


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ("Entailment run 3\nid,prediction,conf\na,yes,0.75\nb,no,0.5\n", {}),
        ("Predictions\n\nid,prediction,conf\na,yes,0.75\nb,no,0.5\n", {}),
        ("Seed 3, predictions\nid\tprediction\tconf\na\tyes\t0.75\nb\tno\t0.5\n", {}),
        ("# model: x\r\n# seed: 3\r\nid,pred,conf\r\na,yes,0.75\r\nb,no,0.5\r\n", {}),
        ("== third run ==\na\tyes\t0.75\nb\tno\t0.5\n", {}),
        ("The third of our runs\na yes 0.75\nb no 0.5\n", {}),
        ("Third run\na,x,yes,0.75\nb,x,no,0.5\n", {"columns": "id,note,prediction,confidence"}),
        ("sep=;\nid;prediction;conf\na;yes;0,75\nb;no;0,5\n", {}),
        ("sep=;\na;yes;0,75\nb;no;0,5\n", {}),
        (';id;prediction;conf\n0;a;yes;"7,5E-1"\n1;b;no;0,5\n', {}),
    ],
)
def test_what_stands_above_the_table_is_passed_over(read, given, options):
    found = [(each.pair_id, each.label, each.confidence) for each in read(given, **options)]
    assert found == [("a", E, 0.75), ("b", NOT, 0.5)]


@pytest.mark.parametrize("header", [[], [["id", "prediction"]]])
def test_a_title_in_a_sheet(read, tmp_path, header):
    book = openpyxl.Workbook()
    for row in [["Third run"], *header, ["a", "yes"], ["b", "no"]]:
        book.active.append(row)
    book.save("run.xlsx")
    assert [each.pair_id for each in read(tmp_path / "run.xlsx")] == ["a", "b"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ('Third run\n\nid,output\na,"So:\nyes"\nb,maybe\n', "line 6: unknown label 'maybe'"),
        ("a\tyes\textra\nb\tno\nc\tno\n", "line 1: 3 fields"),
        ("id,prediction\na\nb,no\n", "line 2: 1 field"),
    ],
)
def test_a_bad_row_is_no_title_and_keeps_its_line(read, given, message):
    with pytest.raises(ToolkitError, match=message):
        read(given)


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ("label,answer\ne,n\nc,c\n", {}),
        ("label,response\ne,It is neutral.\nc,Answer: contradiction\n", {}),
        ("label,correct,is_hard\nn,False,True\nc,True,False\n", {}),
        ("prediction,baseline\nn,e\nc,e\n", {}),
        ("predicted_label,pred\nneutral,2\ncontradiction,0\n", {"labels": [C, E, N]}),
        ("label,mine\ne,n\nc,c\n", {"label_column": "mine"}),
        ("label,mine\nn,e\nc,c\n", {"label_column": "label"}),
        ("gold_label,label1,label2,pred\ne,e,e,n\nc,c,c,c\n", {}),
        ([{"pred": each, "scores": {"bleu": 0.2, "rouge": 0.4}} for each in (N, C)], {}),
        ([{"a": {"b": [N]}}, {"a": {"b": [C]}}], {"label_column": "a.b.0"}),
        ("pred\nunsure\nwrong\n", {"label_map": "unsure=neutral,wrong=contradiction"}),
    ],
)
def test_the_prediction_among_other_labels(read, given, options):
    assert [each.label for each in read(given, **options)] == [N, C]


@pytest.mark.parametrize(
    ("given", "first", "second"),
    [
        ("label,mine\ne,n\nc,c\n", "label", "mine"),
        ("gold_label,big_model\ne,Answer: neutral\nc,Answer: neutral\n", "gold_label", "big_model"),
        ("label,mine\n0,1\n1,0\n", "label", "mine"),
        ("answer,response\ne,n\nc,c\n", "answer", "response"),
        ("pred,prediction\ne,n\nc,c\n", "prediction", "pred"),
    ],
)
def test_two_columns_of_predictions_are_both_named(read, given, first, second):
    with pytest.raises(ToolkitError, match=f"--label-column {first} or --label-column {second}"):
        read(given, labels=[C, E, N])


@pytest.mark.parametrize(
    ("given", "options", "reason"),
    [
        ("pred,explanation\nyes,It follows.\n", {}, "It follows."),
        ("pred,output\nyes,Surely it follows.\n", {}, "Surely it follows."),
        ("pred,why\nyes,It follows.\n", {"rationale_column": "why"}, "It follows."),
        ("pred,answer\nyes,no\n", {}, None),
    ],
)
def test_reasons_are_kept(read, given, options, reason):
    assert read(given, **options)[0].rationale == reason


def test_it_says_how_it_read(read, caplog):
    caplog.set_level(logging.INFO)
    read("Run 3\nuid,gold,logit_0,logit_1,seed\na,yes,2,-1,7\n", labels="no,yes")
    assert caplog.messages == [
        "Read 1 prediction: CSV, 1 line above the header passed over; id=uid, gold=gold, "
        "classes=logit_0+logit_1; other columns: seed; the class scores are logits; "
        "0, 1 and so on are not_entailment,entailment."
    ]
