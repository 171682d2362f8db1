"""Checks on arguments."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core


def names_of(enum: str) -> dict[str, int]:
    """The values of one of the library's enums, by name."""
    names = {_core.name(enum, number): number for number in range(32)}
    return {name: number for name, number in names.items() if name}


def choose(option: str, value: object, names: Mapping[Any, int]) -> int:
    if value not in names:
        raise ValueError(f"{option} is one of {', '.join(map(str, names))}, not {value!r}")
    return names[value]


def number(option: str, value: Any, least: float = 0, most: float = 1e300) -> float:
    if not isinstance(value, (int, float, np.integer, np.floating)):
        raise TypeError(f"{option} is a number, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{option} must lie between {least:g} and {most:g}, not {value!r}")
    return float(value)
