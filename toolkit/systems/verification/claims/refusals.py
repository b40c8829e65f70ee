"""Tells a refusal from a denial, by what the negation governs.

"The passage does not mention a fee" negates telling, and "The plan does not include a fee" a fact.
"""

from itertools import pairwise, takewhile

from toolkit.systems.verification.claims.placed import Span
from toolkit.systems.verification.claims.words import (
    WH,
    Rows,
    Words,
    has,
    has_class,
    has_clause,
    read,
)


def is_refusal(core: Words, topic: Words) -> bool:
    """Whether the speaker or the source is said to lack the knowledge."""
    words = [*core, *topic]
    if has(topic, "except besides apart only") or (has(words, "than") and has(words, "other")):
        return False
    return _comes_first(core, topic) or _comes_last(words)


def names_source(words: Words) -> bool:
    """Whether they name the answer's sources: "the passage", "the provided data"."""
    return has_class(words, "source") or any(
        (
            first.among("supplied")
            and not first.is_finite
            and first.tag != "VB"
            and second.tag.startswith("NN")
            and not has(words, "have")
        )
        or (first.form, second.form) in (("knowledge", "base"), ("information", "provided"))
        for first, second in pairwise(words)
    )


def framing(rows: Rows) -> list[Span]:
    """The words by which a claim speaks of its sources, as in "Passage 2 provides details on"."""
    words = read(rows)
    if not names_source(words):
        return []
    numbers = {b.token for a, b in pairwise(words) if a.is_in("passage source") and b.is_number}
    return [
        (word.start, word.end)
        for word in words
        if word.token in numbers or word.among("source", "supplied", "information", "saying")
    ]


def _comes_first(core: Words, topic: Words) -> bool:
    """As in "I cannot find / the price"."""
    if not has_class(core, "negation") or has(core, "must should need think believe aware"):
        return False
    # A topic may be a question or have a relative clause, but is no statement.
    if (
        has_clause(topic)
        and not has([*core, *topic], f"{WH} if you i")
        and all(w.tag != "WDT" for w in topic)
    ):
        return False
    subject = list(takewhile(lambda word: not (word.is_finite or word.tag == "VB"), core))
    predicate = core[len(subject) :]
    if has(core, "i") or core[0].is_in("unable can could"):
        return (
            has_class(core, "knowing", "saying", "assisting", "information")
            or has_class(topic, "information", "source")
            or (not topic and has(core, "can could unable"))
        )
    if has(core, "we"):
        return has(core, "have") and has(core, "information detail")
    if names_source(subject) and predicate:
        tells = has_class(predicate, "saying") or has(predicate, "anything nothing")
        informs = has_class([*predicate, *topic[:4]], "information")
        # A contract may be the document that lacks a clause, but a context is only a source.
        holds = has(subject, "passage context excerpt") and has(
            predicate, "contain cover give include provide"
        )
        return (tells or informs or holds) and not any(word.dep == "auxpass" for word in predicate)
    if core[0].is_in("there it no not insufficient") and names_source([*core, *topic]):
        return has_class(core, "information", "knowing", "saying") or has(core, "nothing")
    if core[0].is_in("there"):
        return has(core, "information mention") and not (
            topic and core[-1].tag.startswith("NN") and topic[0].tag.startswith("NN")
        )
    return not topic and not has_clause(core) and has(core, "information mention answer")


def _comes_last(words: Words) -> bool:
    """As in "The price / is not mentioned in the passage"."""
    tail = list(takewhile(lambda word: not word.is_content, words[::-1]))[::-1]
    verb = next((word for word in words if word.is_finite), None)
    if verb not in tail or not verb or not verb.is_in("be can could do"):
        return False
    predicate = tail[tail.index(verb) :]
    if not has_class([words[0], *predicate], "negation") or has(words[:1], "i we"):
        return False
    if any(word.form in ("mentioned", "specified", "stated") for word in predicate):
        return True
    if names_source(predicate):
        return has(predicate, "in from within by of with")
    if has(predicate, "i me my"):
        return has_class(predicate, "information", "supplied", "knowing")
    is_information = has(words[:3], "information detail") and not has(words, "your personal")
    return is_information and has(predicate, "give provide available find")
