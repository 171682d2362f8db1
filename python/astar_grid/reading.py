"""Makes the library's maps from files and generators."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from . import _core
from .checks import choose, names_of, number
from .place import Place


def read(
    source: bytes | NDArray[Any],
    cells: str | None,
    unknown: str,
    terrain: str | Mapping[str, float] | None = None,
    threshold: int | None = None,
) -> _core.Handle:
    """The library's notes become warnings."""
    if isinstance(terrain, Mapping):
        terrain = ",".join(f"{letter}={cost or 'wall'}" for letter, cost in terrain.items())
    made, notes = _core.read(
        source,
        choose("cells", cells, {None: 0, "walls": 1, "costs": 2, "costmap": 3}),
        terrain,
        bool(choose("unknown", unknown, {"wall": 0, "free": 1})),
        -1 if threshold is None else int(number("threshold", operator.index(threshold), 0, 255)),
    )
    for note in notes.decode(errors="replace").splitlines():
        warnings.warn(note, stacklevel=3)
    return made


def place_of(cells: _core.Handle, units: str | None = None) -> Place:
    shape, stated, transform, scale, epsg, distortion = _core.describe(cells)
    in_cells = choose("units", units, {None: 0, "metres": 0, "cells": 1})
    if units == "metres" and transform is None:
        raise ValueError("this map has no size in metres: a ROS map's YAML or a raster gives one")
    if distortion and not in_cells:
        raise ValueError(f'distances would be wrong: {distortion}; or pass units="cells"')
    place = Place(shape, stated, transform, epsg)
    return place if in_cells else place._replace(frame=transform, unit=scale)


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
