"""Tells a clause that only manages the conversation, by who speaks, in which mood, of what.

A clause is read as a *core*, the words before the first that may speak of the world, and a *topic*,
the rest. The core must be a refusal, a courtesy, an offer, an invitation or a remark on the answer.
Those may name a topic without asserting it: "Thanks for / the photo".
"""

import re
from itertools import dropwhile, takewhile

from toolkit.systems.verification.claims.refusals import is_refusal, names_source
from toolkit.systems.verification.claims.words import (
    WH,
    Word,
    Words,
    bare,
    has,
    has_class,
    has_clause,
)

_SPEAKER = "i me my we us our"
_YEAR_OR_CODE = re.compile(r"(?:19|20)\d\d|[a-z]+-?\d+")


def is_chatter(clause: Words) -> bool:
    """Whether a clause, or a phrase that stands as one, asserts nothing."""
    words = list(dropwhile(lambda w: w.is_in("and but or so just please also"), _uncounted(clause)))
    core = list(takewhile(lambda word: not word.is_content, words))
    topic = words[len(core) :]
    if not words or is_refusal(core, topic):
        return True
    if has_amount(clause):
        return False
    moves = (_is_courtesy, _is_wish, _is_offer, _is_invitation, _is_presentation, _is_remark)
    return _is_between_us(words) or (bool(core) and any(move(core, topic) for move in moves))


def is_attribution(phrase: Words) -> bool:
    """Whether it only says where the answer comes from: "according to the passage"."""
    words = _uncounted(phrase)
    return (
        has(words[:1], "according based as per from in")
        and (names_source(words) or has(words, "information summary conclusion mention note state"))
        and not any(word.is_content or word.among("negation") for word in words)
    )


def has_amount(words: Words) -> bool:
    """Whether there is a number that is no year, and no part of a name as in "Aero 13"."""
    named = {word.token + 1 for word in words if word.is_capitalised and word.tag.startswith("NN")}
    named -= {word.token - 1 for word in words if word.tag in ("NN", "NNS")}  # "Take 500 mg"
    return any(
        word.is_number and word.token not in named and not _YEAR_OR_CODE.fullmatch(word.form)
        for word in _uncounted(words)
    )


def _uncounted(clause: Words) -> list[Word]:
    """Without punctuation, "the two", and numbers that count sources, steps or its own words."""
    words = bare(clause)
    kept: list[Word] = []
    for n, word in enumerate(words):
        before = [each for each in kept[-2:] if each.form != "and"][-1:]
        after = words[n + 1 : n + 3]
        counts = has_class(before, "source") or has(before, "step") or has(after, "word")
        counts = counts or (word.form == "two" and has(before, "the these those"))
        announces = has(words[:1], "here below") and has_class(after, "information")
        if not (word.is_number and (counts or announces)):
            kept.append(word)
    return kept


def _is_between_us(words: Words) -> bool:
    """It speaks to or of the assistant, names nothing else, and reports no deed."""
    if has_class(words, "negation") or any(w.is_number for w in words) or has(words, "will"):
        return False
    if words[0].tag != "PRP" and has(words[1:2], "me") and has(words, "if when whenever"):
        return not any(word.tag.startswith("NNP") for word in words[1:])  # "Ping me if ..."
    if any(word.is_content and word.tag.startswith(("NN", "JJ")) for word in words[1:]):
        return False
    is_past = any(word.tag in ("VBD", "VBN") and word.is_content for word in words)
    if has(words[:2], "i") and not has(words, "think believe guess"):
        return not is_past or words[0].is_in("while") or names_source(words)
    is_of_answer = words[0].is_in("this that") and has(words[1:2], "should")
    return (has(words, "me") and not is_past) or (is_of_answer and has(words[3:4], "you"))


def _is_wish(core: Words, topic: Words) -> bool:
    """A few words without a subject: "Enjoy your stay", "Happy hiking", "Lovely idea"."""
    words = [*core, *topic]
    if core[0].is_in("enjoy"):
        return len(words) == 3 and words[1].form == "your"
    is_kind = core[0].is_in("happy feel") or (
        core[0].among("pleasant") and not core[0].is_in("best right wrong warm fair")
    )
    is_short = len(words) == 2 or (len(words) == 3 and words[2].tag == "RB")
    return is_kind and is_short and not any(w.is_capitalised or w.is_finite for w in words[1:])


