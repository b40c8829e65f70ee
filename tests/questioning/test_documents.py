"""Reading documents and claims, and splitting them into sentences."""

import pytest

from toolkit import ToolkitError
from toolkit.parsing.sentences import spans
from toolkit.questioning.searching import claims_in
from toolkit.readers import documents
from toolkit.readers.records import Reading


def read(path, content, **options):
    path.write_text(content, encoding="utf-8")
    return list(documents.read(path, None, Reading(**options)))


@pytest.mark.parametrize(
    ("language", "document", "expected"),
    [
        ("en", "# Farm\r\n\r\nBees make\r\nhoney. Cows eat.", ["Farm", "Bees make\r\nhoney.", "Cows eat."]),
        ("en", "- Bees hum\n* Cows eat\n1. Owls hunt.\n2) Ants dig.", ["Bees hum", "Cows eat", "Owls hunt.", "Ants dig."]),
        ("en", "It shut in\n2010. Nobody came.", ["It shut in\n2010.", "Nobody came."]),
        ("en", "Farm\r\rBees hum<n>Cows eat" + "=" * 9000, ["Farm", "Bees hum", "Cows eat"]),
        ("en", "-5 is cold.\n\n---\n", ["-5 is cold."]),
        ("de", "3. Oktober ist frei. Dr. Lenz ruht.", ["3. Oktober ist frei.", "Dr. Lenz ruht."]),
    ],
)  # fmt: skip
def test_sentences_leave_out_markers_and_nothing_else(language, document, expected):
    assert [document[start:end] for start, end in spans(document, language)] == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Bees hum\niPods play.\n1. Owls hunt.", ["Bees hum", "iPods play.", "Owls hunt."]),
        ("bees hum\nowls hunt\n", ["bees hum", "owls hunt"]),
        ("Bees make\nhoney. Owls hunt.", ["Bees make\nhoney.", "Owls hunt."]),
        ("-5 is cold.", ["-5 is cold."]),
        ("bees hum\rowls hunt", ["bees hum", "owls hunt"]),
        ("Bees hum.<n>Owls hunt.", ["Bees hum.", "Owls hunt."]),
        ("bees hum <q> owls hunt", ["bees hum", "owls hunt"]),
        ("<s>Bees hum.</s> <t> Owls hunt . </t>", ["Bees hum.", "Owls hunt ."]),
        (
            "Bees hum.\\n\\nOwls hunt. [SEP] Ants dig.<|eot_id|>",
            ["Bees hum.", "Owls hunt.", "Ants dig."],
        ),
        ("If m<n, open C:\\new.", ["If m<n, open C:\\new."]),
    ],
)
def test_claims_are_lines_unless_the_text_is_wrapped(tmp_path, content, expected):
    (file := tmp_path / "claims.txt").write_text(content)
    assert claims_in(file, "en") == expected


def test_too_long_a_file_of_claims(tmp_path):
    (file := tmp_path / "claims.txt").write_text("Bees hum. " * 100_001)
    with pytest.raises(ToolkitError, match="over 1,000,000 characters"):
        claims_in(file, "en")


def test_documents_under_a_key(tmp_path):
    content = '{"about": [{"name": "x"}], "docs": [{"id": "d", "text": "a"}]}'
    assert read(tmp_path / "d.json", content) == [("d", "a")]


def test_a_line_goes_by_its_id_or_title_or_position(tmp_path):
    lines = '{"id": 0, "text": "a"}\n' + '{"title": "T", "text": "b"}\n' * 2 + '{"text": "c"}\n'
    assert read(tmp_path / "d.jsonl", lines) == [("0", "a"), ("T", "b"), ("T#3", "b"), ("4", "c")]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ('{"id": 1, "text": "a"}\n' * 2, {}, "two documents with the id '1'"),
        ('{"words": "a"}\n', {}, "--text-column"),
        ('{"text": "a"}\n', {"id_column": "key"}, "has no 'key'"),
        ('{"text": " "}\n', {}, "holds no text"),
    ],
)
def test_bad_lines_are_refused(tmp_path, content, options, message):
    with pytest.raises(ToolkitError, match=message):
        read(tmp_path / "d.jsonl", content, **options)


def test_a_folder_yields_only_its_visible_text(tmp_path):
    (folder := tmp_path / "notes.v2").mkdir()
    for name, content in {"NOTES": "a", "program": "\0", "b.css": "b", ".c.txt": "c"}.items():
        (folder / name).write_text(content)
    found = documents.read(folder, None, Reading())
    assert (found.name, list(found)) == ("notes.v2", [("NOTES", "a")])
