"""The rules by which one kind of unit moves, and the library's world for them."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from .checks import number
from .features import Source, has_shapes, source_of
from .notes import Log, warn, warn_of
from .place import Place
from .versions import Versions, versions_of

Area = Any  # a rectangle, a boolean mask, a file's name, or anything with __geo_interface__
_, _POINT, _SQUARES = _core.options(0)


@dataclass(frozen=True, eq=False)
class Heights:
    """One for each cell. As a key, it is equal only to itself."""

    values: NDArray[np.float64]


class Layer(NamedTuple):
    """A file of "links", or a "mask" or "features" to keep out of."""

    source: Source
    kind: str


ReadArea = tuple[float, ...] | bytes | Layer  # a rectangle, runs of cells, or a file


class Rules(NamedTuple):
    """All that changes how the map looks to the one who moves on it."""

    body: bytes = _POINT
    cost_changes: bytes = b""
    moves: bytes = _SQUARES  # an astar_moves, without what it points to
    slope_costs: bytes = b""
    heights: Heights | None = None
    keep_out: tuple[ReadArea, ...] = ()
    links: bytes | Layer = b""  # those of one call, which go over the grid's own


class World(NamedTuple):
    """It follows edits of the map by itself, but not those of its files."""

    handle: _core.Handle
    versions: Versions | None


def create(cells: _core.Handle, units: int, rules: Rules) -> tuple[_core.Handle, Log, float]:
    """Gives a world without areas or links, the notes on its map, and its length of 1."""
    heights = rules.heights.values if rules.heights else None
    return _core.world(cells, units, *rules[:4], heights)


def make_world(cells: _core.Handle, place: Place, rules: Rules) -> World:
    began = time.time_ns()
    world = create(cells, place.world_units, rules)[0]
    files: list[bytes] = []
    for part in (*rules.keep_out, *([] if isinstance(rules.links, bytes) else [rules.links])):
        if isinstance(part, Layer):
            log = _core.read_into(world, *part)
            warn_of(log, part.source.path)
            files += [part.source.path, *log[1].split(b"\0")]
        else:
            warn_of(_core.keep_out(world, part))
    if isinstance(rules.links, bytes) and (unusable := _core.add_links(world, rules.links)):
        warn(f"{unusable} of the links are unusable, as an end is a wall")
    return World(world, versions_of(files, began))


def _runs_of(mask: Any, place: Place) -> bytes:
    if np.shape(mask) != place.shape:
        raise ValueError(f"a mask needs the grid's shape, {place.shape}, not {np.shape(mask)}")
    rows, edges = np.nonzero(np.diff(np.ma.filled(mask, False), prepend=False, append=False))
    firsts, widths = edges[::2], edges[1::2] - edges[::2]
    return np.stack([firsts, rows[::2], widths, np.ones_like(widths)], 1).astype(np.int32).tobytes()


def read_areas(areas: Any, place: Place, crs: Any) -> tuple[ReadArea, ...]:
    """Takes one area to keep out of, or a list of them."""
    if getattr(areas, "dtype", None) == np.bool_:
        return (_runs_of(areas, place),)
    if has_shapes(areas) or (isinstance(areas, str) and areas.startswith("@")):
        return (Layer(source_of(areas, place, crs), "features"),)
    if isinstance(areas, (str, os.PathLike)):
        return (Layer(Source(os.fsencode(areas), None), "mask"),)
    if not any(isinstance(each, (int, float, np.number)) for each in areas):
        return tuple(area for each in areas for area in read_areas(each, place, crs))
    if len(areas) != 4:
        raise ValueError("a rectangle to keep out of is (x1, y1, x2, y2)")
    return (tuple(number("keep_out", each, -1e300) for each in areas),)
