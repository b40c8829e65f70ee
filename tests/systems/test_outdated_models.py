"""A trained system works as it was trained, or says how to train it again."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import ToolkitError, Workspace
from toolkit.building import stamps
from toolkit.cli import main
from toolkit.systems import models
from toolkit.systems.definitions import BUILT_IN
from toolkit.systems.training import Trainable

pytestmark = pytest.mark.slow  # for the time that their fixtures take

DECISIONS = "select pair_id, label, score from predictions where system = 'mine' order by all"


@pytest.fixture(scope="module")
def _trained(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    workspace = Workspace(shutil.copyfile(sample.path, folder / "trained.duckdb"))
    sides = [(text[2], hypothesis[3]) for text in SAMPLE[1:7] for hypothesis in SAMPLE[:4]]
    pairs = [(str(n), "IE", *each, ("TRUE", "FALSE")[n % 2]) for n, each in enumerate(sides)]
    workspace.build_db(write_rte(folder / "many.xml", pairs), systems="always-true")
    workspace.train("bow", "many", as_name="mine")
    workspace.score("mine", "sample")
    return workspace


@pytest.fixture
def trained(_trained):
    return Workspace(shutil.copyfile(_trained.path, "entailment.duckdb"))


def edit_model(workspace, change):
    model = json.loads(workspace.sql("select model from _store.systems")[0]["model"])
    workspace.sql("update _store.systems set model = $text", {"text": change(model)}, write=True)


@pytest.mark.parametrize("kind", [n for n, each in BUILT_IN.items() if isinstance(each, Trainable)])
def test_todays_features_are_listed(kind):
    today = stamps.features(kind)
    assert today in models._equivalents()[kind], f"See the top of shipped/features.toml: {today}"
    assert models.mean_the_same(kind, BUILT_IN[kind].fitted.features, today), "Run `make weights`."


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda model: json.dumps(model | {"features": "earlier"}), "features that have changed"),
        (lambda model: json.dumps(model | {"parameters": {}}), "does not fit this release"),
        (lambda model: "{", "is damaged"),
    ],
)
def test_an_unusable_model_keeps_its_run_and_stops_no_other(trained, change, fault):
    before = trained.sql(DECISIONS)
    edit_model(trained, change)
    assert trained.score("dep", as_name="other")
    with pytest.raises(ToolkitError, match=fault) as refusal:
        trained.score(["mine", "tfidf"])
    with pytest.raises(ToolkitError, match=fault):
        trained.judge("Dogs bark.", "Dogs bark.", "mine")
    assert trained.eval("tfidf", "many")
    assert trained.sql(DECISIONS) == before
    assert trained.explain("sample", 1, "mine").label
    assert trained.info()

    advice = str(refusal.value).partition("again: toolkit ")[2].splitlines()[0]
    with pytest.raises(SystemExit, match=r"^0$"):
        main(shlex.split(advice.replace("DATASET", "many")))
    assert trained.sql(DECISIONS) == before
    assert not trained.sql("from runs where outdated")


def test_an_outdated_model_file_is_kept_with_a_warning(trained, caplog):
    trained.export_model("mine", "mine.json")
    model = json.loads(Path("mine.json").read_text()) | {
        "features": "earlier",
        "parameters": {"old": 1},
    }
    Path("old.json").write_text(json.dumps(model))
    trained.import_model("old.json", as_name="old")
    assert "toolkit train old --dataset many --as old --replace" in caplog.text
    trained.export_model("old", "again.json")
    assert json.loads(Path("again.json").read_text()) == model


def test_a_trained_run_outlives_a_change_of_words(trained, caplog):
    before = trained.sql(DECISIONS)
    trained.sql("insert into user_words values ('negator', 'the')", write=True)
    trained.score("dep")
    caplog.clear()
    assert trained.eval("mine")
    assert "inputs have changed: mine" in caplog.text
    assert trained.sql(DECISIONS) == before
    trained.score("mine", "sample")
    assert not trained.sql("from runs where outdated")


def test_a_slice_follows_a_system_that_is_trained_again(trained):
    trained.add_slice(
        "seen",
        where="pair_id in (select pair_id from predictions where system = 'mine' and in_training) and dataset = 'sample'",
    )
    assert trained.sql("from slice_pairs where slice = 'seen'")
    others = [
        {"text": f"Eel {n} swims.", "hypothesis": "Eels move.", "label": ("yes", "no")[n % 2]}
        for n in range(20)
    ]
    trained.build_db(others, name="eels", systems="always-true")
    trained.train("bow", "eels", as_name="mine", replace=True)
    assert not trained.sql("from slice_pairs where slice = 'seen'")
