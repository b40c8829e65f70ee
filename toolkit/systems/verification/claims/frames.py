"""Finds the part of a sentence that asserts something, inside the talk that surrounds it."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile

from toolkit.systems.verification.claims import chatter
from toolkit.systems.verification.claims.refusals import names_source
from toolkit.systems.verification.claims.words import (
    WH,
    Words,
    bare,
    has,
    has_class,
    has_clause,
    is_instruction,
)

_PAUSES = ", ; : — - -- ("
_CONJUNCTIONS = "and but or so because however"
_CURRENCIES = "$ € £ ¥ %"


def asserted(words: Words) -> Words:
    """The words from the first that asserts something to the last; none if all is chatter."""
    if (
        has(words, "word")
        and has(words, "count (")
        and all(w.is_number or w.is_in("word count") for w in bare(words))
    ):
        return []
    for _ in range(4):  # frames nest: "Sure, I can confirm that the text says that ..."
        inner = _reported(_trimmed(words))
        if inner == words:
            break
        words = inner
    return words


def opens_with_talk(words: Words) -> bool:
    """Whether what is asserted could not be cut loose from a question or a courtesy."""
    is_whole_question = _is_question(words) and words[0].token == 1
    return is_whole_question or any(
        _idle([p for p in _pieces(words) if has_clause(p) or p[0] is words[0]], words)
    )


def is_inverted(words: Words) -> bool:
    """Whether it opens as a question does that is answered with yes or no."""
    return any(word.tag == "MD" or word.is_in("be do have") for word in words[:1])


def _is_question(words: Words) -> bool:
    return words[-1].form.endswith("?")


def _trimmed(words: Words) -> Words:
    """Without the chatter at either end."""
    pieces = _pieces(words)
    idle = list(_idle(pieces, words))
    kept = [n for n, is_idle in enumerate(idle) if not is_idle]
    if not kept or (any(idle) and all(_is_condition(pieces[n]) for n in kept)):
        return []
    start, end = kept[0], len(pieces)
    # A last word such as "sorry" or "right" may as well end a list.
    while idle[end - 1] and (
        has_clause(last := pieces[end - 1]) or chatter.is_attribution(last) or _is_question(words)
    ):
        end -= 1
    inner = [word for piece in pieces[start:end] for word in piece]
    if end < len(pieces) and not (
        has_clause(inner) or chatter.has_amount(inner) or is_instruction(inner)
    ):
        return words
    if start:
        # "..., which opens at ten" and "..., the capital" need the noun before them.
        is_relative = has(bare(inner)[:1], "which who whose where")
        is_apposition = (
            inner[0].is_in(", (")
            and not has_clause(inner)
            and any(word.is_content for word in pieces[start - 1])
        )
        if is_relative or is_apposition:
            return words
        inner = list(dropwhile(lambda word: word.is_in(f"{_PAUSES} {_CONJUNCTIONS}"), inner))
    return inner


def _pieces(words: Words) -> list[Words]:
    """Cut before each pause, and before a conjunction that opens a clause."""
    cuts = [0]
    for n, (before, word) in enumerate(pairwise(words), 1):
        rest = words[n + 1 : n + 12]
        if word.form == "(":
            inside = list(takewhile(lambda each: each.form != ")", rest))
            is_cut = has_clause(inside) or chatter.has_amount(inside)
        elif word.is_in(_PAUSES):
            is_cut = word.form != "-" or (
                before.end < word.start and any(word.end < w.start for w in rest[:1])
            )
        elif (
            word.is_in("and so because although though however since while as")
            and word.dep != "prep"
        ):
            is_cut = has_clause(rest) and any(w.is_subject for w in rest) and rest[0].tag != "JJ"
        else:
            is_cut = word.form == "but"
        if is_cut and (not before.is_in(_PAUSES) or not word.is_word):
            cuts.append(n)
    return [words[start:end] for start, end in pairwise([*cuts, len(words)]) if start < end]


def _idle(pieces: list[Words], words: Words) -> Iterator[bool]:
    """For each piece, whether it asserts nothing."""
    is_asking = False
    talk: Words = []  # the chatter that this piece follows
    for n, piece in enumerate(pieces):
        own = bare(piece)
        clause = own[1:] if own[1:] and own[0].is_in("and but or so") else own
        is_aside = (
            n > 0
            and has(own[:1], "which who whose because since given as although but")
            and not is_inverted(clause)
        )
        if not own:
            idle = True
        elif words[0].is_in("\" '"):  # somebody else's words
            idle = False
        elif (
            _is_question(words)
            and not is_aside
            and (is_asking or _asks(clause, piece is pieces[-1]))
        ):
            # A question may take a fact for granted, or slip one in.
            adds = is_asking and any(word.is_number for word in own) and clause is own
            idle = is_asking = not (_presumes(clause) or adds or has(own, _CURRENCIES))
        elif talk and _continues(talk, pieces[n:]):
            yield True
            continue
        elif has(talk[:1], "i") and clause is not own and clause[0].tag.startswith(("VB", "MD")):
            idle = chatter.is_chatter([talk[0], *clause])  # "I searched but found nothing"
        else:
            idle = chatter.is_chatter(piece)
        talk = clause if idle else []
        yield idle


def _asks(words: Words, is_last: bool) -> bool:
    """As in "Is it far?", "Why?", "Anything else?" or "Want more?"."""
    is_elliptic = not has_clause(words) or words[0].tag.startswith("VB")
    return is_inverted(words) or words[0].is_in(WH) or (is_last and is_elliptic)


def _presumes(question: Words) -> bool:
    """As in "Isn't it odd that the shop is shut?"."""
    return _reported(question) != question or any(
        word.form == "that" and not after.is_finite and has_clause(question[n + 2 :])
        for n, (word, after) in enumerate(pairwise(question))
    )


def _continues(talk: Words, rest: list[Words]) -> bool:
    """Whether a name follows a greeting, or a list goes on that was the topic of some talk."""
    words = [word for piece in rest for word in piece]
    if words[0].form != "," or has_clause(words) or chatter.has_amount(words):
        return False
    if has(words, "and or"):
        return any(word.is_content for word in talk)
    greets = has_class(talk, "courtesy", "occasion") and not has(talk, "sorry to")
    return greets and all(word.is_capitalised for word in bare(words))


def _is_condition(piece: Words) -> bool:
    own = [word for word in bare(piece) if not word.is_in("and but")]
    is_purpose = has(own[:1], "for to") and not has_clause(own)
    return (is_purpose or has(own[:1], "if should whenever once")) and not chatter.has_amount(own)


def _reported(words: Words) -> Words:
    """What a frame such as "The article states that" reports, or all the words."""
    for n, word in enumerate(words[:-2]):
        frame, rest = words[: n + 1], words[n + 1 :]
        has_that = rest[0].form == "that" and not rest[1].is_finite
        if word.is_content and not (word.is_number and has_class(frame[-2:], "source")):
            # Whatever a source does "that ...", it says.
            says = (
                has_that and word.is_finite and not word.is_in("deny dispute doubt refute reject")
            )
            return rest[1:] if says and names_source(frame) and _vouches(frame) else words
        tells = word.among("saying", "knowing", "yes") or word.is_in("hear out")
        if has_that and (tells or word.is_in("you sorry glad")) and _vouches(frame):
            return rest[1:] if has_clause(rest) or word.is_finite else words
        if tells and _opens_clause(rest) and _vouches(frame):
            return rest
    return words


def _opens_clause(words: Words) -> bool:
    subject = list(takewhile(lambda word: not word.is_finite, words))
    return (
        len(subject) < len(words)
        and any(word.is_subject for word in subject)
        and subject[0].tag not in ("IN", "TO", "RP", ":")
        and not has(subject, f"{WH} if , and but me")
        and not has(subject[1:], "that")
    )


def _vouches(frame: Words) -> bool:
    """Whether the speaker, or a source, stands behind what follows."""
    if has_class(frame, "negation") or has(frame, f"{WH} if hope may might make"):
        return False
    if has(frame, "hear") and not is_inverted(frame):  # the reader's own words
        return False
    first = next((w for w in frame if not w.among("connective") or w.is_in("note")), frame[0])
    if first.form in ("i", "we", "of") or names_source(frame):
        return True
    if is_inverted(frame) and has(frame, "you"):  # "Did you know"
        return has(frame, "know aware realize realise hear")
    is_impersonal = first.is_in("it note") or first.tag == "VB"
    return is_impersonal and has(frame, "note remember mind aware mention state")
