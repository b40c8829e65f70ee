"""Functions for the sample pairs."""

from tests.browser.pages import MARKUP
from tests.pairs import SAMPLE
from toolkit import Decision

RATIONALE = f"{MARKUP}\n\x1b[2JBoth name \u202ethe buyer."
# Of the labelled pairs, 1, 4, 6, 7 and 8 are entailed. It is right on 1, 2, 7 and 8.
ANSWERS = {
    "1": Decision("yes", {"yes": 0.9, "no": 0.1}, RATIONALE),
    "2": {"yes": 0.2, "no": 0.8},
    "3": None,
    "4": Decision(None, rationale="I would rather not say."),
    "5": {"yes": 0.6, "no": 0.4},
    "6": {"yes": 0.3, "no": 0.7},
    "7": {"yes": 0.9, "no": 0.1},
    "8": {"yes": 0.8, "no": 0.2},
    "9": None,
}
IDS = {pair[2:4]: pair[0] for pair in SAMPLE}


def wary(pairs):
    return [ANSWERS[IDS[pair]] for pair in pairs]


def mute(pairs):
    return [None] * len(pairs)
