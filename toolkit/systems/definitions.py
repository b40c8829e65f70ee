"""The built-in systems, and what a user makes of them under a name."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from toolkit.errors import ToolkitError, UsageError
from toolkit.systems import models
from toolkit.systems.constant import Constant
from toolkit.systems.containment import Containment
from toolkit.systems.evidence.system import Evidence
from toolkit.systems.function.system import Function
from toolkit.systems.graph.system import GraphMatching
from toolkit.systems.hybrid import Hybrid
from toolkit.systems.models import Model
from toolkit.systems.neural.system import Neural
from toolkit.systems.overlap import Overlap
from toolkit.systems.protocol import Costly, Layered, System
from toolkit.systems.settings import GIVEN_AS
from toolkit.systems.verification.system import Verification

BUILT_IN: dict[str, System] = {
    "dep": Containment(),
    "dep-partial": Containment(partial_credit=0.66),
    "always-true": Constant(is_entailed=True),
    "always-false": Constant(is_entailed=False),
    "bow": Overlap(weighted=False),
    "tfidf": Overlap(weighted=True),
    "graph": GraphMatching(),
    "graph-by-task": GraphMatching(by_task=True),
    "evidence": Evidence(),
    "neural": Neural(),
    "hybrid": Hybrid(),
}
FUNCTION, NEURAL, HYBRID, VERIFICATION = "function", "neural", "hybrid", "verification"
KINDS: dict[str, System] = {**BUILT_IN, FUNCTION: Function(), VERIFICATION: Verification()}
DEFAULTS = [name for name, system in BUILT_IN.items() if not isinstance(system, Costly | Layered)]
JUDGES = ("evidence", "dep-partial")  # `search` takes the first that applies to its language
_PASSING = {"batch_size", "keep_answers", "accept_edit"}  # these change no decision


class Outdated(ToolkitError):
    """A trained system that cannot work as it was trained."""


@dataclass(frozen=True)
class Definition:
    """A name for a `kind` of system, with other settings or a model of its own.

    `passing` holds the fields that apply to one call only, and are never stored. Nor is `base`,
    which is what this call may score for a layered system whose base has no run.
    """

    name: str
    kind: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    model_text: str | None = field(default=None, repr=False)
    passing: Mapping[str, Any] = field(default_factory=dict)
    base: "Definition | None" = None

    @cached_property
    def model(self) -> Model | None:
        """What the user trained. It is read only when needed, so a bad one stops no other."""
        try:
            return models.from_json(self.model_text) if self.model_text else None
        except ValueError as error:
            raise self.outdated(f"is damaged: {error}", ()) from error

    @cached_property
    def system(self) -> System:
        """The scorer that it stands for."""
        plain = cast(Any, KINDS[self.kind])
        own = {"name": self.name} if hasattr(plain, "name") else {}
        own |= {"model": self.model} if self.model else {}  # type: ignore[dict-item]
        return cast(System, replace(plain, **{**self.settings, **self.passing, **own}))

    @property
    def names_function(self) -> bool:
        """Whether this call names a user's function, and so may run it."""
        return self.passing.get("callee") is not None

    @property
    def options(self) -> tuple[str, ...]:
        """The fields that a user may set."""
        return KINDS[self.kind].options

    @property
    def is_costly(self) -> bool:
        return isinstance(KINDS[self.kind], Costly)

    @property
    def over(self) -> str | None:
        """The name of its base, if it is layered."""
        plain = KINDS[self.kind]
        return self.settings.get("over", plain.over) if isinstance(plain, Layered) else None

    @property
    def is_precious(self) -> bool:
        """Whether its runs are kept when they fall out of date."""
        return self.is_costly or self.model_text is not None or self.kind == VERIFICATION

    def applies(self, language: str) -> bool:
        """Whether it can score text in a language."""
        return language == "en" or not replace(self, model_text=None).system.english_only

    def describe(self) -> Mapping[str, Any]:
        """What its system's `describe` gives."""
        try:
            return self.system.describe()
        except ValueError as error:
            raise self.outdated(f"does not fit this release: {error}") from error

    def changed(self, fields: Mapping[str, Any]) -> "Definition":
        """A variant with those of the fields that it takes."""
        taken = {name: fields[name] for name in fields.keys() & set(self.options)}
        variant = replace(
            self,
            settings={**self.settings, **{k: taken[k] for k in taken.keys() - _PASSING}},
            passing={**self.passing, **{k: taken[k] for k in taken.keys() & _PASSING}},
        )
        replace(variant, model_text=None).describe()
        return variant

    def outdated(self, fault: str, datasets: Sequence[str] | None = None) -> Outdated:
        """The error that says how to train it again."""
        if datasets is None and self.model:
            datasets = self.model.training.datasets
        command = ["toolkit", "train", self.name]
        command += [word for each in datasets or ["DATASET"] for word in ("--dataset", each)]
        command += ["--as", self.name, "--replace"]
        return Outdated(
            f"The model of {self.name!r} {fault}. Its stored predictions are kept. "
            f"To score with it, train it again: {shlex.join(command)}"
        )


def untaken(definitions: Sequence[Definition], fields: Mapping[str, Any]) -> UsageError | None:
    """The fault, if there is a field that none of these systems takes."""
    options = [name for each in definitions for name in each.options]
    for name in sorted(fields.keys() - set(options)):
        setting, names = GIVEN_AS.get(name, name), [repr(each.name) for each in definitions]
        takers = ", ".join(
            kind for kind, each in KINDS.items() if name in each.options and kind != VERIFICATION
        )
        if len(names) > 1:
            fault = f"None of the systems {', '.join(names)} has a setting {setting!r}."
        else:
            own = ", ".join(dict.fromkeys(GIVEN_AS.get(each, each) for each in options))
            fault = f"The system {names[0]} has no setting {setting!r}. It takes: {own or 'none'}."
        return UsageError(f"{fault} These systems take {setting}: {takers or 'none'}.")
    return None


def require_applies(definitions: Sequence[Definition], languages: Sequence[str]) -> None:
    """Refuse a system that can score none of these languages, rather than let it guess."""
    for definition in definitions:
        if not any(map(definition.applies, languages)):
            able = [n for n, s in BUILT_IN.items() if not (s.english_only or s.traits.is_baseline)]
            raise ToolkitError(
                f"The system {definition.name!r} is for English only, and the parser's language is "
                f"{min(languages)}. Use {', '.join(able)}, or a model for that language."
            )
