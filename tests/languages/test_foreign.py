"""The warning for pairs that are not in the parser's language."""

import re

import pyarrow as pa
import pytest

from tests.readers.files import load
from toolkit.parsing import language

ENGLISH = [
    ("The miller bought a barge for his son.", "A barge was bought."),
    ("Los Angeles hosts Las Vegas.", "Old men die."),
    ("José Núñez met Zoë at the café.", "Van Gogh met Ben."),
    ("Man wears hat.", "Men pour tea."),
    ("The sign says 出口 in red.", "7 + 5 = 12"),
]
OTHERS = [
    ("Der Müller kaufte einen Kahn.", "Der Kahn ist neu."),
    ("Le meunier a acheté une péniche.", "Une péniche est vendue."),
    ("Değirmenci çocuğuna üç gemi gösterdi.", "Üç gemi gösterildi."),
    ("Мельник купил баржу.", "Баржа куплена."),
    ("磨坊主买了一条船。", "船卖了。"),
    (ENGLISH[0][0], "El molinero compró una barca para su hijo."),
]


def count(caplog, rows, code):
    caplog.clear()
    language.warn_of_foreign_pairs("d", rows, code)
    found = re.search(r"in ([\d,]+) of the", caplog.text)
    return int(found[1].replace(",", "")) if found else 0


def table(pairs):
    rows = [{"pair_id": str(n), "text": t, "hypothesis": h} for n, (t, h) in enumerate(pairs)]
    return pa.Table.from_pylist(rows)


def test_every_pair_counts_however_late_it_comes(caplog):
    assert count(caplog, table(ENGLISH * 200), "en") == 0
    assert count(caplog, table(ENGLISH * 200 + OTHERS), "en") == len(OTHERS)
    assert "of the 1,006 pairs" in caplog.text
    assert "1000, 1001, 1002" in caplog.text


@pytest.mark.parametrize(("code", "own"), [("de", 0), ("ru", 3), ("zh", 4)])
def test_any_language_may_be_the_parsers(caplog, code, own):
    assert count(caplog, table([OTHERS[own]]), code) == 0
    assert count(caplog, table([OTHERS[own], ENGLISH[0]]), code) == 1


@pytest.mark.slow
def test_a_build_warns(workspace, caplog):
    pairs = table([ENGLISH[0], OTHERS[0]])
    workspace.build_db(pairs, systems="always-true")
    assert "in 1 of the 2 pairs of data" in caplog.text


@pytest.mark.slow
def test_public_files(public_data, caplog):
    for name in ("anli/R1/dev.jsonl", "sick/SICK_train.txt", "rte2/RTE2_dev.xml"):
        assert count(caplog, load(public_data / name).rows, "en") == 0
    german = load(public_data / "rte3-de/RTE3-DE-dev-set.xml").rows
    assert count(caplog, german, "de") == 0
    assert count(caplog, german, "en") > 790


@pytest.mark.parametrize(
    "text",
    [
        "Der Zug fährt.",
        "Cuesta cinco euros.",
        "Livraison gratuite.",
        "Anna Weber wohnt in Berlin.",
        "Да.",
        "電車が出ます。",
    ],
)
def test_a_short_text_is_told(text):
    assert language.is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "No.",
        "A café.",
        "Rio de Janeiro",
        "Gabriel García Márquez",
        "ibuprofen, naproxen, diclofenac",
        "Dose: 5 μg; Per diem: $50",
        "Tokyo (東京)",
        "Le Pont qui dort is a film that stars Aimée Lefèvre, Noël Brière, Zoé Querré and René Aubé.",
        "https://example.fr/le/prix",
    ],
)
def test_names_and_terms_are_not_foreign(text):
    assert not language.is_foreign(text)
