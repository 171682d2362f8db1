"""Areas to keep out of: rectangles, masks in files, and the features of an @FILE."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any, NamedTuple, Union

import numpy as np

from . import _core
from .cache import remember
from .checks import number
from .features import has_shapes
from .versions import Versions, are_current, versions_of

Area = Any  # a rectangle, a boolean mask, a file's name, or anything with __geo_interface__

ReadArea = Union[tuple[float, ...], "_core.Handle", bytes]  # a rectangle, a mask, or runs of cells


class _Mask(NamedTuple):
    cells: _core.Handle
    versions: Versions | None  # of its file, and of others such as a ROS map's image


_masks: dict[bytes, _Mask] = {}


def _read_mask(path: bytes) -> _core.Handle:
    """The mask that the file holds now. It is read again only if it may have changed."""
    known = _masks.get(path)
    if known and are_current(known.versions):
        return known.cells
    began = time.time_ns()
    cells, _, others, _ = _core.read(
        path, 0, None, False, -1, 0, 0, (np.nan,) * 4, os.fsdecode(path)
    )
    remember(_masks, path, _Mask(cells, versions_of((path, *others.split(b"\0")), began)))
    return cells


def read_areas(areas: Any, read_runs: Callable[[Any], bytes]) -> tuple[ReadArea, ...]:
    """Takes one area, or a list of them. `read_runs` finds the cells of an @FILE, a shape or a mask."""
    is_mask = getattr(areas, "dtype", None) == np.bool_
    if is_mask or has_shapes(areas) or (isinstance(areas, str) and areas.startswith("@")):
        return (read_runs(areas),)
    if isinstance(areas, (str, os.PathLike)):
        return (_read_mask(os.fsencode(areas)),)
    if not any(isinstance(each, (int, float, np.number)) for each in areas):
        return tuple(area for each in areas for area in read_areas(each, read_runs))
    if len(areas) != 4:
        raise ValueError("a rectangle to keep out of is (x1, y1, x2, y2)")
    return (tuple(number("keep_out", each, -1e300) for each in areas),)
