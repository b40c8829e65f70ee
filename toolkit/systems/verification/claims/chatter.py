"""Tells a clause that only manages the conversation, by who speaks, in which mood, of what.

A clause is read as a *core*, the words up to the first that may speak of the world, and a *topic*,
the rest. The core must be a refusal, a courtesy, an offer, an invitation or a remark on the answer.
Those may name a topic without asserting it: "I cannot find / the opening hours".
"""

import re
from itertools import takewhile

from toolkit.systems.verification.claims.words import Word, Words, has_clause

_SPEAKER = {"i", "me", "my", "we", "us", "our"}
_ASKING = {"if", "whether", "what", "when", "where", "which", "who", "why", "how"}
_LENGTHS = {"word", "sentence", "character", "bullet", "paragraph"}


def is_chatter(clause: Words) -> bool:
    """Whether a clause, or a phrase that stands as one, asserts nothing."""
    words = _without_counters([word for word in clause if word.is_word])
    while words and words[0].form in ("and", "but", "or", "so", "just", "please", "also"):
        words = words[1:]
    core = list(takewhile(lambda word: not word.is_content, words))
    topic = words[len(core) :]
    if _is_refusal(core, topic) or _is_refusal_about(words):
        return True
    if has_amount(topic):
        return False
    moves = (_is_courtesy, _is_offer, _is_invitation, _is_presentation, _is_remark)
    return not words or (bool(core) and any(move(core, topic) for move in moves))


def has_amount(words: Words) -> bool:
    """Whether there is a number that is no year, and no part of a name as in "Aero 13"."""
    return any(
        word.is_number
        and not re.fullmatch(r"(?:19|20)\d\d|[a-z]+-?\d+", word.form)
        and not (before and before.is_capitalised and before.tag.startswith("NN"))
        for before, word in zip([None, *words], _without_counters(words, keep=True), strict=False)
        if word
    )


def names_source(words: Words) -> bool:
    """Whether they name the answer's sources."""
    return any(
        word.among("source") or (word.among("supplied") and after.tag.startswith("NN"))
        for word, after in zip(words, [*words[1:], *words[-1:]], strict=True)
    ) or (_has(words, "supplied") and _has(words, "information") and words[0].tag == "IN")


def _without_counters(words: Words, keep: bool = False) -> list[Word]:
    """Less the numbers that count sources, steps or the answer's own words."""
    kept = []
    for n, word in enumerate(words):
        before, after = words[max(0, n - 3) : n], words[n + 1 : n + 3]
        is_counter = word.is_number and (
            any(each.lemma in _LENGTHS for each in (*before, *after))
            or _has(list(takewhile(lambda w: not w.is_content or w.is_number, before[::-1])), "source")
            or (before and before[-1].lemma == "step")
            or (_has(after, "information") and words[0].form in ("here", "below"))
        )
        kept += [None] * keep if is_counter else [word]
    return kept


def _has(words: Words, *classes: str) -> bool:
    return any(word.among(*classes) for word in words)


def _forms(words: Words) -> set[str]:
    return {word.form for word in words}


def _subject(core: Words) -> list[Word]:
    """The words before the first verb."""
    return list(takewhile(lambda word: not (word.is_finite or word.tag == "VB"), core))


def _is_refusal(core: Words, topic: Words) -> bool:
    """The speaker or the source lacks knowledge: what is negated is knowing, telling or helping."""
    if not _has(core, "negation") or _has_statement(core, topic):
        return False
    subject, forms = _subject(core), _forms(core)
    predicate = core[len(subject) :]
    lacks_information = _has(predicate, "information") or bool(forms & {"anything", "nothing"})
    if forms & {"must", "should", "need"}:
        return False
    if "i" in forms or core[0].form in ("unable", "cannot", "can", "could", "ca"):
        return (
            _has(core, "knowing", "saying", "assisting", "information")
            or _has(topic, "information", "source")
            or (not topic and bool(forms & {"ca", "can", "could", "unable"}))
        )
    if "we" in forms:
        return _has(core, "information") and any(word.lemma == "have" for word in core)
    if names_source(subject) and predicate:
        is_passive = any(word.dep == "auxpass" for word in predicate)
        tells = _has(predicate, "saying") or lacks_information or _has(topic[:4], "information")
        is_context = any(word.lemma in ("passage", "context", "excerpt") for word in subject)
        return not is_passive and (tells or (is_context and _has(predicate, "light") and "be" not in {w.lemma for w in predicate}))
    is_impersonal = core[0].form in ("there", "it", "no", "not", "insufficient")
    if is_impersonal and names_source([*core, *topic]):
        return _has(core, "information", "knowing", "saying")
    if core[0].form == "there":
        return any(word.lemma in ("information", "mention") for word in core)
    return not topic and _has(core, "information") and not has_clause(core)


def _is_refusal_about(words: Words) -> bool:
    """The same with the topic first: "The price / is not mentioned in the passage"."""
    tail = list(takewhile(lambda word: not word.is_content, words[::-1]))[::-1]
    verbs = [word for word in words if word.is_finite]
    if len(verbs) != 1 or verbs[0] not in tail or verbs[0].lemma not in ("be", "can", "could", "fall"):
        return False
    predicate = tail[tail.index(verbs[0]) :]
    if not (_has(predicate, "negation") or _has(words[:1], "negation")):
        return False
    is_unsaid = any(word.form in ("mentioned", "specified", "stated") for word in predicate)
    is_information = _has(words[:3], "information") and _has(predicate, "supplied", "saying")
    return (
        is_unsaid
        or names_source(predicate)
        or bool(_forms(predicate) & {"i", "me", "my"})
        or (is_information and "your" not in _forms(words) and "share" not in {w.lemma for w in predicate})
    )


