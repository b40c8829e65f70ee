"""The files of a folder that may hold text."""

import logging
from collections.abc import Iterator
from pathlib import Path

from toolkit import outputs
from toolkit.readers import formats
from toolkit.readers.records import counted

log = logging.getLogger(__name__)

# Some cannot be read, and stop the command: passed over, their facts would seem to be missing.
_DOCUMENTS = (
    ".txt .text .md .rst .html .htm .xhtml .json .jsonl .ndjson .csv .tsv .parquet .xlsx .pdf "
    ".docx .doc .odt .xls .ods .ppt .pptx .odp .epub .msg .pages .zip .tif .tiff"
)
_PARTS_OF_PAGES = (".css", ".js", ".svg")
_MARKS = (b"%PDF-", b"\xff\xfe", b"\xfe\xff")  # of text that has zero bytes
_SNIFFED_BYTES = 4096


def files_in(folder: Path) -> list[Path]:
    """The visible files, with those of subfolders. What holds no text is named in a warning."""
    visible = sorted(_visible(folder, {folder.resolve()}))
    files = [file for file in visible if _may_hold_text(file)]
    if others := [str(file.relative_to(folder)) for file in sorted({*visible} - {*files})]:
        log.warning(
            "Passed over %s in %s, as no documents: %s.",
            *(
                counted(len(others), "file"),
                folder,
                ", ".join(others[:20] + ["..."] * bool(others[20:])),
            ),
        )
    return files


def suffix(file: Path) -> str:
    """A file's suffix, in lower case and without `.gz`."""
    return Path(file.name.lower().removesuffix(".gz")).suffix


def _visible(folder: Path, entered: set[Path]) -> Iterator[Path]:
    with formats.faults_of(folder):
        entries = [each for each in folder.iterdir() if not each.name.startswith((".", "~$"))]
    for entry in sorted(entries, key=lambda each: (each.is_symlink(), each)):
        if not entry.is_dir():
            yield entry
        elif entry.resolve() not in entered:
            entered.add(entry.resolve())
            yield from _visible(entry, entered)


def _may_hold_text(file: Path) -> bool:
    if suffix(file) in _PARTS_OF_PAGES or (file.exists() and not file.is_file()):
        return False
    with formats.faults_of(file), file.open("rb") as stream:
        start = stream.read(_SNIFFED_BYTES)
        if outputs.is_page(file):  # which repeats the answer that it was written on
            return False
    return suffix(file) in _DOCUMENTS.split() or start.startswith(_MARKS) or b"\0" not in start