def _is_courtesy(core: Words, topic: Words) -> bool:
    """Thanks, a greeting or a wish, by the speaker or without a subject."""
    is_name = all(word.is_capitalised for word in topic)
    at = next((n for n, word in enumerate(core) if word.among("courtesy")), None)
    if at is None:
        is_wish = core[0].is_in("have enjoy good") and has_class(core[-1:], "occasion")
        return is_wish and is_name and not has_class(core, "negation")
    before, word, after = core[:at], core[at], [*core[at + 1 :], *topic]
    has_subject = has_clause(before) or word.tag in ("VBD", "VBZ")
    if has_subject and not has([*before, *after[-1:]], f"{_SPEAKER} you"):
        return False
    if not topic:
        return True
    is_described = has_clause(topic) and any(each.tag in ("WDT", "WP") for each in topic)
    if is_described or any(each.is_number for each in topic) or word.is_in("congratulation"):
        return False
    if word.is_in("hope hopefully"):
        return after[0].is_in("this that you your it everything")
    if word.is_in("sorry glad happy pleased regret") and has_clause(after):
        # The reader's own words are no news, but "sorry that refunds are slow" is.
        return has(after[:2], "hear you for if help assist i") and not has_class(core, "saying")
    if word.is_in("happy glad pleased"):
        is_ready = after[0].is_in("to") and not any(w.tag.startswith("NN") for w in topic)
        return is_ready or has_class(core, "assisting", "saying") or (is_name and not before)
    if word.is_in("luck") and not has_clause([*before, *after]):
        return not after[0].tag.startswith("NN") or is_name  # but not "good luck charms"
    if word.is_in("wish"):
        return after[0].is_in("you")
    if word.is_in("welcome"):
        return not has_clause([*before, *after]) and (is_name or after[0].is_in("to"))
    if has_clause(after) and not has(after, f"{WH} for if while"):  # "Thank-you cards are free"
        return False
    if after[0].is_in("to"):  # "thanks to the rain"
        return word.is_in("sorry")
    return after[0].is_in("for you your about with on so again there") or is_name


def _is_offer(core: Words, topic: Words) -> bool:
    """The speaker will explain, check or help."""
    words = [*core, *topic]
    states = (has(core[-1:], "that") and bool(topic)) or (
        has_clause(topic) and not has(words, f"{WH} if")
    )
    if states or has_class(core, "negation") or has(core, "must should try"):
        return False
    if core[0].is_in("let") and has(core[1:2], "me 's"):
        return True
    will = has(core, "i") and (any(word.tag == "MD" for word in core) or has(core, "here"))
    # What it could do is an offer in any words, and what it will do may be a promise.
    could = has(core, "can could would 'd") and not any(w.is_capitalised for w in topic)
    return will and (could or has_class(core, "assisting", "saying", "knowing", "information"))


def _is_invitation(core: Words, topic: Words) -> bool:
    """The reader is told to ask or to say more."""
    if core[0].tag != "VB" and not core[0].is_in("do feel let"):
        return False
    if not topic:
        return has(core, f"{_SPEAKER} ask reach touch more question care")
    if has(core[1:2], "me") and not any(w.is_capitalised or w.is_finite for w in topic):
        return True
    asks = (
        has(core, "me")
        or (has(core, "us") and has(core, "know"))
        or (has(core, "ask reach") and has(core, "if"))
    )
    return asks and has(core, f"{WH} if more any")


def _is_presentation(core: Words, topic: Words) -> bool:
    """What follows is announced: "Here are the steps to reset it"."""
    opening = [word for word in core[:3] if word.form != "the"]
    if not (has(opening[:1], "here below following") and has(opening[1:2], "be")):
        return False
    is_about_answer = has_class([*core, *topic[:3]], "information") or has(core, WH) or not topic
    return is_about_answer and not any(word.tag == "VBD" for word in topic)


def _is_remark(core: Words, topic: Words) -> bool:
    """No word speaks of the world, and one speaks of the conversation."""
    if topic:
        return False
    if core[0].form in ("got", "understood", "noted"):
        return len(core) <= 2
    if not has_clause(core):
        is_filler = all(
            w.among("connective", "yes", "pleasant") or w.tag == "UH" or w.is_in("of all the")
            for w in core
        )
        is_verdict = has_class(core, "occasion") and (
            has_class(core, "pleasant", "no", "yes") or has(core, "a one")
        )
        is_title = has(core, "answer question point summary conclusion tl;dr tldr ai")
        return (
            (is_filler and not core[-1].is_in("no all"))
            or is_verdict
            or is_title
            or is_attribution(core)
        )
    if has(core, "i my"):
        is_opinion = has(core, "think believe guess try")
        return not is_opinion and (
            has_class(core, "knowing", "information", "assisting", "occasion", "pleasant")
            or has(core, "ai")
        )
    if has_class(core, "negation") or has(core, "available free must need"):
        return False
    if core[0].is_in("this that you") and core[1:] and core[1].is_finite:
        return has_class(core, "pleasant") or has(core, "help question")
    return has(core[:3], "summary") or (has(core[:1], "these") and has_class(core, "information"))
