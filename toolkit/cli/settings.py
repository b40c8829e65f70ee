"""The options that are a system's settings. A command that takes them gets them all in one."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

Command = Callable[..., None]
Given = dict[str, Any]


class Tie(StrEnum):
    entailment = "entailment"
    not_entailment = "not_entailment"


class Precision(StrEnum):
    auto = "auto"
    float32 = "float32"
    bfloat16 = "bfloat16"


def _labels(flag: str) -> Any:
    return Option(flag, metavar="L0,L1,...", help="What a model's classes 0, 1, ... mean.")


_OPTIONS: dict[str, tuple[Any, Any]] = {
    "threshold": (float | None, Option(help="Entail above this score.")),
    "tie": (Tie | None, Option(help="The label of a score that equals the threshold.")),
    "synonyms": (Path | None, Option(metavar="FILE", help="Add your own table of synonyms.")),
    "no_synonyms": (bool, Option("--no-synonyms", help="Match identical lemmas only.")),
    "model": (
        str | None,
        Option("--model", metavar="NAME", help="The cross-encoder of neural: a name or folder."),
    ),
    "precision": (Precision | None, Option(help="The arithmetic of neural. [default: auto]")),
    "over": (
        str | None,
        Option(metavar="SYSTEM", help="The run that hybrid starts from. [default: neural]"),
    ),
    "labels": (str | None, _labels("--labels")),
    "model_labels": (str | None, _labels("--model-labels")),
    "batch_size": (
        int | None,
        Option(min=1, metavar="N", help="Pairs in a call of a model or function. [default: 16]"),
    ),
    "keep_answers": (
        bool,
        Option("--keep-answers", help="The function samples: use its stored verdicts unchecked."),
    ),
    "accept_edit": (
        str | None,
        Option(metavar="VERSION", help="The edit that led to this version changes no verdict."),
    ),
    "two_way": (bool, Option("--two-way", help="Train evidence two-way on three-way labels.")),
    "without": (
        list[str] | None,
        Option(metavar="RESOURCE", help="Do without a resource or a kind of feature; repeatable."),
    ),
    "skip_checks": (
        list[str] | None,
        Option("--skip-check", metavar="CHECK", help="Switch off a check; repeatable."),
    ),
    "verbocean": (Path | None, Option(metavar="FILE", help="Your copy of VerbOcean.")),
    "lsa_corpus": (
        Path | None,
        Option(metavar="PATH", help="Build the LSA space from this text, a document a line."),
    ),
}
SCORING = tuple(name for name in _OPTIONS if name not in ("model_labels", "two_way"))
# In `build-db`, --labels is for the file.
BUILDING = tuple("model_labels" if name == "labels" else name for name in SCORING)
QUESTIONING = ("over", "batch_size", "keep_answers", "accept_edit")
JUDGING = ("model", "precision", "labels", *QUESTIONING)
CHECKING = ("model", "precision", "model_labels", *QUESTIONING)
# Training on answers takes the settings of their judge.
TRAINING = ("two_way", "without", "skip_checks", "verbocean", "lsa_corpus", *JUDGING)


def taking(names: tuple[str, ...]) -> Callable[[Command], Command]:
    """Put these options in the place of a command's parameter `settings`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**values: Any) -> None:
            found = {name: values.pop(name) for name in names}
            given = {k: v for k, v in found.items() if v is not None and v is not False}
            if given.pop("no_synonyms", False):
                given["synonyms"] = False
            given |= {k: v.value for k, v in given.items() if isinstance(v, StrEnum)}
            command(**values, settings=given)

        parameters: list[inspect.Parameter] = []
        for own in inspect.signature(command).parameters.values():
            parameters += map(_parameter, names) if own.name == "settings" else [own]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _parameter(name: str) -> inspect.Parameter:
    kind, option = _OPTIONS[name]
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if kind is bool else None,
        annotation=Annotated[kind, option],
    )
