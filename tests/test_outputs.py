"""The rule on what a command may overwrite."""

import hashlib
import json
import shutil
from itertools import count, permutations
from pathlib import Path

import pytest

from toolkit import ToolkitError, outputs
from toolkit.outputs import EXPORT, MODEL, PAGE, REPORT

KINDS = {"report": REPORT, "export": EXPORT, "model": MODEL, "page": PAGE}
OUT = Path("out")
OLD, NEW = "<!doctype html>old", "<!doctype html>new"
DIGEST = hashlib.sha256(OLD.encode()).hexdigest()
MODEL_FILE = '{\n "toolkit_model": 1,\n "kind": "bow"\n}\n'
EARLIER_RELEASE = {
    "report": {"a": OLD, ".toolkit-files.json": f'[["a", "{DIGEST}"]]'},
    "export": {"a": OLD, ".toolkit-exports.json": f'[["a", "{DIGEST}"]]'},
    "model": {"a": OLD, ".toolkit-models.json": f'[["a", "{DIGEST}"]]'},
    "page": {"a": f"{OLD}\n<!-- Written by toolkit: {DIGEST} -->\n"},
}


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


def contents(folder=OUT):
    return {path.name: path.read_text() for path in folder.iterdir()}


def lay_out(files):
    OUT.mkdir()
    for name, text in files.items():
        (OUT / name).write_text(text)


def assert_refused(kind, culprit="a"):
    before = contents()
    with pytest.raises(ToolkitError) as caught:
        outputs.write(kind, OUT, {"first": NEW, "a": NEW})
    assert str(caught.value) == (
        f"{OUT / culprit} exists, and this command did not write it or it has changed since. "
        f"Move it, or {kind.remedy}."
    )
    assert contents() == before


def test_an_untouched_file_is_replaced_even_in_a_copied_folder(kind):
    outputs.write(kind, Path("deep/first"), {"a": OLD})
    shutil.copytree("deep/first", OUT)
    outputs.write(kind, OUT, {"a": lambda path: path.write_text(NEW)})
    outputs.write(kind, Path("fresh"), {"a": NEW})
    assert contents() == contents(Path("fresh"))
    assert contents()["a"].startswith(NEW)
    assert set(contents()) == {"a", kind.record} - {None}


@pytest.mark.parametrize("text", ["", OLD, MODEL_FILE])
def test_a_users_file_is_refused(kind, text):
    lay_out({"a": text})
    assert_refused(kind)


def test_an_edited_file_is_refused(kind):
    outputs.write(kind, OUT, {"a": MODEL_FILE if kind is MODEL else OLD})
    (OUT / "a").write_text(contents()["a"].replace("old", "odd").replace("bow", "wob"))
    assert_refused(kind)


@pytest.mark.parametrize(("first", "second"), list(permutations(KINDS, 2)))
def test_another_commands_file_is_refused(first, second):
    outputs.write(KINDS[first], OUT, {"a": OLD})
    assert_refused(KINDS[second])


def test_a_link_is_refused_whatever_it_points_to(kind):
    outputs.write(kind, OUT, {"a": OLD})
    target = (OUT / "a").rename("target")
    (OUT / "a").symlink_to(target.resolve())
    assert_refused(kind)
    target.unlink()
    with pytest.raises(ToolkitError, match="did not write it"):
        outputs.write(kind, OUT, {"a": NEW})
    assert not target.exists()


@pytest.mark.parametrize("text", ["mine", "1", "[1]", '["a"]', '[["a"]]', '[[1, "a"]]'])
def test_a_damaged_record_is_refused(text):
    lay_out({EXPORT.record: text})
    assert_refused(EXPORT, EXPORT.record)


def test_a_file_is_no_folder(kind):
    OUT.write_text("mine")
    with pytest.raises(ToolkitError, match=f"^out is a file, not a folder.*{kind.remedy}"):
        outputs.write(kind, OUT / "below", {"a": NEW})


def test_only_a_report_deletes_and_only_its_untouched_pages(caplog):
    outputs.write(EXPORT, OUT, {"table": OLD})
    outputs.write(REPORT, OUT, dict.fromkeys(["index", "obsolete", "edited", "gone"], OLD))
    (OUT / "edited").write_text("mine")
    (OUT / "gone").unlink()
    outputs.write(EXPORT, OUT, {"other": NEW})
    outputs.write(REPORT, OUT, {"index": NEW})
    outputs.write(EXPORT, OUT, {"table": NEW})
    shown = {name: text for name, text in contents().items() if name[0] != "."}
    assert shown == {"index": NEW, "edited": "mine", "table": NEW, "other": NEW}
    assert [record.args for record in caplog.records] == [(OUT / "edited",)]


def test_an_empty_digest_matches_no_file():
    lay_out({"a": OLD, REPORT.record: '[["a", ""]]'})
    assert_refused(REPORT)


def test_a_report_deletes_nothing_outside_its_folder():
    Path("mine").write_text(OLD)
    entries = [[name, DIGEST] for name in ("obsolete", "../mine", "..", "")]
    lay_out({"obsolete": OLD, REPORT.record: json.dumps(entries)})
    outputs.write(REPORT, OUT, {"a": NEW})
    assert set(contents()) == {"a", REPORT.record}
    assert Path("mine").read_text() == OLD


@pytest.mark.parametrize("name", KINDS)
def test_what_an_earlier_release_left_is_replaced_and_then_protected(name):
    lay_out(EARLIER_RELEASE[name])
    outputs.write(KINDS[name], OUT, {"a": NEW})
    assert contents()["a"].startswith(NEW)
    (OUT / "a").write_text(MODEL_FILE)
    assert_refused(KINDS[name])


def test_a_failed_draft_replaces_nothing(kind):
    def fill_the_disk(path):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    outputs.write(kind, OUT, {"a": OLD})
    before = contents()
    with pytest.raises(ToolkitError, match=f"No space left on device.*{kind.remedy}"):
        outputs.write(kind, OUT, {"a": NEW, "b": fill_the_disk})
    assert contents() == before


@pytest.mark.parametrize("name", KINDS)
def test_a_write_interrupted_at_any_step_can_be_repeated(name, monkeypatch):
    kind, move = KINDS[name], Path.replace
    last = {"a": "<!doctype html>last", "b": "<!doctype html>last"}
    outputs.write(kind, Path("fresh"), last)
    for stop in range(4 if kind.record else 2):
        lay_out(EARLIER_RELEASE[name])

        def interrupted(source, target, moves=count(), stop=stop):  # noqa: B008
            if next(moves) == stop:
                raise KeyboardInterrupt
            return move(source, target)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Path, "replace", interrupted)
            outputs.write(kind, OUT, {"a": NEW, "b": NEW})
        outputs.write(kind, OUT, last)
        assert contents() == contents(Path("fresh"))
        shutil.rmtree(OUT)
