"""Cells that a spreadsheet would evaluate."""

import pytest

from toolkit.spreadsheets import as_text


@pytest.mark.parametrize("cell", ["=A1", "+1", "-1", "@x", "\ta", "\ra", " =A1", "\n\xa0-1"])
def test_a_formula_is_escaped(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["", " ", "a=1", " \ta", "'=A1"])
def test_other_text_is_left_alone(cell):
    assert as_text(cell) == cell
