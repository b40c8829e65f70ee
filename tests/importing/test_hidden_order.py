"""Rows whose order or place shows only in what they hold."""

import pandas as pd
import pytest

from tests.importing.given import GOLDS, SAID, SHUFFLE, C, E, N, shuffled
from tests.importing.test_matching import CODES, HYPOTHESES, PREMISES, PROMPTS, rows
from toolkit.errors import ToolkitError

ORDER = {"labels": [E, N, C]}
CHATS = [[{"role": "user", "content": each}] for each in PROMPTS]
SAID_CODES = [[E, N, C].index(each) for each in SAID]


@pytest.mark.parametrize(
    "columns",
    [
        {"left": PREMISES, "right": HYPOTHESES},
        {"right": HYPOTHESES},
        {"messages": CHATS},
        {"prompt": PROMPTS},
        {"sequence": PREMISES},
    ],
)
@pytest.mark.parametrize("order", [SHUFFLE, [1, 0, 2, 3, 4, 5]])
def test_another_pairs_sentences_under_any_name_stop_the_import(matched, columns, order):
    assert matched(rows(**columns)) == SAID
    with pytest.raises(ToolkitError, match=r"holds the sentences of pair.*--text-column and"):
        matched([rows(**columns)[n] for n in order])


@pytest.mark.parametrize(
    "given",
    [
        shuffled(rows(left=[*PREMISES[:5], "It is lost."])),
        [row | {"id": n} for n, row in enumerate(shuffled(rows(left=PREMISES)), 1)],
    ],
)
def test_sentences_in_another_order_that_settle_nothing(matched, given):
    with pytest.raises(ToolkitError, match=r"left holds the sentences.*--text-column none"):
        matched(given)
    assert matched(given, text_column="none") == shuffled(SAID)


@pytest.mark.parametrize(
    ("dataset", "numbers", "options"),
    [
        ("plain", range(1, 7), {}),
        ("plain", range(6), {"count_from": 0}),
        ("named", [f"case {n}" for n in range(1, 7)], {"count_from": 1}),
    ],
)
def test_row_numbers_under_any_name(matched, dataset, numbers, options):
    given = shuffled(rows(entry=numbers))
    with pytest.raises(ToolkitError, match=r"--id-column entry.*--id-column none"):
        matched(given, dataset)
    assert matched(given, dataset, id_column="entry", **options) == SAID
    assert matched(given, dataset, id_column="none") == shuffled(SAID)


@pytest.mark.parametrize(
    "columns",
    [
        {"rank": SHUFFLE},
        {"entry": range(6)},
        {"demonstration": [PROMPTS[2]] * 6},
        {"note": [f"Unlike: {PREMISES[3]}", *["Nothing to say."] * 5]},
    ],
)
def test_other_columns_leave_the_order_alone(matched, columns):
    assert matched(rows(**columns)) == SAID


def test_gold_words_beside_a_model_in_integers(six):
    given = [{"label": gold, "mine": code} for gold, code in zip(GOLDS, SAID_CODES, strict=True)]
    with pytest.raises(ToolkitError, match=r"'label' may hold the gold.*perhaps 'mine'"):
        six.import_run(given, "plain", as_name="mine")
    folds = [{"label": said, "fold": n % 2} for n, said in enumerate(SAID)]
    six.import_run(folds, "plain", as_name="mine")


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize(
    "values",
    [
        [[0.8 if n == code else 0.1 for n in range(3)] for code in SAID_CODES],
        [[2.5 if n == code else -1.5 for n in range(3)] for code in SAID_CODES],
        SAID_CODES,
        SAID,
    ],
)
def test_the_default_header_of_a_data_frame(matched, values, index):
    assert matched(pd.DataFrame(values).to_csv(index=index), **ORDER) == SAID


def test_a_shuffled_data_frame_without_names_is_refused(matched):
    with pytest.raises(ToolkitError, match="index does not count its rows"):
        matched(pd.DataFrame(SAID).iloc[SHUFFLE].to_csv())


def test_a_first_0_is_a_verdict_where_each_pair_has_a_row(matched):
    assert matched("".join(f"{code}\n" for code in CODES), **ORDER) == GOLDS
