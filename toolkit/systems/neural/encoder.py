"""Runs a cross-encoder. Only this module imports torch and transformers."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from toolkit.db.gateway import cause_of
from toolkit.errors import ToolkitError
from toolkit.resources import cache
from toolkit.result import Row
from toolkit.systems.neural import classes, speed

CUT_HYPOTHESIS = "The hypothesis is too long for the model, which saw only a part of it."
_LONGEST_INPUT = 512  # tokens, for a model that has neither a limit nor positions
_UNSTATED = 100_000  # a tokenizer without a limit reports an enormous one
_FEWEST_WORDS = 3  # a tokenizer made up for lack of files may know a word mark or two
_TRIAL = (["A dog runs after a ball in the park.", "A cat sleeps."], ["A dog runs.", "A cat runs."])


class Unfit(ToolkitError):
    """A model that fails, or gives no finite numbers, in the precision that it was loaded in."""


def is_installed() -> bool:
    """Whether the extra's libraries are there."""
    return bool(find_spec("torch") and find_spec("transformers"))


def require_extra() -> None:
    """Refuse at once where the libraries are missing."""
    if not is_installed():
        raise ToolkitError(
            "The system `neural` needs torch and transformers. In the toolkit's folder, run: "
            "pip install '.[neural]'"
        )


class Encoder:
    """A loaded model, on a GPU if there is one."""

    def __init__(
        self,
        checkpoint: str,
        label_order: Sequence[str] | None,
        commit: str | None,
        precision: str = speed.FLOAT32,
    ) -> None:
        require_extra()
        self._checkpoint = checkpoint
        self._tokenizer, model, self._commit = _read(checkpoint, commit)
        names = [str(name) for _, name in sorted(model.config.id2label.items())]
        self._classes = classes.order(checkpoint, names, label_order)
        self._limit = _token_limit(self._tokenizer.model_max_length, model)
        # A decoder finds a pair's last token by its config's pad token, and padding on the left
        # shifts the positions of some.
        pad = getattr(model.config, "pad_token_id", None)
        is_agreed = pad is not None and pad == self._tokenizer.pad_token_id
        self._can_pad = is_agreed and self._tokenizer.padding_side == "right"
        self._model, self._precision = speed.prepared(model, precision), precision
        if precision != speed.FLOAT32:
            self._classified(*_TRIAL)

    def length(self, text: str) -> int:
        """How many tokens the model makes of a text."""
        return len(self._tokenizer.tokenize(text))

    def classify(self, texts: list[str], hypotheses: list[str]) -> list[Row]:
        """Each pair's class probabilities, and what had to be cut to fit."""
        try:
            return self._classified(texts, hypotheses)
        except Unfit:
            if self._precision == speed.FLOAT32:
                raise
        return [row | {"is_widened": True} for row in self._exact.classify(texts, hypotheses)]

    @cached_property
    def _exact(self) -> "Encoder":
        return Encoder(self._checkpoint, self._classes, self._commit)

    def _classified(self, texts: list[str], hypotheses: list[str]) -> list[Row]:
        inputs, rows = zip(*map(self._encoded, texts, hypotheses), strict=True)
        groups: dict[int, list[int]] = {}
        for place, each in enumerate(inputs):
            # BART refuses a batch whose rows differ in their number of separators.
            separators = each["input_ids"].count(self._tokenizer.eos_token_id)
            groups.setdefault(separators if self._can_pad else place, []).append(place)
        for places in groups.values():
            chances = self._chances([inputs[place] for place in places])
            for place, own in zip(places, chances, strict=True):
                rows[place].update(classes.probabilities(self._classes, own))
        return [row | {"hub_commit": self._commit} for row in rows]

    def _encoded(self, text: str, hypothesis: str) -> tuple[Any, Row]:
        """The model's input, and what was cut: the text alone, if the hypothesis leaves it room."""
        tokenizer, whole = self._tokenizer, self._tokenizer(text, hypothesis)
        excess = len(whole["input_ids"]) - self._limit
        if excess <= 0:
            return whole, {"truncated": False, "rationale": None}
        has_room = excess < len(tokenizer(text, add_special_tokens=False)["input_ids"])
        strategy = "only_first" if has_room else "longest_first"
        cut = tokenizer(text, hypothesis, truncation=strategy, max_length=self._limit)
        return cut, {"truncated": True, "rationale": None if has_room else CUT_HYPOTHESIS}

    def _chances(self, inputs: list[Any]) -> list[list[float]]:
        import torch

        batch = self._tokenizer.pad(inputs, padding=self._can_pad, return_tensors="pt")
        try:
            with torch.inference_mode(), speed.computing(self._precision):
                logits = self._model(**batch.to(self._model.device)).logits.float()
            if not logits.isfinite().all():
                raise ArithmeticError("its output is no finite number")
        except Exception as error:  # a model may run any code
            remedy = "Give a smaller --batch-size if memory ran out, or else another model."
            raise Unfit(
                f"The model {self._checkpoint!r} fails in {self._precision}: {cause_of(error)}. "
                + (remedy if self._precision == speed.FLOAT32 else "Give --precision float32.")
            ) from error
        if logits.shape[-1] == 1:
            logits = torch.cat([torch.zeros_like(logits), logits], -1)
        return list(logits.softmax(-1).tolist())


