import json
import shutil

import pytest

from tests.pairs import write_rte
from toolkit import Workspace
from toolkit.errors import ToolkitError
from toolkit.systems import models

WORKERS = (
    "baker",
    "nurse",
    "pilot",
    "farmer",
    "doctor",
    "teacher",
    "sailor",
    "judge",
    "clerk",
    "poet",
)
PAIRS = [
    (f"{who}-{label}", "IE", f"The {who} bought a car.", f"The {who} {deed}.", label)
    for who in WORKERS
    for deed, label in (("purchased a car", "TRUE"), ("painted a fence", "FALSE"))
]
DATASETS = {
    "chores": PAIRS,
    "renamed": [*PAIRS[:2], ("new", "IE", "A dog barked.", "A dog slept.", "FALSE")],
    "unlabelled": [(*pair[:4], None) for pair in PAIRS],
    "one_class": PAIRS[::2],
}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    workspace = Workspace(folder / "t.duckdb")
    files = [write_rte(folder / f"{name}.xml", pairs) for name, pairs in DATASETS.items()]
    workspace.build_db(*files, systems="always-true")
    return workspace


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["graph", "tfidf"])
def test_a_trained_system_survives_export_and_knows_its_pairs(trained, tmp_path, kind):
    workspace = Workspace(shutil.copyfile(trained.path, tmp_path / "copy.duckdb"))
    (report,) = workspace.train(kind, "chores", as_name="mine")
    assert (report["n"], report["cv_accuracy"]) == (20, 1)
    workspace.export_model("mine", "mine.json")
    workspace.import_model("mine.json", as_name="again")
    workspace.export_model("again", "again.json")
    assert (tmp_path / "mine.json").read_text() == (tmp_path / "again.json").read_text()

    workspace.score(["mine", "again"], "renamed")
    query = "select label, score, confidence, in_training from predictions where system = $s order by position"
    mine, again = (workspace.sql(query, {"s": name}) for name in ("mine", "again"))
    assert mine == again
    assert [row["in_training"] for row in mine] == [True, True, False]
    with pytest.raises(ToolkitError, match="--replace"):
        workspace.import_model("mine.json", as_name="again")


@pytest.mark.parametrize(
    ("system", "dataset", "message"),
    [
        ("graph", "unlabelled", "no gold labels"),
        ("graph", "one_class", "only one class"),
        ("graph", "renamed", "too small"),
        ("dep", "chores", "no fitted part"),
    ],
)
def test_what_cannot_be_trained_is_refused(trained, system, dataset, message):
    with pytest.raises(ToolkitError, match=message):
        trained.train(system, dataset, as_name="mine")


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b'{"toolkit_model": 1', b"\x80\x04"])
def test_a_file_that_is_no_model_is_refused(trained, tmp_path, content):
    (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(ToolkitError, match="damaged"):
        trained.import_model("m.json", as_name="mine")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("toolkit_model", 0),
        ("kind", "dep"),
        ("kind", "bow"),
        ("training", None),
        ("settings/lsa", 5),
        ("settings/threshold", True),
        ("settings/without", ["luck"]),
        ("parameters/costs/alpha", 2),
        ("parameters/costs/weights", {}),
        ("parameters/costs/weights/vertex.stem", "nan"),
        ("parameters/costs/importance/node.verb", float("inf")),
        ("parameters/thresholds/overall/threshold", 7),
        ("parameters/thresholds/overall/slope_above", -1),
        ("parameters/thresholds/check_precision/numeric", 3),
    ],
)
def test_a_damaged_model_is_refused(trained, tmp_path, path, value):
    document = part = json.loads(models.shipped("graph").to_json())
    document["features"] = models.FIRST_FEATURES  # which every kind still reads
    *parents, last = path.split("/")
    for name in parents:
        part = part[name]
    part[last] = value
    (tmp_path / "m.json").write_text(json.dumps(document))
    with pytest.raises(ToolkitError, match="damaged"):
        trained.import_model("m.json", as_name="mine")


def test_a_newer_model_asks_for_an_upgrade():
    with pytest.raises(ToolkitError, match="Upgrade"):
        models.from_json('{"toolkit_model": 99}')


def test_export_overwrites_no_other_file(trained, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ToolkitError, match="did not write it"):
        trained.export_model("graph", "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"
