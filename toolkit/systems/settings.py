"""The settings that a user can give a system."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

from toolkit import fingerprints
from toolkit.errors import UsageError
from toolkit.lexicon import lsa, verbocean
from toolkit.readers import labels
from toolkit.systems.function.loading import Given

File = str | os.PathLike[str]
# The fields of systems that go by another name among the settings.
GIVEN_AS = {"checkpoint": "model", "revision": "model", "lsa": "lsa_corpus"}
# `probe` and `why` take a system as it was scored.
QUESTIONING = ("over", "batch_size", "keep_answers", "accept_edit")


@dataclass(frozen=True)
class Settings:
    """One for each option of `score`. None leaves a system's own value."""

    threshold: float | None = None
    tie: str | None = None
    synonyms: bool | File | None = None
    model: File | None = None
    labels: str | Sequence[str] | None = None
    without: str | Sequence[str] | None = None
    skip_checks: str | Sequence[str] | None = None
    two_way: bool | None = None
    verbocean: File | None = None
    lsa_corpus: File | None = None
    batch_size: int | None = None
    precision: str | None = None
    over: Given | None = None
    keep_answers: bool | None = None
    accept_edit: str | None = None

    def __post_init__(self) -> None:
        size = self.batch_size
        if size is not None and (type(size) is not int or size < 1):
            raise UsageError(f"The batch size is {size!r}. Give a whole number from 1 up.")

    @classmethod
    def names(cls) -> list[str]:
        return [each.name for each in fields(cls)]

    @classmethod
    def of(cls, given: Mapping[str, Any], among: Sequence[str] = ()) -> Self:
        """Settings from keyword arguments, for a command that takes all or those `among` them."""
        names = among or cls.names()
        if foreign := sorted(given.keys() - set(names)):
            raise UsageError(
                f"There is no setting {foreign[0]!r}. Choose from: {', '.join(names)}."
            )
        return cls(**given)

    def as_fields(self) -> dict[str, Any]:
        """As systems' fields: files become fingerprints of their content, and names are sorted."""
        found = {name: value for name, value in vars(self).items() if value is not None}
        if not self.keep_answers:
            found.pop("keep_answers", None)
        if self.verbocean is not None:
            found["verbocean"] = verbocean.keep(Path(self.verbocean).expanduser())
        if self.lsa_corpus is not None:
            found["lsa"] = lsa.space_of(Path(found.pop("lsa_corpus")).expanduser())
        if self.model is not None:
            folder = Path(found.pop("model")).expanduser()
            is_local = (folder / "config.json").is_file()
            found["checkpoint"] = str(folder.resolve()) if is_local else str(self.model)
            found["revision"] = fingerprints.of_folder(folder) if is_local else None
        if self.labels is not None:
            found["labels"] = labels.named(self.labels)
        for name in found.keys() & {"without", "skip_checks"}:
            found[name] = (
                [found[name]] if isinstance(found[name], str) else sorted(set(found[name]))
            )
        return found
