"""Chooses the labels, lines and headings above a claim that it cannot be read without."""

import re

from toolkit.parsing import english
from toolkit.systems.verification.claims.placed import Placed, joined
from toolkit.systems.verification.claims.splitting import Sentence
from toolkit.systems.verification.claims.words import classes_of

ATTRIBUTION = re.compile(
    r",? \b(?:according to|based on|as \w+ed in) (?:the )?(?:given |provided )?"
    r"(?:passages?|context|documents?|sources?|text|article)(?: \d+| provided)?(?=[.,:]|$)"
)
_ANNOUNCEMENT = re.compile(
    r"^.*\b(?:here|below)(?: is| are|['\u2019]s) | (?:the following|as follows)(?=:)"
    r"|^(?:\w+, )?(?:according to|based on) [^,]*(?:, |$)"
    r"|^(?:(?:step|method|option|part|passage|source|document) \d+[.:)]?|\d{1,2}[.)])(?: |$)",
    re.IGNORECASE,
)
# After such an end, even a whole sentence is not asserted by itself.
_UNFINISHED = re.compile(
    r"(?:\b(?:if|when|unless|not|never|cannot|must|should|may|can|to|avoid|said|says|wrote)|n't)"
    r"(?: you)?:$",
    re.IGNORECASE,
)
# "Closed on Mondays" says something itself, and not of what it heads.
STATE = re.compile(r"(?!Based|Compared|Related)[A-Z][a-z]{2,}ed (?:on|in|at|by|until|since) ")
_LONGEST_NAME = 4  # words


def needed(
    sentence: Sentence, is_fragment: bool = False, has_pronoun: bool = False
) -> list[Placed]:
    """Outermost first, each with a colon. A whole sentence needs only a name or a condition."""
    found: list[Placed] = []
    above = sentence.lead_in
    while above and not above.text.endswith("?"):
        text = above.sub(ATTRIBUTION, "").sub(_ANNOUNCEMENT, "").strip(" :.-\u2013—")
        words = re.findall(r"[^\W_][\w'-]*", text.text)
        is_label = above.role == "heading"
        completes = is_fragment and (above.text.endswith(":") or not is_label or not found)
        is_antecedent = has_pronoun and is_label and above is sentence.lead_in
        if (words and _UNFINISHED.search(above.text)) or (
            not _is_talk(words) and (completes or is_antecedent or _restricts(words))
        ):
            found.insert(0, joined([text, ":"]))
        above = above.lead_in
    return found


def _is_talk(words: list[str]) -> bool:
    """Whether it only speaks of the answer: "Key points", "A summary of the match"."""
    lower = [word.lower() for word in words]
    telling = [
        w
        for w in lower
        if not (classes_of(w) or classes_of(w.removesuffix("s")) or w in ("a", "the", "some", "is"))
    ]
    denies = any(word in ("no", "not", "available", "unavailable", "free") for word in lower)
    return not (telling or denies) or not {"summary", "question", "i", "tl"}.isdisjoint(lower)


def _restricts(words: list[str]) -> bool:
    """Whether a label is a name, a date or a denial, and so says of what the rest is true."""
    if len(words) > _LONGEST_NAME or STATE.match(" ".join(words)):
        return False
    parts = [
        part for word in words for part in re.split("[-']", word) if len(part) > 3 or part.isupper()
    ]
    rare = [part for part in parts if not english.parts_of_speech(part.lower())]
    return (
        words[0].lower() in ("no", "not")
        or any(map(str.isdigit, "".join(words)))
        or any(map(english.parts_of_speech, rare))
        or 2 * len(rare) > len(parts)
    )