@lru_cache(maxsize=1)
def load(
    checkpoint: str,
    revision: str | None,
    label_order: tuple[str, ...] | None,
    commit: str | None = None,
    precision: str = speed.FLOAT32,
) -> Encoder:
    """The model, kept for the next dataset or pair until its folder's `revision` changes."""
    return Encoder(checkpoint, label_order, commit, precision)


def _read(checkpoint: str, commit: str | None) -> tuple[Any, Any, str | None]:
    """The tokenizer, the model, and their commit if they are the hub's."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    is_folder = Path(checkpoint).is_dir()
    name, _, branch = (checkpoint, "", "") if is_folder else checkpoint.partition("@")
    options = {"revision": commit or branch or "main", "local_files_only": cache.is_offline()}
    try:
        model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
            name, output_loading_info=True, **options
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        options["local_files_only"] = True
        snapshot = Path(transformers.utils.cached_file(name, "config.json", **options)).parent
    except Exception as error:  # the hub client, the tokenizers and torch each have their own
        cause = cause_of(error) or type(error).__name__
        remedy = (
            f"Its stored verdicts are from commit {commit}, which needs the network unless it is "
            f"cached. To start anew from another, give --model {name}@COMMIT."
            if commit
            else "Check its name, or that its folder has the weights and the tokenizer's files; "
            "a model that is not cached needs the network."
        )
        raise ToolkitError(f"Cannot load the model {checkpoint!r}: {cause}. {remedy}") from error
    if report["missing_keys"]:
        raise ToolkitError(
            f"The model {checkpoint!r} has no trained classifier. "
            "Give --model an NLI cross-encoder."
        )
    if len(tokenizer) - len(set(tokenizer.all_special_ids)) < _FEWEST_WORDS:
        raise ToolkitError(
            f"The model {checkpoint!r} lacks its tokenizer's files, so it would know no word. "
            "Add them with tokenizer.save_pretrained(FOLDER), from the tokenizer that it was "
            "trained with."
        )
    return tokenizer, model, None if is_folder else snapshot.name


def _token_limit(stated: int, model: Any) -> int:
    """The tokenizer's limit, but no more than the model has positions for."""
    positions = getattr(model.config, "max_position_embeddings", None) or 0
    if positions <= 0:
        return stated if stated < _UNSTATED else _LONGEST_INPUT
    if stated < _UNSTATED and not getattr(model.config, "position_biased_input", True):
        return stated  # DeBERTa's relative positions have no end
    for name, module in model.named_modules():
        pad = getattr(module, "padding_idx", None)
        if name.endswith("position_embeddings") and pad is not None:
            # RoBERTa and its kin number the positions from the one after the pad token's id.
            return min(stated, positions, len(module.weight) - int(pad) - 1)
    return min(stated, positions)
