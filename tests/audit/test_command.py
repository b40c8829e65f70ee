"""`toolkit audit` at the command line."""

from pathlib import Path

import pytest

from tests.audit.planted import PAIRS, E
from tests.cli.conftest import cli  # noqa: F401
from toolkit.questioning.audit import kinds

# ruff: noqa: F811


def test_nothing_found_is_said_with_what_was_checked(own, cli):
    done = cli("audit", "d", "--fail-on", "cue-word")
    assert done.code == 0
    assert done.out.startswith("Nothing found.")
    assert "In order: cue-word, duplicate, hypothesis-only, length, overlap." in done.out
    assert "Not checked: leakage. No training set is named. Give --against." in done.out


@pytest.mark.slow
def test_a_gate_fails_after_the_findings_and_the_report(own, cli):
    Path("train.csv").write_text(f"text,hypothesis,label\nRain.,{PAIRS[0]['text']},{E}\n")
    done = cli("audit", "d", "--against", "train.csv", "--fail-on", "leakage", "--out", "site")
    assert done.code == 3
    assert done.out.startswith("1. leakage: 1 of the 240 pairs (under 1%) shares a sentence")
    assert Path("site/index.html").is_file()
    assert cli("audit", "d", "--format", "json").rows == list(own.sql("from findings"))


def test_what_was_not_checked_passes_no_gate(own, cli):
    done = cli("audit", "d", "--fail-on", "leakage")
    assert (done.code, "leakage was not checked" in done.err) == (3, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("d", "--fail-on", "cue-words"), "Did you mean 'cue-word'?"),
        (("d", "--fail-on", "confusion"), "Give --system"),
        (("d", "--budget", "-1"), "0 or more"),
        (("d", "--against", "d"), "both named 'd'"),
        (("e",), "no file or dataset named 'e'"),
        (("d", "--system", "nobody"), "no system named 'nobody'"),
    ],
)
def test_a_wrong_request_changes_nothing(own, cli, arguments, words):
    before = own.path.read_bytes()
    done = cli("audit", *arguments)
    assert done.code in (1, 2)
    assert words in done.err
    assert own.path.read_bytes() == before


def test_every_kind_asks_a_question_and_merges_into_known_ones():
    every = kinds.every()
    assert len(every) == 14
    assert all(kind.question.endswith("?") for kind in every.values())
    assert {name for kind in every.values() for name in kind.causes} <= every.keys()
