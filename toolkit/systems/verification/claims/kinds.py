"""Decides whether a sentence asserts something that a source could support."""

import re
from typing import Literal

from toolkit.parsing import english, language
from toolkit.systems.verification.claims import chatter, frames, questions
from toolkit.systems.verification.claims.placed import Span
from toolkit.systems.verification.claims.splitting import Sentence
from toolkit.systems.verification.claims.words import Rows, Words, has_clause, read

Kind = Literal["claim", "doubtful", "passed_over", "foreign"]

_AMOUNT = re.compile(r"[$€£¥] ?\d|\d ?%")


def kind_of(sentence: Sentence, words: Rows, question: str | None = None) -> Kind:
    """`words` are the parser's rows for the sentence's text. Code is `passed_over`.

    A sentence is `doubtful` if it may assert something, but may as well be talk.
    """
    if sentence.role == "code":
        return "passed_over"
    parsed = read(words)
    if sentence.role == "note":
        is_statement = sentence.text.endswith(".") and _has_statement(parsed)
        return "doubtful" if is_statement else "passed_over"
    if language.is_foreign(sentence.text):
        return "foreign"
    if sentence.role == "row":
        return "claim"
    if (reply := questions.reply_in(parsed)):
        if questions.is_polar(questions.asked(sentence, question)):
            return "claim"
        if not reply.rest and parsed[0].form in ("yes", "no"):
            return "doubtful"
    asserted = frames.asserted(parsed)
    if not asserted:
        # In a list, "Best regards" or "Details" may be what the list is of.
        is_listed = sentence.role == "item" and sentence.lead_in and not has_clause(parsed)
        return "doubtful" if is_listed and sentence.text[-1] not in ":?" else "passed_over"
    if sentence.role == "heading" or sentence.text.endswith(":"):
        return _kind_of_heading(sentence, asserted)
    return "doubtful" if _may_be_talk(sentence, asserted) else "claim"


def assertion_of(sentence: Sentence, words: Rows) -> Span:
    """The start and end, in the sentence's text, of what is left without its frame."""
    asserted = frames.asserted(read(words)) if sentence.role not in ("row", "code") else []
    return (asserted[0].start, asserted[-1].end) if asserted else (0, len(sentence.text))


def _has_statement(words: Words) -> bool:
    finite = {word.token for word in words if word.is_finite}
    finite |= {word.head for word in words if word.is_finite and word.dep.startswith("aux") and word.head}
    return any(word.is_subject and word.head in finite for word in words)


def _kind_of_heading(sentence: Sentence, asserted: Words) -> Kind:
    """A heading names a topic, and a line that ends in a colon is checked with its items."""
    words = [word for word in asserted if word.is_word]
    has_amount = bool(_AMOUNT.search(sentence.text)) or chatter.has_amount(words[words[0].is_number and not asserted[1:2] == words[1:2] :])
    is_title = all(word.is_capitalised or not word.is_content for word in words)
    if words[0].tag.startswith("W") and not has_amount:  # "How it works"
        return "passed_over"
    if _has_statement(words) and not is_title:
        is_open = words[-1].tag.startswith(("VB", "IN", "TO")) or words[-1].form in ("following", "follows")
        if sentence.text.endswith(":") and is_open and not has_amount:
            says_more = sum(word.is_finite for word in words) > 1 + (words[-1].form == "follows")
            return "doubtful" if says_more else "passed_over"
        is_lead_in = sentence.role != "heading" and not has_amount
        return "doubtful" if is_lead_in or _may_be_talk(sentence, asserted) else "claim"
    # The parser takes a headline's verb for a name.
    has_verb = any(
        word.form.endswith(("s", "ed")) and english.parts_of_speech(word.form) == {"verb"}
        or (word.is_finite and word.lemma != word.form) or word.tag == "MD"
        for word in words[1:]
    )
    if has_amount and has_verb:
        return "claim"
    is_denial = words[0].form in ("no", "never") or (words[0].form == "do" and len(words) > 2)
    return "doubtful" if has_amount or has_verb or is_denial else "passed_over"


def _may_be_talk(sentence: Sentence, asserted: Words) -> bool:
    words = [word for word in asserted if word.is_word]
    if not words or frames.is_question(asserted) and asserted[0].token == 1:
        return True
    if chatter.has_amount(words):
        return False
    subject = next((word for word in words if word.is_subject), None)
    opening = words[: words.index(subject) + 1] if subject else words[:3]
    forms = {word.form for word in words}
    is_negated = any(word.among("negation") for word in words)
    if forms & {"i", "me", "my"} and '"' not in sentence.text:
        return True
    if any(word.among("courtesy", "source") for word in opening) or words[0].form in ("here", "let", "feel"):
        return True
    if is_negated and (chatter.names_source(words) or any(word.lemma in ("information", "mention", "answer") for word in words)):
        return True
    is_addressed = not subject or subject.form in ("you", "we", "this", "that", "it")
    if is_addressed and sentence.text.endswith("!"):
        return True
    is_about_talk = any(word.lemma in ("question", "information", "help", "assistance", "detail", "advice", "contact", "consult") for word in words)
    is_opinion = subject is not None and subject.form in ("that", "this") and any(word.among("pleasant") or word.lemma == "sound" for word in words[:4])
    return (is_addressed and is_about_talk) or is_opinion
