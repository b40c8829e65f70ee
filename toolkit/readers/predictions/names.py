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
OUTPUT = "output judgment"
# These are taken for the prediction only if they hold labels.
REPLY = (
    "modelanswer modeloutput modelresponse answer response reply completion generation "
    "generatedtext verdict decision result content message"
)
# Pipelines and the submissions to some leaderboards put the prediction under one of these.
MAYBE_GOLD = "label goldlabel"
GOLD = "goldlabel gold truelabel ytrue groundtruth truth expected target reference label labels"
SCORE = "score probability prob"
CLASSES = "probabilities probs logits logprobs scores"
CONFIDENCE = "confidence conf"
RATIONALE = "rationale explanation reasoning reason justification"
PROMPT = "sequence prompt input inputs text context"
# Beside a hypothesis these are the text. Alone, they may hold both sentences.
MAYBE_PROMPT = "text context t"


def among(columns: Iterable[str], known: str) -> list[str]:
    """The columns that bear one of the `known` names, the likeliest first."""
    words = {column: simplified(column) for column in columns}
    return [column for name in known.split() for column, word in words.items() if word == name]


def is_header(cells: Sequence[str], reading: Reading) -> bool:
    """Whether cells name any column that is known."""
    chosen = [simplified(getattr(reading, f"{role}_column") or "") for role in ROLES]
    known = " ".join([ID, PREDICTION, OUTPUT, REPLY, MAYBE_GOLD, SCORE, CLASSES, CONFIDENCE])
    # `,prediction` is two cells, and `Answer:` starts a reply.
    words = [cell for cell in cells if not re.search(r"[\t,;|]|:\s*$", cell)]
    found = classes.columns(words, reading.label_map)
    # In `7, entailment, contradiction` the labels are a gold one and a prediction.
    has_classes = len(found) > 1 and not any(cell[:1].isdigit() for cell in cells)
    has_score = any(is_of_entailment(cell) for cell in found)
    return has_classes or has_score or bool(among(words, " ".join([known, *chosen])))


def is_of_entailment(column: str) -> bool:
    """Whether a name is such as `p_entailment` or `entail_score`."""
    kind = "(p|prob|probability|score|logit)"
    return bool(re.fullmatch(f"{kind}entail(ment)?|entail(ment)?{kind}", simplified(column)))


def is_frame_index(column: str) -> bool:
    """Whether a name is one that the index of a data frame gets in a file."""
    return simplified(column) in ("column1", "unnamed0", "indexlevel0", "level0", "rowkey")


def is_flag(column: str) -> bool:
    """Whether a name is that of a yes or no that is no decision on entailment."""
    flags = "correct iscorrect acc accuracy exactmatch match truncated ok success error valid"
    return bool(among([column], flags) or re.match("(is|has)_(?!entail|support)", column))
