"""What training produces, and its JSON file."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

from toolkit import fingerprints
from toolkit.errors import ToolkitError

FORMAT = 2
FIRST_FEATURES = "format 1"  # which did not record them
SHIPPED = Path(__file__).with_name("shipped")
_T = TypeVar("_T")


@dataclass(frozen=True)
class Training:
    """What a model was fitted on. A digest identifies a pair's sentences without holding them."""

    datasets: list[str]
    cross_validated_accuracy: float
    digests: list[str]


@dataclass(frozen=True, eq=False)
class Model:
    """The fitted `parameters` of the built-in system `kind`, under `settings`.

    `features` is a fingerprint of the rules that made what it was fitted on.
    """

    kind: str
    settings: Mapping[str, Any]
    parameters: Mapping[str, Any]
    training: Training
    features: str = FIRST_FEATURES

    @cached_property
    def fingerprint(self) -> str:
        """Names the model in a run's signature."""
        return fingerprints.of_values(self.parameters, self.training.digests)[:8]

    def to_json(self) -> str:
        """The text of a model file."""
        return (
            json.dumps({"toolkit_model": FORMAT, **asdict(self)}, indent=1, allow_nan=False) + "\n"
        )


def from_json(text: str) -> Model:
    """Read a model file's text. Raises ValueError, saying what is wrong with it."""
    document = json.loads(text, parse_constant=_refuse, parse_float=_finite)
    version = document.pop("toolkit_model", None) if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError("it has no toolkit_model version")
    if version > FORMAT:
        raise ToolkitError(
            f"The model has format {version}, and this toolkit reads up to {FORMAT}. Upgrade it."
        )
    return shaped(Model, document)


@cache
def shipped(name: str) -> Model:
    """A model that comes with the package."""
    return from_json((SHIPPED / f"{name}.json").read_text(encoding="utf-8"))


def mean_the_same(kind: str, features: str, others: str) -> bool:
    """Whether two fingerprints of a system's rules give the same features."""
    return features == others or {features, others} <= set(_equivalents().get(kind, ()))


@cache
def _equivalents() -> dict[str, list[str]]:
    return tomllib.loads((SHIPPED / "features.toml").read_text(encoding="utf-8"))


def shaped(shape: type[_T], plain: object) -> _T:
    """Plain values as the dataclass `shape`. Raises ValueError, naming the first misfit."""
    from pydantic import ValidationError

    try:
        return _adapter(shape).validate_python(plain)  # type: ignore[no-any-return, arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg'].lower()}") from None


@cache
def _adapter(shape: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


def _finite(number: str) -> float:
    return float(number) if abs(float(number)) < 1e6 else _refuse(number)


def _refuse(number: str) -> float:
    raise ValueError(f"it holds the number {number}")
