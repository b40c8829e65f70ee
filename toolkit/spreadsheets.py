"""Keeps a spreadsheet from taking text for a formula."""


def is_formula(text: str) -> bool:
    """Whether a spreadsheet might evaluate a cell. It may trim the cell first."""
    return text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))


def as_text(text: str) -> str:
    """A cell that a spreadsheet shows and does not evaluate."""
    return f"'{text}" if is_formula(text) else text
