"""Decides whether a sentence asserts something that a source could support."""

import re
from itertools import pairwise
from typing import Literal

from toolkit.parsing import english, language
from toolkit.systems.verification.claims import frames, lead_ins, questions
from toolkit.systems.verification.claims.chatter import has_amount
from toolkit.systems.verification.claims.placed import Span
from toolkit.systems.verification.claims.refusals import names_source
from toolkit.systems.verification.claims.splitting import Sentence
from toolkit.systems.verification.claims.words import (
    WH,
    Rows,
    Word,
    Words,
    bare,
    has,
    has_class,
    has_clause,
    has_statement,
    is_instruction,
    read,
)

Kind = Literal["claim", "doubtful", "passed_over", "foreign"]

_MONEY_OR_SHARE = re.compile(r"[$€£¥] ?\d|\d ?[%€]")
_REQUEST = re.compile(r"\b(?:can|could|will|would) you\b", re.IGNORECASE)
_OFFERING = re.compile(r"\b(?:I (?:can|could)(?: also)?|(?:like|want) me to):$")
_ORDINAL = re.compile(r"\d+[.):]|[IVX]+\.")


def kind_of(sentence: Sentence, words: Rows, question: str | None = None) -> Kind:
    """`words` are the parser's rows for the sentence's text. Code is `passed_over`.

    A sentence is `doubtful` if it may assert something, but may as well be talk.
    """
    if sentence.role == "code":
        return "passed_over"
    parsed = read(words)
    if sentence.role == "note":
        return (
            "doubtful" if sentence.text.endswith(".") and has_statement(parsed) else "passed_over"
        )
    if language.is_foreign(sentence.text):
        return "foreign"
    if sentence.role == "row":
        return "claim"
    if reply := questions.reply_in(parsed):
        if questions.is_polar(asked := questions.asked(sentence, question)):
            may_consent = _REQUEST.search(asked) and not has(reply.words, "yes no not")
            return "doubtful" if may_consent else "claim"
        if not reply.rest and has(reply.words, "yes no"):
            return "doubtful"
    if not (asserted := frames.asserted(parsed)):
        return "doubtful" if _may_be_fact(sentence, parsed) else "passed_over"
    if _is_offered(sentence) and not has_amount(asserted):
        return "passed_over"
    if sentence.role == "heading":
        return _kind_of_heading(sentence, asserted)
    if sentence.text.endswith(":"):
        return _kind_of_lead_in(sentence, asserted)
    is_remnant = asserted[0].token > 1 and not (has_statement(asserted) or has_amount(asserted))
    return "doubtful" if is_remnant or _may_be_talk(sentence, asserted) else "claim"


def is_addressed(words: Rows) -> bool:
    """Whether it tells the reader to do something, remarks on what was said, or has no verb."""
    parsed = bare(read(words))
    root = next((word for word in parsed if word.head is None), None)
    subjects = [word for word in parsed if word.is_subject and root and word.head == root.token]
    if not subjects:
        return True
    return has(subjects, "this that") or (has(subjects, "we") and has(parsed, "you your"))


def _is_offered(sentence: Sentence) -> bool:
    """As the items under "I could also:" are."""
    return bool(sentence.lead_in and _OFFERING.search(sentence.lead_in.text))


def assertion_of(sentence: Sentence, words: Rows) -> Span:
    """The start and end, in the sentence's text, of what is left without its frame."""
    asserted = frames.asserted(read(words)) if sentence.role not in ("row", "code") else []
    return (asserted[0].start, asserted[-1].end) if asserted else (0, len(sentence.text))


def _may_be_fact(sentence: Sentence, words: Words) -> bool:
    """A word of talk may be an answer or an item, and what "passage 3" lacks can be looked up."""
    if not has_clause(words) and sentence.text[-1] not in ":?!" and sentence.role != "heading":
        is_listed = sentence.role == "item" and sentence.lead_in
        is_plain = all(
            word.among("connective", "pleasant") or not word.is_word for word in words
        ) or (has(words[:1], "a one") and len(bare(words)) < 3)
        return bool(is_listed) or (is_plain and not has(words, "ok okay"))
    if _takes_for_granted(words):
        return True
    is_numbered = any(a.among("source") and b.is_number for a, b in pairwise(words))
    return is_numbered and has_class(words, "negation")


def _takes_for_granted(words: Words) -> bool:
    """As in "Ask me about the office the firm opened"."""
    return not has_class(words, "negation") and any(
        thing.tag.startswith("NN")
        and the.tag == "DT"
        and doer.is_content
        and deed.form[-2:] == "ed"
        for thing, the, doer, deed in zip(words, words[1:], words[2:], words[3:], strict=False)
    )


