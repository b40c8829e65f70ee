"""The text of PDF and Word files, through the libraries of the extra `documents`."""

import io
import logging
import re
import threading
import zipfile
from contextlib import closing
from typing import IO, Any

from toolkit.readers import markup, streams
from toolkit.readers.records import Unreadable

log = logging.getLogger(__name__)

_PDFIUM = threading.Lock()  # which is not thread-safe
_MOST_PICTURES = 0.1  # of the pages: a cover or a photograph does not make a scan
_LONGEST_STAMP = 40  # characters, such as a page's number or a scanner's name
_HIDDEN = re.compile(rb'<w:vanish(?: w:val="(?:1|true|on)")? ?/>')


def text_of(stream: IO[bytes], name: str) -> str | None:
    """The text of a PDF or Word file; None for another kind."""
    start = streams.head(stream, 8)
    try:
        if start.startswith(b"%PDF-"):
            with _PDFIUM:
                return _pdf(stream, name)
        return _word(stream) if start.startswith(b"PK\x03\x04") else None
    except ImportError:
        raise Unreadable(
            "is a PDF or Word file, which needs the extra `documents`. "
            "In the toolkit's folder, run: pip install '.[documents]'"
        ) from None


def _pdf(stream: IO[bytes], name: str) -> str:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(stream.read())) as pdf:
            pages = [_page(page) for page in pdf]
    except pypdfium2.PdfiumError as error:
        raise Unreadable(
            f"is a damaged or locked PDF. {error} Save it again, without a password."
        ) from error
    pictures = [str(number) for number, text in enumerate(pages, 1) if text is None]
    listed = (
        f"page{'s' * (len(pictures) > 1)} {', '.join(pictures[:10])}{', ...' * bool(pictures[10:])}"
    )
    if len(pictures) > _MOST_PICTURES * len(pages) or not any(pages):
        raise Unreadable(
            f"has no text{f' on {listed}' * bool(pictures)}, as in a scan. "
            "Run it through OCR, or give it without the pages that are only pictures."
        )
    if pictures:
        log.warning("Warning: %s has only a picture on %s, which is not read.", name, listed)
    texts = filter(None, pages)  # a page that opens in lower case goes on with a sentence
    return "".join(("\n" if text[0].islower() else "\n\n") + text for text in texts).lstrip()


def _page(page: Any) -> str | None:
    """A page's text; None if it is a picture."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    with closing(page):
        text: str = page.get_textpage().get_text_range().strip()
        if len(text) <= _LONGEST_STAMP:
            boxes = [image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
            covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
            if (boxes and not text) or 2 * covered > page.get_width() * page.get_height():
                return None
    # PDFium has marks of its own for a hyphen at a line's end.
    return re.sub("[\x02\ufffe]", "-\n", text).replace("\r\n", "\n").replace("\0", "")


def _word(stream: IO[bytes]) -> str:
    try:
        copy = _parts(stream)
        import mammoth

        html = mammoth.convert_to_html(
            copy, include_embedded_style_map=False, convert_image=lambda image: []
        ).value
    except (Unreadable, ImportError, MemoryError):
        raise
    except Exception as error:  # the archive, its XML and mammoth each fail in their own ways
        raise Unreadable(f"is no sound Word file ({error}). Save it again as .docx.") from error
    if not (text := markup.page(html).text):
        raise Unreadable("has no text. If it holds pictures of text, run it through OCR.")
    return text


def _parts(stream: IO[bytes]) -> IO[bytes]:
    """A copy without pictures, and with hidden text struck out, as mammoth would show it."""
    stored, copy = streams.size(stream), io.BytesIO()
    with zipfile.ZipFile(stream) as old, zipfile.ZipFile(copy, "w") as new:
        parts = [part for part in old.infolist() if part.filename.endswith((".xml", ".rels"))]
        if not any(part.filename.startswith("word/") for part in parts):
            raise Unreadable("is an archive, and no Word file. Save its text as PDF or .docx.")
        streams.check_expansion(stored, sum(part.file_size for part in parts))
        for part in parts:
            new.writestr(part.filename, _HIDDEN.sub(b"<w:strike/>", old.read(part)))
    return copy
