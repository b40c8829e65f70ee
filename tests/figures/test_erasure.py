"""What a command deletes of the user's words leaves the file's bytes."""

import pytest

from tests.figures.given import FINE, E, N

SECRET = "Zebulon Quarrington"


def with_reasons(words):
    """Only one row has them, since DuckDB would compress a repeated phrase."""
    return [{"prediction": x, "rationale": None if n else words} for n, x in enumerate(FINE)]


def note(workspace):
    workspace.annotate("d", 8, gold=N, note=SECRET)


def condition(workspace):
    workspace.add_slice("s", where=f"text != '{SECRET}'")


def run(workspace):
    workspace.import_run(with_reasons(SECRET), "d", as_name="r")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("give", "delete"),
    [
        (note, lambda w: w.annotate("d", 8, remove=True)),
        (note, lambda w: w.annotate("d", 8, note="")),
        (note, lambda w: w.annotate("d", 8, note="Another.")),
        (condition, lambda w: w.remove_slice("s")),
        (condition, lambda w: w.add_slice("s", where="passive", replace=True)),
        (run, lambda w: w.import_run(FINE, "d", as_name="r", replace=True)),
        (run, lambda w: w.import_run(with_reasons("Other"), "d", as_name="r", replace=True)),
    ],
)
def test_deleted_words_are_not_in_the_file(own, give, delete):
    give(own)
    assert SECRET.encode() in own.path.read_bytes()
    delete(own)
    assert SECRET.encode() not in own.path.read_bytes()
    assert not any(row["problems"] for row in own.check())


@pytest.mark.slow
def test_the_file_is_written_anew_only_for_a_deletion(own):
    file = own.path.stat().st_ino
    for _ in range(2):
        note(own)
        run(own)
        own.add_slice("s", where="passive", replace=True)
        assert own.path.stat().st_ino == file
    own.annotate("d", 8, gold=E)
    assert own.path.stat().st_ino != file
