import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from toolkit.parsing import parsers, tokens
from toolkit.parsing.offsets import plain, spans

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)
WORDS = ["do", "n't", "n\u2019t", "Ann", "amp", "3.5", "\U0001f600", "e\u0301", *"&#;.,(-\"'"]
ENTITIES = ["&amp;", "&#39;", "&#x2019;", "&nbsp;", "&#8203;", "&#1;", "&bogus;", "&copy2020;"]
OTHERS = [*"\u201c\u201d\u2013\0\u200b\ufeff\n\t\xa0\u2028", " ", "  "]
messy = st.lists(st.sampled_from(WORDS + ENTITIES + OTHERS), max_size=12).map("".join)


@pytest.fixture(scope="module")
def parser():
    return parsers.find("en_core_web_sm")


def written(text, forms):
    return [text[start:end] for start, end in spans(text, forms)]


def test_offsets_count_code_points_and_tell_repeated_words_apart():
    assert spans("\U0001f600 a\r\n a.", ["\U0001f600", "a", "a", "."]) == [
        (0, 1),
        (2, 3),
        (6, 7),
        (7, 8),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom &amp; Ann don\u2019t", "Tom|&amp;|Ann|do|n\u2019t"),
        ("\u201cIt&#39;s&nbsp;late\u201d", "\u201c|It|&#39;s|late|\u201d"),
        ("\ufeffA ca\u200bt \0 sat\u200b.", "A|ca\u200bt|sat|."),
        ("a &semi; b &fjlig;ord", "a|&semi;|b|&fjlig;ord"),
        ("&amp;amp; &bogus; &copy2020;", "&amp;|amp|;|&|bogus|;|&copy|2020|;"),
        ("\u201cIt\u2019s late\u201d", "\u201c|It|\u2019s|late|\u201d"),
        ("&nbsp;", "&|nbsp|;"),
    ],
)
def test_a_span_is_the_token_as_it_was_written(parser, text, expected):
    forms = [token.text for token in tokens.load(parser).tokenizer(plain(text))]
    assert written(text, forms) == expected.split("|")


@seeded
@given(messy)
def test_each_span_reads_as_its_token(parser, text):
    forms = [token.text for token in tokens.load(parser).tokenizer(plain(text))]
    found = spans(text, forms)
    edges = [0, *(edge for span in found for edge in span), len(text)]
    assert edges == sorted(edges)
    for form, (start, end) in zip(forms, found, strict=True):
        span = text[start:end].replace("&copy", "&copy;")  # which may be cut from "&copy2020;"
        assert form.strip() in (text[start:end], plain(span))


@pytest.mark.parametrize(
    ("text", "forms", "expected"),
    [
        ("Zum Zug, zu dem Zug", "Zu|dem|Zug|,|zu|dem|Zug", "Zum|Zum|Zug|,|zu|dem|Zug"),
        ("im Wald in dem Tal", "in|dem|Wald|in|dem|Tal", "im|im|Wald|in|dem|Tal"),
        ("el de del delta", "el|de|de|el|delta", "el|de|del|del|delta"),
        ("jusqu'au lac (au)", "jusqu'|à|le|lac|(|à|le|)", "jusqu'|au|au|lac|(|au|au|)"),
        ("au du lac", "à|le|de|le|lac", "au|au|du|du|lac"),
        ("dell'acqua", "di|l'|acqua", "dell'|dell'|acqua"),
        ("¡Dámelo ya!", "¡|Da|me|lo|ya|!", "¡|Dámelo|Dámelo|Dámelo|ya|!"),
        ("Voy al", "Voy|a|el", "Voy|al|al"),
        ("10\xa0000 m", "10 000|m", "10\xa0000|m"),
        ("l\u2019eau &amp; du", "l\u2019|eau|&amp;|de|le", "l\u2019|eau|&amp;|du|du"),
        ('"Go" now', "``|Go|''|now", '"|Go|"|now'),
    ],
)
def test_forms_from_a_treebank(text, forms, expected):
    assert written(text, forms.split("|")) == expected.split("|")


def test_a_long_text_of_multiword_tokens_does_not_drift():
    text, forms = "le chat du voisin va au lac. ", "le chat de le voisin va à le lac ."
    one = spans(text, forms.split())
    shifted = [
        (start + len(text) * n, end + len(text) * n) for n in range(60) for start, end in one
    ]
    assert spans(text * 60, forms.split() * 60) == shifted


@seeded
@given(messy, st.lists(messy, max_size=8))
@example("a" * 40 + "b", ["a"] * 50)
def test_any_forms_get_ordered_spans_within_the_text(text, forms):
    found = spans(text, forms)
    assert len(found) == len(forms)
    assert all(0 <= start <= end <= len(text) for start, end in found)
    assert all(list(edges) == sorted(edges) for edges in zip(*found, strict=True))


def parsed(parser, texts):
    rows = tokens.parse(parser, range(len(texts)), texts).to_pylist()
    return [texts[row["text_id"]][row["start_offset"] : row["end_offset"]] for row in rows]


def test_a_pipeline_gives_offsets_into_each_stored_text(parser):
    found = parsed(parser, ["Tom  &amp; Ann don\u2019t.", "Cats nap"])
    assert found == ["Tom", "&amp;", "Ann", "do", "n\u2019t", ".", "Cats", "nap"]


def test_a_treebank_gives_offsets_across_sentences(tmp_path):
    lines = [
        "1 Komm kommen VERB _ _ 0 root _ _",
        "",
        "1-2 zum _ _ _ _ _ _ _ _",
        "1 zu zu ADP _ _ 3 case _ _",
        "2 dem der DET _ _ 3 det _ _",
        "3 Zug Zug NOUN _ _ 0 root _ _",
    ]
    file = tmp_path / "de.conllu"
    file.write_text("\n".join(lines).replace(" ", "\t"))
    assert parsed(parsers.find(f"{file}#de"), ["Komm\n zum Zug"]) == ["Komm", "zum", "zum", "Zug"]


def test_offsets_need_no_spacy():
    program = "import sys, toolkit.parsing.offsets; sys.exit('spacy' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
