"""Makes the library's maps from files and generators."""

from __future__ import annotations

import math
import operator
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from . import _core
from .checks import choose, names_of, number
from .moves import USUAL_MOVES
from .place import Place

_VALUES = 4


def warn_of(notes: bytes, about: str = "") -> None:
    for note in notes.decode(errors="replace").splitlines():
        warnings.warn(about + note.replace("`min-cost`", "`min_cost`"), stacklevel=4)


def read(
    source: bytes | NDArray[Any],
    cells: str | None,
    unknown: str,
    terrain: str | Mapping[str, float] | None = None,
    threshold: int | None = None,
    min_cost: float | None = None,
    band: int | None = None,
    window: Sequence[float] | None = None,
    as_values: bool = False,
) -> _core.Handle:
    """The library's notes become warnings. `as_values` gives each cell with a number the cost 1."""
    if isinstance(terrain, Mapping):
        terrain = ",".join(f"{letter}={cost or 'wall'}" for letter, cost in terrain.items())
    if window is not None and len(window) != 4:
        raise ValueError("a window is (x1, y1, x2, y2)")
    made, notes, _, _ = _core.read(
        source,
        _VALUES
        if as_values
        else choose("cells", cells, {None: 0, "walls": 1, "costs": 2, "costmap": 3}),
        terrain,
        bool(choose("unknown", unknown, {"wall": 0, "free": 1})),
        -1 if threshold is None else int(number("threshold", operator.index(threshold), 0, 255)),
        0 if min_cost is None else number("min_cost", min_cost, 0, 1e38),
        0 if band is None else int(number("band", operator.index(band), 1, 2**31 - 1)),
        (math.nan,) * 4 if window is None else tuple(number("window", x, -1e300) for x in window),
    )
    warn_of(notes)
    return made


def place_of(cells: _core.Handle, units: str | None = None) -> Place:
    """It also gives a new map its true step lengths."""
    shape, stated, transform, scale, epsg, full_turn, crs = _core.describe(cells)
    in_cells = choose("units", units, {None: 0, "metres": 0, "cells": 1})
    if units == "metres" and transform is None:
        raise ValueError("this map has no size in metres: a ROS map's YAML or a raster gives one")
    place = Place(shape, stated, transform, epsg, crs=crs, full_turn=full_turn)
    if in_cells or transform is None:
        return place
    notes, has_step_lengths = USUAL_MOVES.give_to(cells, False, wants_notes=True)
    warn_of(notes)
    return place._replace(frame=transform, unit=1.0 if has_step_lengths else scale)


def generate(
    name: str, size: int | tuple[int, int], seed: int, density: float
) -> tuple[_core.Handle, int]:
    """The map, and the corner rule that it is meant for."""
    rows, columns = size if isinstance(size, (tuple, list)) else (size, size)
    number("size", rows, 1, 32768)
    number("size", columns, 1, 32768)
    number("seed", seed, 0, 2**64 - 1)
    generator = choose("the generator", name, names_of("generator"))
    return _core.generate(
        generator, rows, columns, operator.index(seed), number("density", density, 0, 1)
    )
