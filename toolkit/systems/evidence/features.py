"""What is known of each feature before any training."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Feature(NamedTuple):
    """The weight that fitting shrinks towards, whose sign it keeps, and the feature in words."""

    expected_weight: float
    reason: str


def feature(name: str) -> Feature:
    """A feature of `features.toml`. One that is not listed there is free, and goes by its name."""
    return listed().get(name, Feature(0.0, name))


@cache
def listed() -> dict[str, Feature]:
    """The features of `features.toml`, by name."""
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {name: Feature(*fields) for name, fields in tomllib.loads(text).items()}
