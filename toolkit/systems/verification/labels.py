"""Tells by the sources whether a label names a topic, or says of whom its sentence is true."""

from itertools import pairwise

from toolkit.systems.verification import terms
from toolkit.systems.verification.claims import Placed, Sentence
from toolkit.systems.verification.claims.placed import joined
from toolkit.systems.verification.passages import Index

_LONGEST = 4  # terms


def with_label(hypothesis: Placed, sentence: Sentence, index: Index) -> Placed:
    """In "Members: Shipping is free", the label counts if the sources tell members from others."""
    label = sentence.lead_in
    if not label or label.role != "heading" or label.text.endswith("?"):
        return hypothesis
    named, own = terms.terms_of(label.text), set(terms.terms_of(hypothesis.text))
    new = set(named) - own
    if not (new and own and len(named) <= _LONGEST):
        return hypothesis
    lines = index.passage({term: {term: 1.0} for term in own}).ranked
    if not lines or new <= lines[0].terms:
        return hypothesis
    has_own_line = any(new <= x.terms and 2 * len(own & x.terms) >= len(own) for x in lines)
    # The best line is of "basic members", and the label is "Premium members".
    words = [terms.term(word) for word in terms.WORD.findall(lines[0].text)]
    is_of_others = named[-1] in new and any(
        noun == named[-1] and before and before not in {*named, *own}
        for before, noun in pairwise(words)
    )
    is_needed = has_own_line or is_of_others
    return joined([label.strip(" :."), ": ", hypothesis]) if is_needed else hypothesis
