"""A user's function, as format 2 was given it."""

from toolkit import Decision


def overlap(pairs):
    return [_decide(text, hypothesis) for text, hypothesis in pairs]


def _decide(text, hypothesis):
    if "heron" in hypothesis.split():
        return Decision(None, rationale="I know nothing of herons.")
    new = sorted(set(hypothesis.lower().strip(".").split()) - set(text.lower().strip(".").split()))
    chance = 0.9 / (1 + len(new))
    rest = (1 - chance) / 2
    chances = {"entailment": chance, "neutral": rest + 0.01, "contradiction": rest - 0.01}
    return Decision(None, chances, f"New words: {', '.join(new) or 'none'}.")
