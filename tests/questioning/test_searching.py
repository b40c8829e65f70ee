"""Loading corpora and searching them, with the real parser."""

import csv
import io
import json
import shutil

import pytest

from toolkit import ToolkitError, Workspace
from toolkit.cli import main

DOCUMENTS = {
    "farm.md": "# Farm 🐝\r\n\r\n- The dog chased the cat.\r\n- The cat chased the dog.\r\n",
    "town/cars.txt": "The café closed. The doctor purchased an automobile. The dog chased the cat.",
}
SENTENCES = "select * from sentences order by all"


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search") / "notes"
    (folder / "town").mkdir(parents=True)
    for name, text in DOCUMENTS.items():
        (folder / name).write_bytes(text.encode())
    workspace = Workspace(folder.with_suffix(".duckdb"))
    workspace.build_db(corpus=folder)
    return workspace


@pytest.fixture
def copy(notes, tmp_path):
    return Workspace(shutil.copyfile(notes.path, tmp_path / "copy.duckdb"))


@pytest.fixture
def search(notes, capsys, monkeypatch):
    """The command, on a workspace that is warm."""
    monkeypatch.setattr("toolkit.cli.options.workspace", lambda _db: notes)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["search", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert stop.value.code == 0, err
        return out

    return run


def test_offsets_index_the_document(notes):
    rows = notes.sql(SENTENCES)
    cut = [DOCUMENTS[row["document"]][row["start_offset"] : row["end_offset"]] for row in rows]
    assert cut == [row["text"] for row in rows]
    assert [row["position"] for row in rows] == [1, 2, 3, 1, 2, 3]


@pytest.mark.slow
def test_roles_decide_between_texts_with_the_same_words(notes):
    hits = notes.search(["The cat was chased by the dog.", "The dog was chased by the cat."], top=2)
    assert [
        (hit["text"], hit["label"], hit["containment"], hit["occurrences"]) for hit in hits
    ] == [
        ("The dog chased the cat.", "entailment", 1, 2),
        ("The cat chased the dog.", "not_entailment", 0, 1),
        ("The cat chased the dog.", "entailment", 1, 1),
        ("The dog chased the cat.", "not_entailment", 0, 2),
    ]
    assert len({hit["lemma_score"] for hit in hits}) == 1


def test_a_synonym_finds_a_text_and_its_place(search):
    (hit,) = json.loads(search("Someone owns a car.", "--system", "dep", "--format", "json"))
    assert (hit["document"], hit["start_offset"], hit["end_offset"]) == ("town/cars.txt", 17, 52)


def test_each_claim_of_a_file_is_answered(search, tmp_path):
    (file := tmp_path / "claims.txt").write_text("Zebras yodel.\nThe cat chased the dog.\n")
    out = search("--file", file, "--top", 1, "--system", "dep", "--format", "csv")
    assert [(row["hypothesis"], row["text"]) for row in csv.DictReader(io.StringIO(out))] == [
        ("Zebras yodel.", ""),
        ("The cat chased the dog.", "The cat chased the dog."),
    ]


@pytest.mark.slow
def test_the_table_gives_an_objection_once(search):
    out = search("The cat chased the dog.", "--top", 2)
    assert "(notes: farm.md, characters 41-64)" in out
    assert out.count("swapped") == 1


def test_labels_name_the_classes_of_the_judge(search, tmp_path):
    (tmp_path / "second.py").write_text("def predict(pairs):\n    return [1] * len(pairs)\n")
    judge = ["--system", f"{tmp_path}/second.py:predict", "--labels", "entailment,not_entailment"]
    hits = json.loads(search("The dog chased the cat.", *judge, "--format", "json"))
    assert {hit["label"] for hit in hits} == {"not_entailment"}


def test_no_hit_is_an_empty_table(search):
    assert json.loads(search("Zebras yodel.", "--format", "json")) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either a hypothesis or --file"),
        ({"hypothesis": " "}, "is empty"),
        ({"hypothesis": "Dogs run.", "top": 0}, "--top"),
        ({"hypothesis": "Dogs run.", "within": "note"}, "Did you mean 'notes'"),
    ],
)
def test_a_bad_request_is_refused(notes, arguments, message):
    with pytest.raises(ToolkitError, match=message):
        notes.search(**arguments)


