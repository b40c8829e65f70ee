"""What is removed leaves the file's bytes, and no paid verdict goes with it."""

import os
from pathlib import Path

import duckdb
import pytest

from toolkit import Decision, ToolkitError, Workspace

SECRET = [
    {"text": "Zorblatt stole the quillfish.", "hypothesis": "Zorblatt is a thief.", "label": "yes"},
    {"text": "Eels swim.", "hypothesis": "Eels hide from Zorblatt.", "label": "no"},
]
PLAIN = [{"text": "Eels swim.", "hypothesis": "Eels move.", "label": "yes"}]
OWN = """
    create schema mine; create sequence mine.numbers; create macro twice(x) as 2 * x;
    create table "a b" (id int primary key, price decimal(4, 2), tax int as (id + 1), n int default 7);
    create table child (id int references "a b" (id));
    insert into "a b" values (1, 2.5, 3); insert into child values (1);
    create view mine.pairs_seen as select count(*) as n from main.pairs;
    create table tree (id int primary key, above int references tree (id));
    insert into tree values (1, null); insert into tree values (2, 1);
    comment on table child is 'Mine'
"""


def quoting(pairs):
    with Path("calls.txt").open("a") as calls:
        calls.write("." * len(pairs))
    label = Path("label.txt").read_text()
    return [Decision(label, rationale=f"I read: {text} {hypothesis}") for text, hypothesis in pairs]


def traces(workspace):
    files = workspace.path.parent.glob(f"*{workspace.path.name}*")
    content = b"".join(each.read_bytes() for each in files).lower()
    return [word for word in (b"zorblat", b"quillfish") if word in content]


@pytest.fixture
def paid(workspace):
    Path("label.txt").write_text("entailment")
    workspace.build_db(SECRET, name="secret", systems=["evidence", quoting])
    assert traces(workspace)
    return workspace


@pytest.mark.slow
def test_a_removed_dataset_leaves_no_word_and_its_verdicts_return_with_it(paid):
    verdicts = "select label, rationale from predictions where system = 'quoting' order by all"
    before = paid.sql(verdicts)
    paid.annotate("secret", 1, note="Zorblatt denies it.")
    paid.sql(OWN, write=True)
    paid.path.chmod(0o600)
    paid.remove(datasets="secret")
    assert traces(paid) == []
    assert os.name != "posix" or paid.path.stat().st_mode & 0o777 == 0o600
    with duckdb.connect(paid.path) as own:
        query = """select tax, twice(t.n), s.n > 0 from "a b" as t join child using (id), mine.pairs_seen as s"""
        assert own.sql(query).fetchall() == [(2, 6, True)]
        assert own.sql("from tree").fetchall() == [(1, None), (2, 1)]
    assert not any(row["problems"] for row in paid.check())

    paid.build_db(SECRET, name="again", systems=quoting, keep_answers=True)
    assert (paid.sql(verdicts), Path("calls.txt").read_text()) == (before, "..")


@pytest.mark.slow
def test_sealed_verdicts_of_a_function_that_has_changed_are_not_reused(paid):
    paid.remove(datasets="secret")
    Path("label.txt").write_text("neutral")
    with pytest.raises(ToolkitError, match="'quoting' has changed"):
        paid.build_db(SECRET, name="again", systems=quoting)


@pytest.mark.slow
def test_verdicts_go_when_their_system_is_named(paid):
    paid.remove(datasets="secret")
    paid.remove(systems="quoting")
    assert not paid.sql("from _store.sealed_verdicts")


@pytest.mark.slow
def test_replacing_a_dataset_erases_what_it_drops(paid):
    paid.build_db(PLAIN, name="secret", systems="dep", replace=True)
    assert traces(paid) == []


@pytest.mark.slow
def test_rewrites_go_with_the_sentences_that_they_repeat(workspace):
    workspace.build_db(SECRET + PLAIN, name="secret", systems="always-true")
    workspace.probe("secret", "always-true")
    workspace.build_db([PLAIN[0] | {"id": 3}], name="secret", systems="always-true", replace=True)
    assert traces(workspace) == []
    assert {row["parent_pair_id"] for row in workspace.sql("from rewrite_results")} == {"3"}

    (rewrite, *_) = workspace.sql("from rewrites")
    workspace.annotate("secret_rewrites", rewrite["pair_id"], note="Odd.")
    with pytest.raises(ToolkitError, match=r"Nothing is removed.* --dataset secret_rewrites too"):
        workspace.remove(datasets="secret")
    workspace.remove(datasets=["secret", "secret_rewrites"])

    workspace.build_db(SECRET, name="secret", systems="always-true")
    workspace.probe("secret", "always-true")
    workspace.remove(datasets="secret")
    assert traces(workspace) == []
    assert not workspace.sql("from datasets where dataset like 'secret%'")


@pytest.mark.slow
def test_a_removed_corpus_and_set_of_answers_leave_no_word():
    Path("notes.txt").write_text(SECRET[0]["text"])
    workspace = Workspace(Path("entailment.duckdb").resolve())
    workspace.build_db(corpus="notes.txt", systems="always-true")
    Path("label.txt").write_text("entailment")
    workspace.verify(
        file=[{"source": SECRET[0]["text"], "answer": "Zorblatt stole it."}], system=quoting
    )
    workspace.remove(datasets="data", corpora="notes")
    assert traces(workspace) == []
