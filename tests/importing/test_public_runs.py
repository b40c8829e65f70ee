"""Published runs reproduce the figures that came with them.

Metrics need only ids and gold labels, so the pairs' sentences are left unparsed: a stand-in
takes their place.
"""

import re

import pytest

from toolkit import Workspace
from toolkit.readers import sources

pytestmark = pytest.mark.slow  # for the time that their fixtures take


def stand_ins(pairs):
    return [
        {"id": i, "label": gold, "text": "It rains.", "hypothesis": "It pours."}
        for i, gold in pairs
    ]


@pytest.fixture(scope="module")
def runs(public_data):
    return public_data / "predictions"


@pytest.fixture(scope="module")
def public(public_data, tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("public") / "public.duckdb")
    for name, source in {
        "snli": public_data / "snli/snli_1.0_test_hard.jsonl",
        "rte1": "rte1_test",
        "rte3": "rte3_test",
        "rte2": public_data / "rte2/RTE2_dev.xml",
    }.items():
        (dataset,) = sources.read([source])
        pairs = [(row["pair_id"], row["gold"]) for row in dataset.rows.to_pylist()]
        workspace.build_db(stand_ins(pairs), name=name, systems="always-true")
    return workspace


def test_dkpro(public, runs):
    folder = runs / "dkpro-rte1"
    confidences = folder / "RTE1_test.probabilities.csv"
    public.import_run(folder / "RTE1_test.csv", "rte1", as_name="dkpro", confidences=confidences)
    (row,) = public.eval("dkpro", ties="file")
    assert row["accuracy"] == float((folder / "RTE1_test_Accuracy.txt").read_text())
    assert row["cws"] == pytest.approx(float((folder / "RTE1_test_CWS.txt").read_text()), abs=1e-12)


@pytest.mark.parametrize(
    "name",
    [
        "EditDistanceEDA_EN.xml",
        "EditDistanceEDA_EN.xml_Wordnet",
        "MaxEntClassificationEDA_TreeSkeletonAll_EN.xml",
    ],
)
def test_excitement(public, runs, name):
    file = runs / "eop-rte3" / f"{name}_Result.txt"
    (row,) = public.import_run(file, "rte3", as_name=name, columns="id,gold,prediction,confidence")
    stated = file.with_name(f"{file.name}_Eval.xml").read_text()
    positive = re.split(r'<Positive_Pairs|<label id="ENTAILMENT"', stated)[1]
    for measure, part in {"Accuracy": stated, "Precision": positive, "Recall": positive}.items():
        figure = float(re.search(f"<{measure}>([^<]+)", part)[1])
        share = figure / 100 if figure > 1 else figure
        assert row[measure.lower()] == pytest.approx(share, abs=1e-4), measure


@pytest.mark.parametrize("name", ["pred_results.txt", "logits_results.txt"])
def test_bert(public, runs, name):
    file = runs / "bert-seed1/snli-hard" / name
    (row,) = public.import_run(
        file, "snli", as_name=name, labels="contradiction,entailment,neutral"
    )
    stated = file.with_name("eval_results.txt").read_text().split("=")[1]
    assert row["accuracy"] == pytest.approx(float(stated), abs=1e-12)


def test_an_rte2_run_file(public, runs):
    (row,) = public.import_run(runs / "rte2-run-format/rnd_run.txt", "rte2", as_name="random")
    assert (row["n"], row["coverage"]) == (800, 1)
