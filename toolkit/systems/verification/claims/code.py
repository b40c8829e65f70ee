"""Tells a fence that holds prose from one that holds a program."""

import re

_TEXT_FENCES = {"text", "txt", "plain", "plaintext", "quote", "email"}
_SIGN_OF_CODE = re.compile(r"[{;]$|^[})\]$]|\w\(|\w_\w|\": |\w ?=|</|\s--?[a-z]|\\\w")
_SENTENCE = re.compile(r"[A-Z].* .*[^.][.!?][\"')]?")
_TEXT = re.compile(r"[-*+#>|\d.) ]*(?:[A-Z](?![A-Z]{2,} )|\d|[-:| ]+$)|.*\w[.,]$")


def is_prose(content: str, info: str) -> bool:
    """By most of its lines. Under the name of a programming language, all must be sentences."""
    language = info.strip().lower()
    lines = [line.strip() for line in content.splitlines() if line.strip()]
    if language in ("markdown", "md"):
        return True
    if language and language not in _TEXT_FENCES:
        return all(map(_SENTENCE.fullmatch, lines))
    text = [
        line
        for line in lines
        if _SENTENCE.fullmatch(line)
        or ((language or _TEXT.match(line)) and not _SIGN_OF_CODE.search(line))
    ]
    return 2 * len(text) >= len(lines)
