"""The usual names of a run's columns, in simplified form, the likeliest first."""

import re
from collections.abc import Iterable, Sequence

from toolkit.readers.columns import PAIR_COLUMNS
from toolkit.readers.predictions import classes
from toolkit.readers.records import Reading, simplified

ROLES = ("id", "label", "score", "confidence", "rationale", "gold", "text", "hypothesis")

ID = f"{PAIR_COLUMNS['id']} customid"
PREDICTION = (
    "prediction predictions pred preds predictedlabel predlabel predicted ypred predict "
    "predictedclass predclass modelprediction"
)
REPLY = (
    "output judgment modelanswer modeloutput modelresponse answer response reply completion "
    "generation generatedtext verdict decision result content message"
)
# Pipelines and the submissions to some leaderboards put the prediction under one of these.
MAYBE_GOLD = "label goldlabel"
GOLD = "goldlabel gold truelabel ytrue groundtruth truth expected target reference label labels"
SCORE = "score probability prob"
CLASSES = "probabilities probs logits logprobs scores"
CONFIDENCE = "confidence conf"
RATIONALE = "rationale explanation reasoning reason justification"

OF_ENTAILMENT = re.compile(
    r"(?i)(p|prob|probability|score|logit)[\W_]*entail(ment)?|"
    r"entail(ment)?[\W_]*(p|prob|probability|score|logit)"
)
FRAME_INDEX = re.compile(r"column_1|Unnamed: 0|__index_level_0__|level_0|row_key")
# A yes or no that is no decision on entailment.
FLAG = re.compile(
    r"(?i)correct|acc|accuracy|(exact_?)?match|truncated|ok|success|error|valid|"
    r"iscorrect|(is|has)_(?!entail|support).*"
)


def among(columns: Iterable[str], known: str) -> list[str]:
    """The columns that bear one of the `known` names, the likeliest first."""
    words = {column: simplified(column) for column in columns}
    return [column for name in known.split() for column, word in words.items() if word == name]


def is_header(cells: Sequence[str], reading: Reading) -> bool:
    """Whether cells name any column that is known."""
    chosen = [simplified(getattr(reading, f"{role}_column") or "") for role in ROLES]
    known = " ".join([ID, PREDICTION, REPLY, MAYBE_GOLD, SCORE, CLASSES, CONFIDENCE, *chosen])
    # `,prediction` is two cells, and `Answer:` starts a reply.
    words = [cell for cell in cells if not re.search(r"[\t,;|]|:\s*$", cell)]
    found = classes.columns(words, reading.label_map)
    # In `7, entailment, contradiction` the labels are a gold one and a prediction.
    has_classes = len(found) > 1 and not any(cell[:1].isdigit() for cell in cells)
    return has_classes or any(map(OF_ENTAILMENT.search, found)) or bool(among(words, known))
