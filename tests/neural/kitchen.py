"""A small cross-encoder, and a pair of each class that it gets right."""

MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
TEXT = "A woman is slicing a lemon in the kitchen."
HYPOTHESES = {
    "entailment": "A woman is cutting fruit.",
    "neutral": "A woman is making lemonade for her sister.",
    "contradiction": "A woman is asleep in bed.",
}
PAIRS = [{"text": TEXT, "hypothesis": each, "label": gold} for gold, each in HYPOTHESES.items()]


def decisions(workspace, name="neural"):
    query = "from predictions where system = $name order by position"
    return workspace.sql(query, {"name": name})
