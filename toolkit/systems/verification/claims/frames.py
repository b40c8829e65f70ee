"""Finds the part of a sentence that asserts something, inside the talk that surrounds it."""

from collections.abc import Iterator
from itertools import pairwise

from toolkit.systems.verification.claims import chatter
from toolkit.systems.verification.claims.words import Words, has_clause

_PAUSES = {",", ";", ":", "—", "-", "--", "("}
_JOINERS = {"and", "but", "so", "because", "although", "though", "however", "since", "while", "as"}
_ASIDES = {"which", "who", "whose", "because", "since", "given", "as", "although", "but"}
_CONDITIONS = {"if", "should", "whenever", "once"}
_WH = {"what", "when", "where", "which", "who", "whom", "whose", "why", "how", "whether", "if"}
_AUXILIARIES = {"be", "do", "have"}


def asserted(words: Words) -> Words:
    """The words from the first that asserts something to the last; none if all is chatter."""
    for _ in range(4):  # frames nest: "Sure, I can confirm that the text says that ..."
        inner = _reported(_trimmed(words))
        if inner == words:
            break
        words = inner
    return words


def is_question(words: Words) -> bool:
    """Whether it ends in a question mark that is not part of a quotation."""
    return bool(words) and words[-1].form.endswith("?") and not _quoted(words)


def is_inverted(words: Words) -> bool:
    """Whether it opens as a question does that is answered with yes or no."""
    return bool(words) and (words[0].tag == "MD" or words[0].lemma in _AUXILIARIES)


def _trimmed(words: Words) -> Words:
    if all(word.is_number or word.lemma in ("word", "count") or not word.is_word for word in words) and any(word.lemma == "word" for word in words):
        return []
    pieces = list(_pieces(words))
    idle = list(_idle(pieces, words))
    if any(idle) and all(
        is_idle or _is_condition(piece) for piece, is_idle in zip(pieces, idle, strict=True)
    ):
        return []
    while pieces and idle[0]:
        del pieces[0], idle[0]
    is_whole = True
    while pieces and idle[-1] and _may_close(pieces[-1], words):
        del pieces[-1], idle[-1]
        is_whole = False
    kept = [word for piece in pieces for word in piece]
    if kept and kept[0] is not words[0]:
        while kept[1:] and (kept[0].form in (*_PAUSES, "and", "but", "so", "because", "however")):
            del kept[0]
    while not is_whole and kept[1:] and kept[-1].form in _PAUSES:
        del kept[-1]
    return kept


def _may_close(piece: Words, words: Words) -> bool:
    """A last word such as "sorry" or "right" may as well end a list."""
    return has_clause(piece) or chatter.is_attribution(piece) or is_question(words) or any(w.form == "me" for w in piece)


def _pieces(words: Words) -> Iterator[Words]:
    """Cut before each pause, and before a conjunction that opens a clause."""
    cuts = [0]
    for n, (before, word) in enumerate(pairwise(words), 1):
        rest = words[n + 1 : n + 12]
        is_pause = word.form in _PAUSES and (word.form != "-" or before.end < word.start)
        opens_clause = word.form == "but" or (
            word.form in _JOINERS and any(w.is_subject for w in rest) and has_clause(rest) and word.dep != "prep" and not rest[0].tag.startswith("JJ")
        )
        if is_pause or (opens_clause and before.form not in _PAUSES):
            cuts.append(n)
    return (words[start:end] for start, end in pairwise([*cuts, len(words)]) if start < end)


