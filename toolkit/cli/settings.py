"""The options that a command gets all in one: a system's settings, and how to read pairs."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Option

from toolkit.cli import options as o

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

_READING: dict[str, tuple[Any, Any]] = {
    "skip_bad": (bool, Option("--skip-bad", help="Set bad rows aside and load the rest.")),
    "text_column": (str | None, o.column("text")),
    "hypothesis_column": (str | None, o.column("hypothesis")),
    "label_column": (str | None, o.column("gold label, or none")),
    "id_column": (str | None, o.column("id, or none")),
    "task_column": (str | None, o.column("application, or none")),
    "labels": get_args(o.LabelNames),
    "label_map": get_args(o.LabelMap),
    "columns": get_args(o.ColumnNames),
    "quoting": get_args(o.Quoting),
    "encoding": get_args(o.Encoding),
    "sheet": get_args(o.Sheet),
}


def taking(names: tuple[str, ...]) -> Callable[[Command], Command]:
    """Put these options in the place of a command's parameter `settings`."""
    return _gathering("settings", {name: _OPTIONS[name] for name in names})


def reading_pairs(command: Command) -> Command:
    """Put the options for reading pairs in the place of a command's parameter `reading`."""
    return _gathering("reading", _READING)(command)


def _gathering(into: str, options: dict[str, tuple[Any, Any]]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**values: Any) -> None:
            found = {name: values.pop(name) for name in options}
            given = {k: v for k, v in found.items() if v is not None and v is not False}
            if given.pop("no_synonyms", False):
                given["synonyms"] = False
            given |= {k: v.value for k, v in given.items() if isinstance(v, StrEnum)}
            command(**values, **{into: given})

        parameters: list[inspect.Parameter] = []
        for own in inspect.signature(command).parameters.values():
            parameters += (
                [_parameter(k, *v) for k, v in options.items()] if own.name == into else [own]
            )
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _parameter(name: str, kind: Any, option: Any) -> inspect.Parameter:
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if kind is bool else None,
        annotation=Annotated[kind, option],
    )
