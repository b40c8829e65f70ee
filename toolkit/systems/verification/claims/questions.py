"""Puts a short answer and its question together as a statement."""

import re
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from toolkit.systems.verification.claims.frames import is_inverted
from toolkit.systems.verification.claims.placed import Placed, joined
from toolkit.systems.verification.claims.splitting import Sentence
from toolkit.systems.verification.claims.words import WH, Words, bare, has, has_class, subtree

_POLAR = re.compile(
    r"(?:^|[,:] |\b(?:and|but|so) )"
    r"(?:am|is|are|was|were|do|does|did|has|have|had|can?|could|may|might|must|shall|should|will|wo"
    r"|would)(?:n't)?\b"
    r"(?! you (?:please )?(?:tell|explain|summari[sz]e|list|give|help|describe|show|write|know))",
    re.IGNORECASE,
)
_OPEN = re.compile(r"(?:wh(?:at|en|ere|ich|o|y)|how)\b[^,]*$", re.IGNORECASE)
_PRONOUNS = "i you he she it we they there"
_TURNED = {"i": "you", "me": "you", "my": "your", "you": "we", "your": "our"}
_FULL_FORMS = {"ca": "can", "wo": "will", "'s": "is", "am": "are"}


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
    words = list(
        dropwhile(lambda w: w.among("connective", "courtesy") or w.is_in("of , ! but"), words)
    )
    end = 0
    if has_class(words[:1], "yes", "no"):
        end = 1 + has(words[1:2], "not")
    start = end + has(words[end : end + 1], ",")
    if has(words[start : start + 1], f"{_PRONOUNS} that") and is_inverted(words[start + 1 :]):
        echo_end = start + 2 + has(words[start + 2 : start + 3], "not")
        end = echo_end if _pauses(words, echo_end) else end
    if not (end and _pauses(words, end)):
        return None
    is_no = has_class(words[:end], "no") or has(words[:end], "not")
    return Reply(not is_no, words[:end], list(dropwhile(lambda w: not w.is_word, words[end:])))


def confirmed(reply: Placed, is_yes: bool, question: str, words: Words) -> Placed:
    """The statement that a yes or a no makes. Its verb stands where the reply does."""
    parts = _uninverted(_question_in(words), question)
    if not (parts and parts[2]):
        return _quoted(reply.rewritten("yes" if is_yes else "no"), question)
    subject, verb, rest = parts
    verb = verb if is_yes else "cannot" if verb == "can" else f"{verb} not"
    return joined([subject, reply.rewritten(verb), rest], " ")


def completed(answer: Placed, question: str, words: Words) -> Placed:
    """The statement that a phrase makes as the answer to a question."""
    clause = _question_in(words)
    verb = next((n for n, word in enumerate(clause) if word.is_finite), 0)
    asking, rest = clause[:verb], clause[verb:]
    is_double = any(a.is_in("and or") and b.is_in(WH) for a, b in pairwise(rest))
    if is_double or not (has(asking[:1], "who what which when where how") and rest[1:]):
        return _quoted(answer, question)
    if parts := _uninverted(rest, question):  # "What does it cost?"
        return joined([*filter(None, parts), answer], " ")
    if has(asking[:1], "who what which") and not any(word.is_subject for word in rest[:4]):
        return joined([answer, _text(rest, question)], " ")  # "Who wrote it?"
    return _quoted(answer, question)


def _pauses(words: Words, at: int) -> bool:
    """Whether the sentence ends here, or has a mark that is no hyphen as in "no-frills"."""
    if at >= len(words):
        return True
    return not words[at].is_word and (words[at].form != "-" or words[at - 1].end < words[at].start)


def _quoted(answer: Placed, question: str) -> Placed:
    return joined([f'The answer to "{" ".join(question.split())}" is ', answer])


def _question_in(words: Words) -> Words:
    """The last sentence that ends in a question mark, without that."""
    end = max((n for n, word in enumerate(words) if word.form == "?"), default=len(words))
    start = max((n + 1 for n, word in enumerate(words[:end]) if word.is_in(". ! ?")), default=0)
    return words[start:end]


def _uninverted(clause: Words, question: str) -> tuple[str, str, str] | None:
    """The subject, the auxiliary and the rest of a clause that opens with an auxiliary."""
    if not (is_inverted(clause) and bare(clause[1:])):
        return None
    verb, rest = clause[0], clause[1 + (clause[1].form == "n't") :]
    head = next((w for w in rest if w.is_subject and w.head in (verb.token, verb.head)), None)
    if has(rest[:1], _PRONOUNS):
        size = 1
    elif head and (subject := subtree(head, rest))[0] is rest[0]:
        size = len(subject)
        if size == len(rest):  # the parser hung the predicate on the subject
            after = [w for w in rest[rest.index(head) :] if w.head == head.token]
            predicate = next((w for w in after if w.dep in ("acl", "amod", "advmod")), None)
            size = rest.index(subtree(predicate, rest)[0]) if predicate else size
    else:
        return None
    form = _FULL_FORMS.get(verb.form, verb.form)
    return _text(rest[:size], question), form, _text(rest[size:], question)


def _text(words: Words, question: str) -> str:
    """As the one who answers would say it."""
    return "".join(
        " " * bool(before and before.end < word.start)
        + _TURNED.get(word.form, question[word.start : word.end])
        for before, word in zip([None, *words], words, strict=False)
    )
