"""`export --pairs`: what is written reads back the same."""

import json
import shutil
from pathlib import Path

import pytest

from tests.cli.conftest import cli  # noqa: F401
from toolkit import ToolkitError, UsageError, Workspace
from toolkit.readers import sources

PLAIN = [
    {
        "id": "007",
        "premise": 'Ann said, "Go;\tnow."',
        "hypothesis": "Ann spoke.",
        "label": "neutral",
    },
    {"id": "b", "premise": "Zoë ran.\nShe fell.", "hypothesis": "Zoë ran.", "label": "entailment"},
    {"id": "c", "premise": "It rains.", "hypothesis": "It is dry.", "label": None},
]
PLAIN[0] |= {"genre": "talk", "weight": -1.5, "tags": ["x", "y"], "is_new": True}
PLAIN[1] |= {"genre": "sport", "weight": 2, "note": "NA"}
# Fields whose names a reader would take for the label, the task, the id or a second pair.
AWKWARD = [
    {"a": "=SUM(A1) is a formula.", "b": "It is one.", "verdict": "yes", "label": "spam", "id": 4},
    {
        "a": "Bo left.",
        "b": "Bo went.",
        "verdict": "no",
        "domain": "x",
        "text": "y",
        "h": "z",
        "id": 4,
    },
]
PAIRS = "select * exclude (dataset, position, original_gold) from pairs where dataset = $d order by position"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("pairs") / "pairs.duckdb")
    workspace.build_db(PLAIN, name="plain", systems="always-true")
    roles = {"text": "a", "hypothesis": "b", "label": "verdict", "id": "none", "task": "none"}
    columns = {f"{role}_column": name for role, name in roles.items()}
    workspace.build_db(AWKWARD, name="awkward", systems="always-true", **columns)
    return workspace


def read_back(path):
    (found,) = sources.read([path])
    return found.rows.drop_columns("position").to_pylist()


@pytest.mark.parametrize("suffix", ["jsonl", "json", "parquet", "csv", "tsv", "xlsx"])
def test_pairs_labels_and_fields_read_back(stored, suffix):
    stored.export(f"out.{suffix}", datasets="plain", pairs=True)
    old, new = list(stored.sql(PAIRS, {"d": "plain"})), read_back(f"out.{suffix}")
    if suffix in ("csv", "tsv", "xlsx"):
        assert json.loads(new[0]["meta"])["tags"] == '["x", "y"]'
        old, new = ([x | {"meta": [*json.loads(x["meta"])]} for x in rows] for rows in (old, new))
    else:
        old, new = ([x | {"meta": json.loads(x["meta"])} for x in rows] for rows in (old, new))
    assert new == old


@pytest.mark.slow
def test_a_slice_with_its_corrections_is_built_again(stored, cli):  # noqa: F811
    own = Workspace(shutil.copyfile(stored.path, "entailment.duckdb"))
    own.annotate("plain", "c", gold="contradiction")
    own.add_slice("later", where="position > 1")
    line = "export --out later.jsonl --dataset plain --pairs --slice later"
    assert "your correction of 1 label" in cli(*line.split()).err
    own.build_db("later.jsonl", systems="always-true")
    assert list(own.sql(PAIRS, {"d": "later"})) == list(own.sql(PAIRS, {"d": "plain"}))[1:]


def test_no_field_is_taken_for_a_role(stored, caplog):
    stored.export("out.jsonl", datasets="awkward", pairs=True)
    rows = read_back("out.jsonl")
    assert [(x["pair_id"], x["gold"], x["task"]) for x in rows] == [
        ("1", "entailment", None),
        ("2", "not_entailment", None),
    ]
    assert [json.loads(x["meta"]) for x in rows] == [
        {"label": "spam", "meta_id": 4},
        {"domain": "x", "text": "y", "meta_h": "z", "meta_id": 4},
    ]
    assert "'id' is written as 'meta_id'" in caplog.text


def test_a_format_that_would_change_a_pair_is_refused(stored):
    with pytest.raises(ToolkitError, match=r"spreadsheet might run it.*\.jsonl"):
        stored.export("out.csv", datasets="awkward", pairs=True)
    assert not Path("out.csv").exists()
    stored.export("out.xlsx", datasets="awkward", pairs=True)
    assert read_back("out.xlsx")[0]["text"] == AWKWARD[0]["a"]


def test_it_overwrites_no_file_of_the_users(stored):
    Path("mine.jsonl").write_text("Mine.")
    with pytest.raises(ToolkitError, match="did not write it"):
        stored.export("mine.jsonl", datasets="plain", pairs=True)


@pytest.mark.parametrize(
    ("out", "options"),
    [
        ("out.jsonl", {"pairs": True}),
        ("folder", {"pairs": True, "datasets": "plain"}),
        ("out.jsonl", {"pairs": True, "datasets": "plain", "systems": "always-true"}),
        ("folder", {"slice": "passive"}),
    ],
)
def test_wrong_usage(stored, out, options):
    with pytest.raises(UsageError):
        stored.export(out, **options)
