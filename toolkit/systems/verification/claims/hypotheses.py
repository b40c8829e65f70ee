"""Makes a claim stand alone, for a model that sees nothing else of the answer."""

import re

from toolkit.parsing import english
from toolkit.systems.verification.claims import frames, lead_ins, questions
from toolkit.systems.verification.claims.placed import Placed, joined
from toolkit.systems.verification.claims.splitting import Sentence
from toolkit.systems.verification.claims.words import (
    Rows,
    Words,
    bare,
    has,
    has_statement,
    is_instruction,
    read,
)

_LONGEST_SHORT_ANSWER = 8  # words
_FULL_STOP = re.compile(r"\.+$")


def hypothesis_of(
    sentence: Sentence, words: Rows, question: str | None = None, question_words: Rows = ()
) -> Placed:
    """The claim without its frame, with its lead-in, and with its question if it is short.

    `text` is the hypothesis, and `places` has each character's offsets in the answer, or None.
    """
    if sentence.role in ("row", "code"):
        return joined([*lead_ins.needed(sentence), sentence], " ")
    parsed = read(words)
    asked = questions.asked(sentence, question)
    asked_words = read(question_words) if asked == question else []
    reply = questions.reply_in(parsed)
    if reply and (questions.is_polar(asked) or ("?" in asked and not reply.rest)):
        said = questions.confirmed(_part(sentence, reply.words), reply.is_yes, asked, asked_words)
        if not (rest := frames.asserted(reply.rest)):
            return _finished(said)
        link = ", " if has(rest[:1], "and but if unless because as only provided") else ", and "
        return _finished(joined([said, link, _part(sentence, rest)]))
    asserted = frames.asserted(reply.rest if reply and reply.rest else parsed) or parsed
    claim = _part(sentence, asserted).sub(lead_ins.ATTRIBUTION, "")
    is_fragment = _is_fragment(asserted)
    if leading := lead_ins.needed(sentence, is_fragment, has(asserted[:1], "it they")):
        if is_fragment and asserted[0].is_finite and claim.text[0].islower():
            leading[-1] = leading[-1].strip(":")  # "Aero 13: weighs 1.2 kg"
        return joined([*leading, claim], " ")
    is_short = len(bare(asserted)) <= _LONGEST_SHORT_ANSWER and sentence.role != "heading"
    if is_fragment and is_short and questions.is_question(asked):
        if asserted[0].tag in ("CD", "DT", "IN", "RB") and claim.text[1:2].islower():
            claim = joined([claim[:1].rewritten(claim.text[0].lower()), claim[1:]])
        return _finished(
            questions.completed(claim.strip("! ").sub(_FULL_STOP, ""), asked, asked_words)
        )
    return claim if claim.text == sentence.text else _finished(claim)


def _is_fragment(words: Words) -> bool:
    if has(words[:1], "i you he she it we they") or has_statement(words) or is_instruction(words):
        return False
    # The parser takes "The mill exports flour." for a row of nouns.
    return words[-1].form != "." or not any(
        before.tag.startswith("NN")
        and word.form.endswith(("s", "ed"))
        and "verb" in english.parts_of_speech(word.form)
        and after.tag.startswith(("NN", "JJ", "DT", "CD"))
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )


def _part(sentence: Sentence, words: Words) -> Placed:
    return sentence[words[0].start : words[-1].end]


def _finished(text: Placed) -> Placed:
    """With a capital and a full stop."""
    if re.match(r"[a-z]+\b", text.text):
        text = joined([text[:1].rewritten(text.text[0].upper()), text[1:]])
    text = text.strip("? ")
    return text if re.search(r"[.!:][\"')\u201d]?$", text.text) else joined([text, "."])
