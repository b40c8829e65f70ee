"""One answer's sources, from files and from Python."""

import json
from dataclasses import astuple, dataclass
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from tests.readers.files import workbook
from toolkit import ToolkitError, UsageError, outputs
from toolkit.readers import answers

CAFE = "The café shut."


def read(source, answer="A b.", **options):
    return answers.asked(answer, source, None, {}, options)[1][0]


def documents(source, answer="A b.", **options):
    return [astuple(each) for each in read(source, answer, **options).documents]


def saved(name, content):
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@dataclass
class Review:
    text: str
    stars: int


@pytest.mark.parametrize("source", [[], (), "", [" ", None, {}, {"id": "a", "text": ""}]])
def test_an_empty_retrieval_has_no_documents(source):
    assert read(source, " A b.\r\n", question="C?") == answers.Answer(
        "answer", " A b.\r\n", (), "C?"
    )


def test_chunks_keep_their_ids_titles_and_numbers():
    linked = SimpleNamespace(page_content="e", id=None, metadata={"source": "e.pdf", "title": "E"})
    source = [
        "",
        "b",
        {"id": 0, "title": "C", "text": "c", "score": 0.5, "url": "u"},
        {"content": "<title>D</title><p>d</p>"},
        (linked, 0.25),
        SimpleNamespace(text="f", node_id="n", metadata={}),
    ]
    assert documents(iter(source)) == [
        ("source 2", "b", None),
        ("0", "c", "C"),
        ("source 4", "d", "D"),
        ("e.pdf", "e", "E"),
        ("n", "f", None),
    ]


@pytest.mark.parametrize(
    "record",
    [
        {"name": "Café", "open": False, "wifi": None, "hours": {"mon": [9, 17]}},
        {"text": "Good.", "stars": 4},
        {"content": "Good.", "score": 4.5},
        {"content": {"sugar": 5}},
    ],
)
def test_a_record_is_one_document_and_whole(record):
    text = json.dumps(record, ensure_ascii=False)
    assert documents(record) == [("source 1", text, None)]
    assert documents([record, record]) == [("source 1", text, None), ("source 2", text, None)]
    assert documents(saved("r.json", text)) == [("r.json", text, None)]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (Review("Good.", 4), '{"text": "Good.", "stars": 4}'),
        (pd.DataFrame([{"town": "York", "sold": None}]), '{"town": "York", "sold": null}'),
        ([("York", 4)], '["York", 4]'),
        ({"by": "Ann", "body": "<p>a<!-- b --></p>"}, '{"by": "Ann", "body": "a"}'),
    ],
)
def test_records_of_other_types(source, text):
    assert documents(source) == [("source 1", text, None)]


def test_nothing_in_a_folder_is_passed_over_in_silence(caplog):
    files = {
        "a.csv": "town;sold\nYork;4\n",
        "b.jsonl": '{"id": "k", "title": "K", "text": "b"}\n{"town": "Hull"}\n',
        "c.yaml": "c: 1",
        "d.xlsx": workbook(one=[["Sales"], ["town", "sold"], ["York", 4]]),
        "e.md": "e<!-- f -->",
        "empty.txt": "",
        "logo.png": b"\x89PNG\0",
    }
    for name, content in files.items():
        saved(f"notes/{name}", content)
    Path("notes/link").symlink_to(saved("other/g.txt", "g").resolve().parent)
    Path("notes/loop").symlink_to(".")
    assert documents(Path("notes")) == [
        ("notes/a.csv", '{"town": "York", "sold": "4"}', None),
        ("k", "b", "K"),
        ("notes/b.jsonl:2", '{"town": "Hull"}', None),
        ("notes/c.yaml", "c: 1", None),
        ("notes/d.xlsx", "Sales\n\n| town | sold |\n| --- | --- |\n| York | 4 |", None),
        ("notes/e.md", "e", None),
        ("notes/link/g.txt", "g", None),
    ]
    assert "logo.png" in caplog.text


def test_files_of_one_name_are_told_apart_and_none_is_read_twice():
    source = [saved("a/n.txt", "a"), saved("b/n.txt", "b"), Path("a")]
    assert documents(source) == [("a/n.txt", "a", None), ("b/n.txt", "b", None)]


def test_an_answer_is_not_its_own_source_but_a_copy_is_one():
    answer, _ = saved("notes/answer.txt", CAFE), saved("notes/copy.txt", CAFE)
    Path("notes/link.txt").symlink_to("answer.txt")
    outputs.write(outputs.PAGE, Path("notes"), {"checked.html": f"<!doctype html><p>{CAFE}"})
    assert documents(Path("notes"), answer) == [("notes/copy.txt", CAFE, None)]
    with pytest.raises(UsageError, match="cannot be its own source"):
        read([Path("notes/link.txt")], answer)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_each_side_has_its_own_encoding(encoding):
    plain, other = saved("plain.txt", CAFE), saved("other.txt", CAFE.encode(encoding))
    for found in (
        read(plain, other, encoding=encoding),
        read(other, plain, source_encoding=encoding),
        read(other, CAFE, encoding=encoding),
    ):
        assert (found.text, found.documents[0].text) == (CAFE, CAFE)
    with pytest.raises(ToolkitError, match=r"other\.txt is not UTF-8.* --source-encoding"):
        read(
            other, other.with_name(saved("answer.txt", other.read_bytes()).name), encoding=encoding
        )


def test_utf_8_is_never_garbled():
    plain, table = saved("plain.txt", CAFE), saved("t.csv", f"a,b\n{CAFE},c\n")
    with pytest.raises(ToolkitError, match=r"plain\.txt is UTF-8.*Leave out --encoding"):
        read("C d.", plain, encoding="cp1252")
    for source in (plain, table):
        with pytest.raises(ToolkitError, match=r"is UTF-8.*Leave out --source-encoding"):
            read(source, source_encoding="cp1252")


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("guide.pdf", {}, r"give Path\('guide.pdf'\)"),
        (b"a", {}, "has a bytes, which is no text or record"),
        ([object()], {}, "no text or record"),
        (["a " * 300_000] * 2, {}, "the limit is 1,000,000"),
        (Path("absent"), {}, "no file or folder absent"),
        ("a", {"label_column": "b"}, "--label-column goes with --file"),
        ("a", {"text_column": "b"}, "no option 'text_column'"),
    ],
)
def test_bad_input_gets_one_message(source, options, message):
    with pytest.raises(ToolkitError, match=message):
        read(source, **options)
