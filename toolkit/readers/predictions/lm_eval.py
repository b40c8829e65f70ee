"""The samples of lm-evaluation-harness that hold a log-likelihood for each choice."""

from collections.abc import Mapping, Sequence

from toolkit.readers.columns import at
from toolkit.readers.labels import LABELS
from toolkit.readers.predictions.agreement import agree
from toolkit.readers.predictions.cells import is_number, number
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, Record, Unreadable, cell_text, whole_number_text


def likelihoods(sample: Mapping[str, object]) -> list[object]:
    """The score of each request; none for a sample whose reply was generated."""
    results = sample.get("filtered_resps")
    scores = [at(each, "0") for each in results] if isinstance(results, list | tuple) else []
    return scores if all(map(is_number, scores)) else []


def by_choice(records: Sequence[Record], reading: Reading) -> list[Record]:
    """The samples with each score under its choice: by name if all are labels, else by place."""
    choices = [_choices(record.fields) for record in records]
    orders = list(dict.fromkeys(filter(any, choices)))
    texts = list(dict.fromkeys(text for order in orders for text in order))
    meant = dict(zip(texts, labels_of(texts, reading, replies=False), strict=True))
    are_labels = bool(texts) and all(label in LABELS for label in meant.values())
    is_shuffled = len({each for order in orders for each in enumerate(order)}) > len(texts)
    if is_shuffled and not are_labels:
        raise Unreadable(
            "has its choices in another order in each row, and not all are labels: "
            f"{', '.join(map(repr, orders[0]))}. Say what they mean with --label-map WORD=LABEL."
        )
    if orders and not is_shuffled:
        stated = zip((meant[text] for text in orders[0]), reading.labels or (), strict=False)
        if not all(agree(own, given) for own, given in stated if own in LABELS):
            raise Unreadable(
                f"has the choices {', '.join(orders[0])} in that order, unlike --labels. "
                "Mend --labels, or say what the choices mean with --label-map."
            )
    return [
        _spelled_out(record, own, are_labels, reading) if own else record
        for record, own in zip(records, choices, strict=True)
    ]


def _choices(sample: Mapping[str, object]) -> tuple[str, ...]:
    """The text of each choice, which is empty if the requests were not logged."""
    texts = tuple(
        cell_text(at(sample, f"arguments.gen_args_{n}.arg_1") or at(sample, f"arguments.{n}.1"))
        for n in range(len(likelihoods(sample)))
    )
    # For mutual information, every choice is scored a second time without the question.
    half = len(texts) // 2
    is_doubled = texts[:half] == texts[half:] and (any(texts) or "acc_mutual_info" in sample)
    return texts[:half] if is_doubled else texts


def _spelled_out(
    record: Record, choices: Sequence[str], are_labels: bool, reading: Reading
) -> Record:
    sample = record.fields
    try:
        scores = [number(each) for each in likelihoods(sample)[: len(choices)]]
    except ValueError as problem:
        return record._replace(problem=str(problem))
    if "acc_norm" in sample and "acc" not in sample and all(choices):
        scores = [score / len(text) for score, text in zip(scores, choices, strict=True)]
    keys = choices if are_labels else [str(place) for place in range(len(choices))]
    words = choices if are_labels else reading.labels or ()
    target = whole_number_text(sample.get("target"))
    if target.isdecimal() and int(target) < len(words):  # the place of the right choice
        target = words[int(target)]
    elif not are_labels and len(words) == len(scores) and sample.get("acc") == 1:
        (right,) = labels_of([target], reading, replies=False)
        if right in LABELS and not agree(right, words[scores.index(max(scores))]):
            raise Unreadable(
                f"counts line {record.line} as right, so its best choice means {right}, unlike "
                "in --labels. Give --labels in the order of the task's choices."
            )
    by_key = dict(zip(keys, scores, strict=True))
    return record._replace(fields={**sample, "filtered_resps": by_key, "target": target})
