"""A score for each class, or for the likeliest few: in columns, a list or a mapping."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from toolkit.readers import labels
from toolkit.readers.predictions.cells import is_number, label_text, number, structure
from toolkit.readers.predictions.words import Words
from toolkit.readers.records import Unreadable, cell_text, simplified

# Not a mapping, since two of a model's classes may bear one label.
ClassScores = Sequence[tuple[str, float]]
# A class's name or number, with its score as it was written.
Entries = Sequence[tuple[str, object]]

_COLUMN = re.compile(
    r"(?:probability|probs?|logits?|logprobs?|scores?|confidence|label|p)(.+)"
    r"|(.+?)(?:probability|logprob|prob|logit|score|confidence)"
)
_SHORTEST_BARE_NAME = len("entail")  # a column `n` or `true` is seldom a class


def columns(names: Iterable[str], mapped: Collection[str] = ()) -> dict[str, str]:
    """Columns such as `p_entailment` or `logit_0`, each with its label's word or number."""
    words = {simplified(word): word for word in mapped}
    found = {}
    for name in names:
        word = simplified(name)
        parts = _COLUMN.fullmatch(word)
        if parts and (parts[1] or parts[2]).isdigit():
            found[name] = parts[1] or parts[2]
            continue
        shortest = 2 if parts else _SHORTEST_BARE_NAME
        word = parts[1] or parts[2] if parts else word
        if len(word) >= shortest and (word in words or labels.is_spelling(word)):
            found[name] = words.get(word, word)
    return found


def entries(cell: object) -> Entries:
    """The scores that one cell holds together; none if it holds something else."""
    if cell is None:
        return []
    value = structure(cell)
    if isinstance(value, str):
        value = value.split()
    while isinstance(value, list | tuple) and len(value) == 1:  # a batch of one
        value = value[0]
    if isinstance(value, Mapping):
        return _of_mapping(value)
    if not isinstance(value, list | tuple):
        return []
    if all(isinstance(each, Mapping) for each in value):
        return [entry for each in value for entry in _of_mapping(each)]
    return _numbered(value)


def are_of_labels(cell: object, mapped: Collection[str]) -> bool:
    """Whether a cell holds class scores, and not such others as BLEU and ROUGE."""
    words = set(map(simplified, mapped))
    return any(
        is_ranking(cell) or key.isdigit() or labels.is_spelling(key) or simplified(key) in words
        for key, _ in entries(cell)
    )


def is_ranking(cell: object) -> bool:
    """Whether a cell holds a pipeline's `label` and `score`, which may be of the top few only."""
    value = structure(cell)
    while isinstance(value, list | tuple) and value:
        value = value[0]
    return isinstance(value, Mapping) and ("score" in value or "scores" in value)


def spelled(cell: object, spread: Entries, words: Words) -> ClassScores:
    """A row's class scores by the spelling of their labels, from one cell or `spread` over many."""
    found, is_ranked = entries(cell) or spread, is_ranking(cell)
    if found and not is_ranked and all(key.isdigit() for key, _ in found):
        if len(words.order) != len(found):
            raise Unreadable(
                f"has {len(found)} class scores to a row, whose order differs from model to model. "
                f"Name the {len(found)} in order with --labels, "
                "as in --labels contradiction,entailment,neutral."
            )
    else:  # a two-way model leaves the other classes empty
        found = [(key, value) for key, value in found if cell_text(value)]
    scores = [(words.bare(key) or "", number(value)) for key, value in found]
    if not all(spelling for spelling, _ in scores):
        raise ValueError("a score has no label")
    return scores if len(scores) > 1 or is_ranked else []


def by_label(probabilities: ClassScores) -> dict[str, float]:
    """Each label's probability, summed over its classes."""
    totals: defaultdict[str, float] = defaultdict(float)
    for label, probability in probabilities:
        totals[label] += probability
    return dict(totals)


def _of_mapping(value: Mapping[object, object]) -> Entries:
    if "label" in value:
        return [(label_text(value["label"]), value["score"])] if "score" in value else []
    names, scores = structure(value.get("labels")), structure(value.get("scores"))
    if isinstance(names, list | tuple) and isinstance(scores, list | tuple):
        is_parallel = len(names) == len(scores)
        return list(zip(map(label_text, names), scores, strict=True)) if is_parallel else []
    if sum(map(is_number, value.values())) < 2:
        return []
    known = columns(map(str, value))
    if len(known) > 1:
        return [(known[str(key)], score) for key, score in value.items() if str(key) in known]
    is_scores = all(is_number(each) or not cell_text(each) for each in value.values())
    return [(label_text(key), score) for key, score in value.items()] if is_scores else []


def _numbered(values: Sequence[object]) -> Entries:
    is_scores = len(values) > 1 and all(each is None or is_number(each) for each in values)
    return [(str(index), each) for index, each in enumerate(values)] if is_scores else []
