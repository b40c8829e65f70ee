"""What a model's outputs mean."""

from collections.abc import Sequence

from toolkit.errors import ToolkitError
from toolkit.readers import labels
from toolkit.readers.predictions.agreement import agree
from toolkit.result import Row


def order(checkpoint: str, names: Sequence[str], given: Sequence[str] | None) -> list[str]:
    """The label of each class, from the model's own names or those `given`, which must agree.

    A lone logit stands for two classes, and is the log odds of the second.
    """
    own, called = _meanings(names), f"The model {checkpoint!r} calls its classes"
    if len(own) == 1:
        own.insert(0, own[0] and ("not_entailment" if own[0] == "entailment" else "entailment"))
    found = [label for label in given or own if label]
    if len(found) != len(own) or "entailment" not in found:
        if len(names) == 1:
            raise ToolkitError(
                f"The model {checkpoint!r} gives one score, which it calls {names[0]}. Give "
                "--labels not_entailment,entailment if a high score means entailment, or "
                "--labels entailment,not_entailment if a low one does."
            )
        raise ToolkitError(
            f"{called} {', '.join(names[:10])}. If it is an NLI model, name all {len(names)} in "
            "order with --labels, as in --labels entailment,neutral,contradiction."
        )
    if not all(agree(name, label) for name, label in zip(own, found, strict=True) if name):
        raise ToolkitError(
            f"{called} {', '.join(names[:10])}, but --labels says {', '.join(found)}. Leave "
            "--labels out; if the model's config.json is wrong, correct id2label in a copy."
        )
    return found


def probabilities(classes: Sequence[str], chances: Sequence[float]) -> Row:
    """The columns of a verdict. A two-way model has only the probability of entailment."""
    is_three_way = {"neutral", "contradiction"} <= set(classes)
    return {
        f"p_{label}": sum(p for p, name in zip(chances, classes, strict=True) if name == label)
        if is_three_way or label == "entailment"
        else None
        for label in labels.LABELS[:3]
    }


def _meanings(names: Sequence[str]) -> list[str | None]:
    known = [name for name in names if labels.is_spelling(name)]
    # A word's meaning depends on its company. They are doubled, since `named` wants two.
    meant = dict(zip(known, labels.named(known * 2), strict=False)) if known else {}
    return [meant.get(name) for name in names]
