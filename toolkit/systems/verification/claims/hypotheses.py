"""Makes a claim stand alone, for a model that sees nothing else of the answer."""

import re
from collections.abc import Iterator

from toolkit.parsing import english
from toolkit.systems.verification.claims import frames, questions
from toolkit.systems.verification.claims.placed import Placed, joined
from toolkit.systems.verification.claims.splitting import Sentence
from toolkit.systems.verification.claims.words import Rows, Words, classes_of, read

_ANNOUNCEMENT = re.compile(
    r"^(?:.*\b)?(?:here|below)(?: is| are|['\u2019]s) | (?:the following|as follows)(?=:)"
    r"|^(?:according to|based on) [^,]*, |^(?:step )?\d+[.:)](?: |$)",
    re.IGNORECASE,
)
# A line that ends so is unfinished without whatever follows it.
_UNFINISHED = re.compile(r"\b(?:if|when|unless|not|never|cannot|must|should|may|can|to|for|avoid)(?: you)?:$|n't:$", re.I)
_LONGEST_SHORT_ANSWER = 8  # words
_LONGEST_NAME = 4


def hypothesis_of(
    sentence: Sentence, words: Rows, question: str | None = None, question_words: Rows = ()
) -> Placed:
    """The claim without its frame, with its lead-in, and with its question if it is short.

    `text` is the hypothesis, and `places` has each character's offsets in the answer, or None.
    """
    parsed = read(words)
    asked = questions.asked(sentence, question)
    asked_words = read(question_words) if asked == question else []
    if sentence.role in ("row", "code"):
        return joined([*_leading(sentence, is_fragment=False), sentence], " ")
    reply = questions.reply_in(parsed)
    if reply and asked and (questions.is_polar(asked) or not reply.rest):
        said = questions.confirmed(_part(sentence, reply.words), reply.is_yes, asked, asked_words)
        rest = frames.asserted(reply.rest)
        link = ", " if rest and rest[0].form in ("and", "but", "if", "unless", "because", "as", "only") else ", and "
        return _finished(joined([said, link, _part(sentence, rest)]) if rest else said)
    asserted = frames.asserted(reply.rest if reply and reply.rest else parsed) or parsed
    claim = _part(sentence, asserted)
    is_fragment = _is_fragment(asserted)
    if leading := list(_leading(sentence, is_fragment or asserted[0].form in ("it", "they"))):
        if is_fragment and asserted[0].is_finite and leading[-1].text.endswith(":"):
            leading[-1] = leading[-1][:-1]  # "Aero 13: weighs 1.2 kg"
        return joined([*leading, claim], " ")
    is_short = sum(word.is_word for word in asserted) <= _LONGEST_SHORT_ANSWER
    if asked and is_fragment and is_short and asserted[0].tag != "VB" and sentence.role != "heading":
        return _finished(questions.completed(claim.strip(".! "), asked, asked_words))
    return _finished(claim) if claim.text != sentence.text else claim


def _part(sentence: Sentence, words: Words) -> Placed:
    return sentence[words[0].start : words[-1].end]


def _finished(text: Placed) -> Placed:
    """With a capital and a full stop."""
    first = text[:1].rewritten(text.text[0].upper()) if text.text.split()[0].islower() else text[:1]
    rest = text[1:].strip("?") if text.text.endswith("?") else text[1:]
    return joined([first, rest, "" if re.search(r"[.!:][\"')\u201d]?$", rest.text) else "."])


def _is_fragment(words: Words) -> bool:
    """Whether it lacks a subject with a verb, and is no instruction."""
    roots = [word for word in words if word.head is None] or words
    if words[0].tag == "VB" or words[0].form == "do":
        return False
    verbs = {word.token for word in roots if word.tag.startswith(("VB", "MD"))}
    return not any(word.is_subject and word.head in verbs for word in words)


def _leading(sentence: Sentence, is_fragment: bool) -> Iterator[Placed]:
    """The lead-ins that a claim needs, outermost first, each ending in a colon."""
    needed = []
    above = sentence.lead_in
    while above and not above.text.endswith("?"):
        text = above.sub(_ANNOUNCEMENT, "").strip(" :.-\u2013—")
        names = re.findall(r"[^\W_][\w'-]*", text.text)
        is_outer_heading = bool(needed) and not above.text.endswith(":") and above.role == "heading"
        completes = is_fragment and not is_outer_heading and not _is_talk(names)
        if completes or _UNFINISHED.search(above.text) or _restricts(names):
            needed.append(joined([text, ":"]))
        above = above.lead_in
    return reversed(needed)


def _is_talk(words: list[str]) -> bool:
    """Whether it only speaks of the answer: "Key points", "A summary of the match"."""
    classes = [classes_of(w.lower()) or classes_of(w.lower().removesuffix("s")) for w in words]
    return all(classes) or any(word.lower() in ("summary", "i") for word in words)


def _restricts(words: list[str]) -> bool:
    """Whether a label is a name or a denial, and so says of what the rest is true."""
    if not words or len(words) > _LONGEST_NAME or _is_talk(words):
        return False
    common = [bool(english.parts_of_speech(word.lower())) or len(word) < 4 and word.isalpha() and not word.isupper() for word in words]
    has_name = any(english.parts_of_speech(word) and word.istitle() and not known for word, known in zip(words, common, strict=True))
    has_digit = any(re.search(r"\d", word) for word in words)
    return has_name or has_digit or 2 * sum(common) < len(words) or words[0].lower() in ("no", "not", "non")
