"""Makes the library's maps from files and generators."""

from __future__ import annotations

import math
import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from .checks import choose, names_of, number
from .costmap import CELLS, Costmap
from .notes import warn_of
from .place import Place
from .world import Rules, create

_VALUES = 6


def read(
    source: bytes | NDArray[Any],
    cells: str | None,
    unknown: str,
    terrain: str | Mapping[Any, float] | None = None,
    threshold: int | None = None,
    min_cost: float | None = None,
    band: int | None = None,
    window: Sequence[float] | None = None,
    as_values: bool = False,
) -> tuple[_core.Handle, Costmap | None]:
    """The library's notes become warnings. `as_values` gives each cell with a number the cost 1."""
    if isinstance(terrain, Mapping):
        terrain = ",".join(f"{letter}={cost or 'wall'}" for letter, cost in terrain.items())
    if window is not None and len(window) != 4:
        raise ValueError("a window is (x1, y1, x2, y2)")
    made, log, (scale, numbers) = _core.read(
        source,
        _VALUES if as_values else choose("cells", cells, CELLS),
        terrain,
        bool(choose("unknown", unknown, {"wall": 0, "free": 1})),
        -1 if threshold is None else int(number("threshold", operator.index(threshold), 0, 255)),
        0 if min_cost is None else number("min_cost", min_cost, 0, 1e38),
        0 if band is None else int(number("band", operator.index(band), 1, 2**31 - 1)),
        (math.nan,) * 4 if window is None else tuple(number("window", x, -1e300) for x in window),
    )
    warn_of(log)
    if not scale:
        return made, None
    kept = np.frombuffer(numbers).astype(np.float32).reshape(_core.describe(made)[0])
    return made, Costmap(kept, scale, cells == "costmap", unknown == "free", min_cost or 0)


def place_of(cells: _core.Handle, units: str | None = None) -> tuple[Place, _core.Handle]:
    """It also gives the world of a point."""
    shape, stated, transform, epsg, full_turn, crs, unit_metres = _core.describe(cells)
    measure = choose("units", units, {None: 0, "cells": 1, "metres": 2, "map": 3})
    world, log, unit = create(cells, measure, Rules())
    warn_of(log)
    frame = None if measure == 1 else transform
    full_turn = 0 if measure == 3 and crs is None else full_turn
    return Place(
        shape, stated, transform, epsg, frame, unit, None, crs, full_turn, unit_metres, measure
    ), world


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