def _has_statement(core: Words, topic: Words) -> bool:
    """Whether the topic is a clause of its own and no question: "I don't think / it opens"."""
    words = [*core, *topic]
    verbs = [n for n, word in enumerate(words) if word.is_finite and n >= len(core)]
    is_attitude = any(word.lemma in ("think", "believe", "know", "realize") for word in core)
    return bool(verbs) and is_attitude and not _forms(words[: verbs[0]]) & _ASKING


def _is_courtesy(core: Words, topic: Words) -> bool:
    """Thanks, a greeting or a wish, by the speaker or without a subject."""
    at = next((n for n, word in enumerate(core) if word.among("courtesy")), None)
    if at is None:
        is_wish = core[0].lemma in ("have", "enjoy", "good") and _has(core, "occasion")
        return is_wish and all(word.is_capitalised for word in topic) and not _has(core, "negation")
    before, word, after = core[:at], core[at], [*core[at + 1 :], *topic]
    if has_clause(before) and not _forms(before) & (_SPEAKER | {"you"}):
        return False
    if not topic:
        return True
    link = after[0].form
    if word.lemma in ("hope", "hopefully"):
        return bool(_forms([*before, after[0]]) & {*_SPEAKER, "this", "that", "you", "it"})
    if word.lemma in ("sorry", "glad", "happy", "pleased", "regret") and has_clause(after):
        # What the reader said is repeated, but news is told: "sorry that refunds are slow".
        return bool(_forms(after[:2]) & {"hear", "you", "for", "if", "help", "assist", "i"})
    if all(each.is_capitalised for each in topic) and not has_clause(after):
        return (link, word.lemma) != ("to", "thank")
    if word.lemma in ("happy", "glad", "pleased"):
        return _has(core, "assisting", "saying")
    return (
        link in ("for", "you", "your", "about", "with", "on", "so", "again", "there")
        or (link, word.lemma) in (("to", "sorry"), ("to", "welcome"))
    ) and not (word.lemma == "welcome" and has_clause([*before, *after]))


def _is_offer(core: Words, topic: Words) -> bool:
    """The speaker will explain, check or help."""
    forms = _forms(core)
    is_own = "i" in forms and (any(word.tag == "MD" for word in core) or "here" in forms)
    if not (is_own or (core[0].form == "let" and bool(forms & {"me", "'s"}))):
        return False
    tells = _has(core, "assisting", "saying", "information")
    return not _has(core, "negation") and (not topic or (tells and not _has_fact(core, topic)))


def _has_fact(core: Words, topic: Words) -> bool:
    return has_clause(topic) and not _forms([*core, *topic]) & _ASKING


def _is_invitation(core: Words, topic: Words) -> bool:
    """The reader is told to ask or to say more."""
    forms = _forms(core)
    if core[0].tag != "VB" and core[0].lemma not in ("do", "feel", "let"):
        return False
    if not topic:
        return _has(core, "assisting", "information", "occasion") or bool(forms & {*_SPEAKER, "reach", "touch"})
    is_open = bool(forms & {*_ASKING, "more", "any"})
    return is_open and (bool(forms & {"me"}) or {"us", "know"} <= forms or ("if" in forms and bool(forms & {"ask", "reach"})))


def _is_presentation(core: Words, topic: Words) -> bool:
    """What follows is announced: "Here are the steps to reset it"."""
    opening = [word.lemma for word in core[:3] if word.lemma != "the"][:2]
    if opening[1:] != ["be"] or opening[0] not in ("here", "below", "follow", "following"):
        return False
    tells_past = any(word.tag == "VBD" for word in topic)
    return not tells_past and (_has([*core, *topic[:3]], "information") or bool(_forms(core) & _ASKING) or not topic)


def _is_remark(core: Words, topic: Words) -> bool:
    """No word speaks of the world, and one speaks of the conversation."""
    if topic or _has(core[:1], "no") and len(core) == 1:
        return False
    forms = _forms(core)
    if core[0].form in ("got", "understood", "noted"):
        return len(core) <= 2
    if not has_clause(core):
        is_judged = _has(core, "occasion") and (_has(core, "pleasant", "no", "yes") or "one" in forms)
        is_heading = _has(core, "information") and (len(core) > 1 or core[0].lemma in ("summary", "tl;dr"))
        is_filler = all(word.among("connective", "yes", "pleasant") or word.form in ("of", "all", "the") or word.tag == "UH" for word in core)
        return is_judged or is_heading or is_filler or bool(forms & {"count", "ai"}) or is_attribution(core)
    if "i" in forms or "my" in forms:
        return _has(core, "knowing", "information", "assisting", "occasion", "pleasant") or "ai" in forms
    if _has(core, "negation") or forms & {"available", "free", "must", "need"}:
        return False
    subject = _subject(core)
    if _forms(subject) & {"this", "that", "you"} and len(subject) == 1:
        return _has(core, "pleasant", "assisting") or any(w.lemma == "question" for w in core)
    return any(word.lemma in ("summary", "response") for word in subject)


def is_attribution(phrase: Words) -> bool:
    """Whether it only says where the answer comes from: "according to the passage"."""
    words = _without_counters([word for word in phrase if word.is_word])
    if not words or words[0].form not in ("according", "based", "as", "per", "from", "in"):
        return False
    cites = names_source(words) or (_has(words, "information", "saying") and len(words) > 1)
    return cites and not any(word.is_content for word in words) and not _has(words, "negation")