def _idle(pieces: list[Words], words: Words) -> Iterator[bool]:
    """For each piece, whether it asserts nothing."""
    quoted, asking, last = _quoted(words), False, []
    for number, piece in enumerate(pieces):
        own = [word for word in piece if word.is_word]
        bare = own[1:] if own[1:] and own[0].form in ("and", "but", "or", "so") else own
        if not own:
            yield True
            continue
        is_aside = number > 0 and own[0].form in _ASIDES and has_clause(own) and not is_inverted(bare)
        if is_question(words) and not is_aside and (asking or _asks(bare, piece is pieces[-1])):
            asking = idle = not (chatter.has_amount(own) and any(w.form in "$€£%" for w in own)) and _reported(bare) == bare
        elif own[0].token in quoted:
            idle = False
        elif last and _continues(last, piece, pieces[number:]):
            idle = True
        elif last and last[0].form == "i" and bare is not own and bare[0].tag.startswith(("VB", "MD")):
            idle = chatter.is_chatter([last[0], *bare])  # "I searched but found nothing"
        else:
            idle = chatter.is_chatter(piece)
        last = (last if last and not has_clause(own) and not chatter.is_chatter(own) else bare) if idle else []
        yield idle


def _asks(words: Words, is_last: bool) -> bool:
    first = words[0]
    is_elliptic = is_last and (not has_clause(words) or first.tag.startswith("VB"))
    return is_inverted(words) or first.form in _WH - {"if"} or is_elliptic


def _continues(last: Words, piece: Words, rest: list[Words]) -> bool:
    """Whether it is a name after a greeting, or more of a list that chatter began."""
    own = [word for word in piece if word.is_word]
    if piece[0].form not in (",", "(") or has_clause(own) or chatter.has_amount(own):
        return False
    if all(word.is_capitalised for word in own) and len(rest) == 1:
        return any(word.among("courtesy", "occasion", "pleasant") for word in last) and last[-1].form != "sorry" and not any(w.form == "to" for w in last)
    is_list = any(word.form in ("and", "or") for each in rest for word in each)
    return is_list and any(word.is_content for word in last) and not any(map(has_clause, rest))


def _is_condition(piece: Words) -> bool:
    own = [word for word in piece if word.is_word and word.form not in ("and", "but")]
    opens = bool(own) and (own[0].form in _CONDITIONS or (own[0].form in ("for", "to") and not has_clause(own)))
    return opens and not chatter.has_amount(own)


def _reported(words: Words) -> Words:
    """What a frame such as "The article states that" reports, or all the words."""
    for n, word in enumerate(words):
        if word.is_content and not (word.is_number and n and words[n - 1].among("source")):
            break
        frame, rest = words[: n + 1], words[n + 1 :]
        if rest and rest[0].form == "that" and rest[1:] and not rest[1].is_finite:
            rest = rest[1:]
        elif not (word.among("saying", "knowing", "yes") and _opens_clause(rest)):
            continue
        if has_clause(rest) and _vouches(frame):
            return rest
    return words


def _opens_clause(words: Words) -> bool:
    verb = next((n for n, word in enumerate(words) if word.is_finite), 0)
    subject = words[:verb]
    return (
        any(word.is_subject for word in subject)
        and subject[0].tag not in ("IN", "TO", "RP", ",", ":")
        and not any(word.form in (*_WH, "that", ",", "and", "but", "me") for word in subject[verb == 1 and subject[0].form == "that" :])
    )


def _vouches(frame: Words) -> bool:
    """Whether the speaker, or a source, stands behind what follows."""
    forms = {word.form for word in frame}
    if any(word.among("negation") for word in frame) or forms & {*_WH, "hope", "hear", "may", "might"}:
        return False
    if not frame[-1].among("saying", "knowing", "yes", "courtesy") and "you" not in forms:
        return False
    first = next((word for word in frame if not word.among("connective") or word.lemma == "note"), frame[0])
    is_impersonal = first.form == "it" and bool(forms & {"note", "noted", "noting", "mentioned", "stated", "remember"})
    is_addressed = first.tag == "VB" or first.form in ("note", "of") or is_inverted(frame)
    return first.form in ("i", "we") or is_addressed or is_impersonal or chatter.names_source(frame)


def _quoted(words: Words) -> set[int]:
    """The words inside quotation marks, if the sentence opens with one."""
    if not (words and words[0].form in ('"', "'")):
        return set()
    return {word.token for word in words}
