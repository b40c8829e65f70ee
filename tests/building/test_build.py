"""Building computes what is new or stale, and nothing else."""

import json
import shutil
from pathlib import Path

import pytest

from tests.pairs import SAMPLE, write_rte
from toolkit import ToolkitError
from toolkit.parsing import tokens, workers
from toolkit.resources import pipelines

MORE = [("1", "IE", "Yahoo bought Overture.", "Yahoo owns Overture.", "TRUE")]


def _signatures(workspace):
    return {(row["system"], row["dataset"]): row["signature"] for row in workspace.eval()}


def _edit_meta(folder, **changes):
    path = folder / "meta.json"
    path.write_text(json.dumps({**json.loads(path.read_bytes()), **changes}))


def test_the_same_build_again_changes_no_byte(workspace, parsed):
    before = workspace.path.read_bytes()
    metrics = workspace.build_db(write_rte(Path("sample.xml"), SAMPLE), systems="dep")
    assert metrics == workspace.eval("dep")
    assert parsed == []
    assert workspace.path.read_bytes() == before


@pytest.mark.slow
def test_another_source_adds_and_parses_only_its_new_texts(workspace, parsed):
    before = workspace.eval()
    metrics = workspace.build_db(write_rte(Path("More.xml"), MORE), systems="dep")
    assert [(row["system"], row["dataset"], row["n"]) for row in metrics] == [("dep", "more", 1)]
    assert parsed == ["Yahoo owns Overture."]
    assert workspace.eval(datasets="sample") == before
    assert not any(row["problems"] for row in workspace.check())


@pytest.mark.slow
def test_an_interrupted_build_shows_no_dataset_and_can_be_repeated(workspace, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    source = write_rte(Path("more.xml"), MORE)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(tokens, "parse", interrupt)
        workspace.build_db(source, systems="dep")
    assert not workspace.sql("from datasets where dataset = 'more'")
    assert not any(row["problems"] for row in workspace.check())
    assert workspace.build_db(source, systems="dep")[0]["n"] == 1


@pytest.mark.slow
def test_a_parser_by_path_is_known_by_its_content(workspace, parsed):
    source = write_rte(Path("sample.xml"), SAMPLE)
    folder = shutil.copytree(pipelines.pipeline_folder(pipelines.DEFAULT), Path("my parser"))
    before = _signatures(workspace)
    workspace.build_db(source, systems="dep", parser=folder)
    assert (parsed, _signatures(workspace)) == ([], before)

    _edit_meta(folder, version="9.9.8")
    workspace.build_db(source, systems="dep", parser=folder)
    assert "-9.9.8+" in _signatures(workspace)["dep", "sample"]

    # The dataset remembers the folder, and every run follows a change in it.
    parsed.clear()
    _edit_meta(folder, version="9.9.9")
    workspace.build_db(source, systems="dep")
    after = _signatures(workspace)
    assert sorted(parsed) == sorted({text for pair in SAMPLE for text in pair[2:4]})
    assert after.keys() == before.keys()
    unparsed = {system for (system, _), signature in after.items() if "-9.9.9+" not in signature}
    assert unparsed == {"always-true", "always-false"}
    assert not any(row["problems"] for row in workspace.check())


@pytest.mark.parametrize(
    ("labels", "words"),
    [(["nk", "oa", "sb"], r"'foreign'.*label scheme.*nk, oa, sb"), ([], "no dependency parser")],
)
def test_a_parser_without_rules_is_refused_by_name(workspace, labels, words):
    folder = Path("foreign")
    folder.mkdir()
    (folder / "config.cfg").touch()
    meta = {"lang": "en", "name": "mine", "version": "1", "labels": {"parser": labels}}
    (folder / "meta.json").write_text(json.dumps(meta))
    before = workspace.path.read_bytes()
    with pytest.raises(ToolkitError, match=words):
        workspace.build_db(write_rte(Path("more.xml"), MORE), systems="dep", parser=folder)
    assert workspace.path.read_bytes() == before


@pytest.mark.slow
def test_no_system_sees_gold(workspace):
    workspace.build_db(write_rte(Path("blind.xml"), [(*pair[:4], None) for pair in SAMPLE]))
    query = """select system, pair_id, label, score, confidence from predictions
        where dataset = $dataset order by all"""
    blind = workspace.sql(query, {"dataset": "blind"})
    assert len(blind) >= len(SAMPLE)
    assert list(blind) == list(workspace.sql(query, {"dataset": "sample"}))
    assert not workspace.eval(datasets="blind")


@pytest.mark.slow
def test_two_jobs_give_the_tokens_of_one(workspace, monkeypatch):
    query = "from tokens order by all"
    from_one_process = list(workspace.sql(query))
    workspace.remove(datasets="sample")
    spread, in_processes = [], workers._in_processes
    monkeypatch.setattr(workers, "_CHARACTERS_PER_JOB", 10)
    monkeypatch.setattr(workers, "_BATCH_TEXTS", 3)
    monkeypatch.setattr(workers, "_in_processes", lambda *a: spread.append(a) or in_processes(*a))
    workspace.build_db(write_rte(Path("sample.xml"), SAMPLE), systems="dep", jobs=2)
    assert spread
    assert list(workspace.sql(query)) == from_one_process
