"""Runs a cross-encoder. Only this module imports torch and transformers."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.util import find_spec

from toolkit.errors import ToolkitError, UsageError
from toolkit.readers import labels
from toolkit.resources import cache
from toolkit.result import Row

_LONGEST_INPUT = 512  # tokens, for a model that states no limit
_UNSTATED = 100_000  # a tokenizer without a limit reports an enormous one


def require_extra() -> None:
    """Refuse at once where the libraries are missing."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise ToolkitError(
            "The system `neural` needs torch and transformers. In the toolkit's folder, run: "
            "pip install '.[neural]'"
        )


class Encoder:
    """A loaded model, on a GPU if there is one."""

    def __init__(self, checkpoint: str, label_order: Sequence[str] | None) -> None:
        require_extra()
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        options = {"local_files_only": cache.is_offline()}
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint, **options)
            model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
                checkpoint, output_loading_info=True, **options
            )
        except Exception as error:  # the hub client, the tokenizers and torch each have their own
            cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
            raise ToolkitError(
                f"Cannot load the model {checkpoint!r}: {cause}. Check its name or folder; "
                "a model that is not cached needs the network."
            ) from error
        if report["missing_keys"]:
            raise ToolkitError(
                f"The model {checkpoint!r} has no trained classifier. "
                "Give --model an NLI cross-encoder."
            )
        self._labels = _label_order(checkpoint, model.config.id2label, label_order)
        self._limit = _token_limit(self._tokenizer.model_max_length, model.config)
        accelerator = torch.accelerator.current_accelerator(check_available=True)
        self._model = model.float().to(accelerator or "cpu").eval()

    def classify(self, texts: list[str], hypotheses: list[str]) -> list[Row]:
        """Each pair's class probabilities, and whether it had to be cut to fit."""
        import torch

        lengths = map(len, self._tokenizer(texts, hypotheses)["input_ids"])
        inputs = self._tokenizer(
            texts,
            hypotheses,
            padding=True,
            truncation=True,
            max_length=self._limit,
            return_tensors="pt",
        )
        with torch.inference_mode():
            chances = self._model(**inputs.to(self._model.device)).logits.softmax(-1).tolist()
        return [
            {
                **{f"p_{label}": self._chance(row, label) for label in labels.LABELS[:3]},
                "truncated": length > self._limit,
            }
            for row, length in zip(chances, lengths, strict=True)
        ]

    def _chance(self, row: list[float], label: str) -> float | None:
        if label != "entailment" and not {"neutral", "contradiction"} <= set(self._labels):
            return None
        return sum(p for p, name in zip(row, self._labels, strict=True) if name == label)


@lru_cache(maxsize=1)
def load(checkpoint: str, revision: str | None, label_order: tuple[str, ...] | None) -> Encoder:
    """The model, kept for the next dataset or pair until its `revision` changes."""
    return Encoder(checkpoint, label_order)


def _token_limit(stated: int, config: object) -> int:
    if stated < _UNSTATED:
        return stated
    positions = getattr(config, "max_position_embeddings", 0)
    return positions if 0 < positions < _LONGEST_INPUT else _LONGEST_INPUT


def _label_order(
    checkpoint: str, id2label: Mapping[int, object], given: Sequence[str] | None
) -> list[str]:
    names = [str(id2label[index]) for index in sorted(id2label)]
    try:
        order = labels.named(given or names)
    except UsageError:
        order = []
    if len(order) != len(names) or "entailment" not in order:
        raise ToolkitError(
            f"The model {checkpoint!r} calls its classes {', '.join(names[:10])}. "
            f"If it is an NLI model, name all {len(names)} in order with --labels, "
            "as in --labels entailment,neutral,contradiction."
        )
    return order