def _kind_of_heading(sentence: Sentence, asserted: Words) -> Kind:
    """A heading names a topic, unless it has a verb, an amount or a denial."""
    words = bare(asserted[1:] if _ORDINAL.match(sentence.text) and asserted[1:] else asserted)
    if _MONEY_OR_SHARE.search(sentence.text):
        return "claim" if has_clause(words) or any(map(_is_verb, words)) else "doubtful"
    if not words or (words[0].is_in(WH) and not has_amount(words)):  # "How it works"
        return "passed_over"
    is_title = all(word.is_capitalised or not word.is_content for word in words)
    if has_statement(words) and not is_title:
        if _is_open(words) and sentence.text.endswith(":"):
            return _kind_of_lead_in(sentence, asserted)
        return "doubtful" if _may_be_talk(sentence, asserted) else "claim"
    has_verb = any(map(_is_verb, words[1:])) or (_is_verb(words[0]) and words[0].form.endswith("s"))
    has_verb = has_verb or bool(lead_ins.STATE.match(sentence.text))
    is_denial = words[0].is_in("no never do") and any(not w.is_in("not") for w in words[1:])
    return "doubtful" if has_amount(words) or has_verb or is_denial else "passed_over"


def _is_verb(word: Word) -> bool:
    """The parser takes a headline's verb for a name."""
    is_only_verb = english.parts_of_speech(word.form) == {"verb"}
    is_inflected = is_only_verb and word.form.endswith(("s", "ed"))
    return is_inflected or word.tag in ("MD", "VBD") or word.is_in("be")


def _kind_of_lead_in(sentence: Sentence, asserted: Words) -> Kind:
    """A line that ends in a colon is checked with its items, and also alone if it is complete."""
    words = bare(asserted)
    if has_amount(words) or _MONEY_OR_SHARE.search(sentence.text):
        return "doubtful"
    verbs = [word for word in words if word.is_finite and word.form != "follows"]
    if has(words[:1], "here below") or _is_open(words):
        tells_past = len(verbs) > 1 and any(word.tag == "VBD" for word in verbs)
        return "doubtful" if tells_past else "passed_over"
    points_on = has(words, "these following below")
    if points_on and (is_instruction(words) or has(words, "you")):
        return "passed_over"
    if has_statement(words) or (is_instruction(words) and len(words) > 4):
        return "doubtful"
    return _kind_of_heading(sentence, asserted)


def _is_open(words: Words) -> bool:
    """Whether it breaks off before its object: "The plan includes"."""
    last = words[-1]
    is_complete = (
        last.form == "including"
        or has(words[-2:], "such")
        or (last.tag in ("VBD", "VBN") and not last.is_in("be include say report find"))
    )
    return not is_complete and (
        last.tag.startswith(("VB", "IN", "TO", "MD")) or last.is_in("following follows not")
    )


def _may_be_talk(sentence: Sentence, asserted: Words) -> bool:
    """Whether it has a sign of talk, though not enough of them to be passed over."""
    if frames.opens_with_talk(asserted):
        return True
    words = bare(asserted)
    if has_amount(words):
        return False
    subject = next((word for word in words if word.is_subject), None)
    opening = words[: words.index(subject) + 1] if subject else words[:2]
    is_personal = any(
        word.form in ("me", "my") or (word.form == "i" and word.is_subject) for word in words
    )
    if is_personal and not has(asserted, '"'):
        return True
    if has_class(opening, "courtesy", "source") and not has(opening, "to"):
        return True
    if has(words[:1], "here below let feel"):
        return True
    if (has(opening, "this my") and has(opening, "answer response")) or sentence.text.endswith(","):
        return True
    if has_class(words, "negation") and (
        names_source(words) or has(words[:8], "information mention answer determine unclear")
    ):
        return True
    if subject and not subject.is_in("you we this that it"):
        return False
    is_empty = not any(word.is_content for word in words) and not has_class(words, "negation")
    if is_instruction(words) and (
        is_empty or has(words, "below above") or not any(w.tag.startswith("NN") for w in words)
    ):
        return True
    if (has(words, "you") and has_class(words, "courtesy")) or (
        is_empty and has(opening, "this that")
    ):
        return True
    is_opinion = bool(subject) and (has_class(words[:4], "pleasant") or has(words[:3], "sound"))
    refers_on = has(words, "question assistance advice contact consult") or (
        has(words, "more further") and has_class(words, "information")
    )
    return is_opinion or refers_on or sentence.text.endswith("!")