@pytest.mark.slow
def test_a_corpus_is_kept_replaced_and_removed(notes, copy, tmp_path):
    copy.build_db(corpus=notes.path.with_suffix(""))
    assert list(copy.sql(SENTENCES)) == list(notes.sql(SENTENCES))

    (file := tmp_path / "notes.jsonl").write_text('{"id": "x", "text": "The dog slept."}\n')
    with pytest.raises(ToolkitError, match="--replace"):
        copy.build_db(corpus=file)
    copy.build_db(corpus=file, replace=True)
    assert [hit["document"] for hit in copy.search("The dog ran.", system="dep")] == ["x"]

    copy.remove(corpora="notes")
    with pytest.raises(ToolkitError, match="nothing to search"):
        copy.search("The dog ran.")


@pytest.mark.slow
def test_german_is_searched_on_its_own(copy, tmp_path):
    (file := tmp_path / "de.txt").write_text("Der Mann sah den Hund. Der Hund sah den Mann.")
    copy.build_db(corpus=file, parser="de_core_news_sm")
    with pytest.raises(ToolkitError, match="--in"):
        copy.search("Der Hund sah den Mann.")
    hits = copy.search("Der Hund sah den Mann.", within="de")
    assert [hit["start_offset"] for hit in hits] == [23, 0]


def test_the_memory_limit_is_applied(notes, monkeypatch):
    monkeypatch.setenv("TOOLKIT_MEMORY_LIMIT", "1MB")
    with pytest.raises(ToolkitError, match="Out of Memory"):
        notes.search("The dog ran.")


@pytest.mark.slow
def test_the_index_follows_additions_removals_and_new_rules(copy, tmp_path):
    def postings():
        return list(copy.sql("from _store.postings order by all"))

    before = postings()
    (file := tmp_path / "zoo.txt").write_text("The zebra slept.")
    copy.build_db(corpus=file)
    for within, sources in ((None, {"zoo", "notes"}), ("zoo", {"zoo"}), ("notes", {"notes"})):
        hits = copy.search("The zebra chased a cat.", system="dep", within=within)
        assert {hit["source"] for hit in hits} == sources
    copy.remove(corpora="zoo")
    assert postings() == before

    copy.sql("update _store.postings set lemma = 'stale'", write=True)
    copy.sql("insert into user_words values ('negator', 'scarcely')", write=True)
    copy.build_db(corpus=file)
    copy.remove(corpora="zoo")
    assert postings() == before


@pytest.mark.slow
def test_a_text_that_stays_only_as_a_hypothesis_is_not_found(copy):
    copy.build_db([{"text": "Rain fell.", "hypothesis": "The café closed."}], systems="dep")
    copy.remove(corpora="notes")
    assert not copy.search("The café closed.", system="dep")


@pytest.mark.slow
def test_a_claim_may_be_a_stored_text_and_top_may_be_huge(notes):
    hits = notes.search("The dog chased the cat.", top=10**7)
    assert [hit["label"] for hit in hits] == ["entailment", "not_entailment"]


@pytest.mark.slow
def test_loading_a_corpus_leaves_the_datasets_runs_alone(copy, tmp_path):
    copy.build_db([{"text": "Ann left.", "hypothesis": "Ann went.", "label": "yes"}], systems="dep")
    copy.score("dep", threshold=0.9)
    runs = list(copy.sql("from runs"))
    (tmp_path / "more.txt").write_text("Volcanoes emit lava.")
    assert not copy.build_db(corpus=tmp_path / "more.txt")
    assert list(copy.sql("from runs")) == runs


@pytest.mark.slow
def test_a_search_can_keep_to_some_documents(notes):
    hits = notes.search("The dog chased the cat.", documents="town/cars.txt")
    assert [(hit["document"], hit["occurrences"]) for hit in hits] == [("town/cars.txt", 1)]
    with pytest.raises(ToolkitError, match="has a document 'cars'"):
        notes.search("The dog chased the cat.", documents="cars")
