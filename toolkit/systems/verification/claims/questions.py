"""Puts a short answer and its question together as a statement."""

import re
from dataclasses import dataclass

from toolkit.systems.verification.claims import frames
from toolkit.systems.verification.claims.placed import Placed, joined
from toolkit.systems.verification.claims.splitting import Sentence
from toolkit.systems.verification.claims.words import Word, Words, subtree

_AUXILIARY = r"(?:am|is|are|was|were|do|does|did|has|have|had|ca|can|could|may|might|must|shall|should|will|wo|would)"
_POLAR = re.compile(
    rf"(?:^|[,:] |\b(?:and|but|so) ){_AUXILIARY}(?:n't)?\b(?! (?:you|u) (?:please |kindly )?(?:tell|explain|summari[sz]e|list|give|help|describe|show|write|know|check|find))",
    re.I,
)
_OPEN = re.compile(r"(?:wh(?:at|en|ere|ich|o|y)|how)\b[^,]*$", re.I)
_PRONOUNS = {"i", "you", "he", "she", "it", "we", "they", "there", "that"}
_TURNED = {"i": "you", "me": "you", "my": "your", "am": "are", "you": "we", "your": "our"}


@dataclass(frozen=True)
class Reply:
    """The `words` that say yes or no, and the `rest` of their sentence."""

    is_yes: bool
    words: Words
    rest: Words


def asked(sentence: Sentence, question: str | None) -> str:
    """What a sentence replies to: a question in the answer just before it, or else the user's."""
    if sentence.lead_in and sentence.lead_in.text.endswith("?"):
        return sentence.lead_in.text
    return question or ""


def is_question(text: str) -> bool:
    """Whether it asks something, and is no task such as "Summarise this"."""
    return "?" in text or bool(_OPEN.match(text))


def is_polar(question: str) -> bool:
    """Whether yes or no answers it. "Can you tell me ...?" is a request."""
    question = " ".join(question.replace("\u2019", "'").split())
    last = re.split(r"(?<=[.!?]) ", question[: question.rfind("?") + 1] or question)[-1]
    return not _OPEN.match(last) and bool(_POLAR.search(last))


def reply_in(words: Words) -> Reply | None:
    """The yes or no that opens a sentence, in a word or as in "They are not"."""
    start = 0
    while words[start + 1 :] and (
        words[start].among("connective", "courtesy")
        or not words[start].is_word
        or words[start].form == "of"
    ):
        start += 1
    end = start
    if words[start].among("yes", "no") or words[start].form == "not":
        end += 1 + ([word.form for word in words[start + 1 : start + 2]] == ["not"])
    after = end + (end > start and [word.form for word in words[end : end + 1]] == [","])
    echo = [word for word in words[after : after + 3] if word.is_word]
    while echo and not _is_echo(echo):
        echo.pop()
    if echo and _pauses(words[after + len(echo) :]):
        end = after + len(echo)
    if end == start or not _pauses(words[end:]):
        return None
    rest = list(words[end:])
    while rest and not rest[0].is_word:
        del rest[0]
    is_no = any(word.among("no") or word.lemma == "not" for word in words[start:end])
    return Reply(not is_no, words[start:end], rest)


def _is_echo(words: Words) -> bool:
    return (
        len(words) > 1
        and words[0].form in _PRONOUNS
        and frames.is_inverted(words[1:])
        and all(word.lemma == "not" for word in words[2:])
    )


def _pauses(words: Words) -> bool:
    return (
        not words
        or (not words[0].is_word
        and words[0].form != "-")
        or (words[0].form == "-"
        and words[1:2] != []
        and words[0].end < words[1].start)
    )


def confirmed(reply: Placed, is_yes: bool, question: str, words: Words) -> Placed:
    """The statement that a yes or a no makes. Its verb stands where the reply does."""
    clause = _question_in(words)
    if frames.is_inverted(clause) and (parts := _uninverted(clause, words, question)):
        subject, verb, rest = parts
        verb = verb if is_yes else "cannot" if verb == "can" else f"{verb} not"
        return joined([f"{subject} ", reply.rewritten(verb), f" {rest}".rstrip()])
    return _quoted(reply.rewritten("yes" if is_yes else "no"), question)


def completed(answer: Placed, question: str, words: Words) -> Placed:
    """The statement that a phrase makes as the answer to a question."""
    clause = _question_in(words)
    verb = next((n for n, word in enumerate(clause) if word.is_finite), 0)
    asking, rest = clause[:verb], clause[verb:]
    if not (asking and asking[0].tag.startswith("W") and rest[1:]) or asking[0].form == "why":
        return _quoted(answer, question)
    if not frames.is_inverted(rest) or not any(word.is_subject for word in rest):
        if asking[0].form in ("who", "what", "which") and any(word.is_subject for word in asking):
            return joined([answer, _text(rest, question)], " ")  # "Who wrote it?"
        return _quoted(answer, question)
    if parts := _uninverted(rest, words, question):
        return joined([" ".join(parts).rstrip(), answer], " ")
    return _quoted(answer, question)


def _quoted(answer: Placed, question: str) -> Placed:
    return joined([f'The answer to "{question}" is ', answer])


def _question_in(words: Words) -> Words:
    """The last sentence that ends in a question mark, without that."""
    end = max((n for n, word in enumerate(words) if word.form == "?"), default=len(words))
    start = max((n + 1 for n, word in enumerate(words[:end]) if word.form in ".!?"), default=0)
    return words[start:end]


def _uninverted(clause: Words, words: Words, question: str) -> tuple[str, str, str] | None:
    """The subject, the auxiliary and the rest of a clause that opens with an auxiliary."""
    verb, rest = clause[0], clause[1 + (len(clause) > 1 and clause[1].form == "n't") :]
    heads = [word for word in rest if word.is_subject and word.head in (verb.token, verb.head)]
    if rest and rest[0].form in _PRONOUNS - {"that"}:
        size = 1
    elif heads and (subject := subtree(heads[0], words))[0] is rest[0]:
        size = len(subject)
    else:
        return None
    if size >= len(rest) and verb.lemma != "be":
        return None
    form = {"ca": "can", "wo": "will", "'s": "is", "am": "are"}.get(verb.form, verb.form)
    return _text(rest[:size], question), form, _text(rest[size:], question)


def _text(words: Words, question: str) -> str:
    """As the one who answers would say it."""
    return "".join(
        " " * bool(before and before.end < word.start) + _turned(word, question)
        for before, word in zip([None, *words], words, strict=False)
    )


def _turned(word: Word, question: str) -> str:
    return _TURNED.get(word.form, question[word.start : word.end])
