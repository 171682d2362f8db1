"""Areas to keep out of: rectangles, and masks in files."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _core
from .cache import remember
from .checks import number

Area = Sequence[float] | str | os.PathLike[str]

_SECOND = 10**9


class _Version(NamedTuple):
    """What the file system says about a file. A write changes it."""

    changed_ns: int
    size: int
    inode: tuple[int, int]


class _Mask(NamedTuple):
    cells: _core.Handle
    versions: dict[bytes, _Version]  # of its file and, for a ROS map, of its image


_masks: dict[bytes, _Mask] = {}


def _version_of(path: bytes) -> _Version:
    status = os.stat(path)
    changed_ns = max(status.st_ctime_ns, status.st_mtime_ns)
    return _Version(changed_ns, status.st_size, (status.st_dev, status.st_ino))


def _read_mask(path: bytes) -> _core.Handle:
    """The mask that the file holds now. It is read again only if it may have changed."""
    known = _masks.get(path)
    if known and all(
        os.path.exists(name) and _version_of(name) == version
        for name, version in known.versions.items()
    ):
        return known.cells
    began = time.time_ns()
    cells = _core.read(path, 0, None, False, -1)[0]
    versions = {name: _version_of(name) for name in (path, _core.image_path(cells)) if name}
    # A file's times are coarse, at worst to two seconds. One that was written just now could be
    # written again and keep its time, so it is not remembered yet.
    if all(
        began - each.changed_ns > (_SECOND // 20 if each.changed_ns % _SECOND else 2 * _SECOND)
        for each in versions.values()
    ):
        remember(_masks, path, _Mask(cells, versions))
    return cells


def read_areas(areas: Any) -> tuple[tuple[float, ...] | _core.Handle, ...]:
    """Takes one area, or a list of them."""
    if isinstance(areas, (str, os.PathLike)):
        return (_read_mask(os.fsencode(areas)),)
    if not any(isinstance(each, (int, float, np.number)) for each in areas):
        return tuple(area for each in areas for area in read_areas(each))
    if len(areas) != 4:
        raise ValueError("a rectangle to keep out of is (x1, y1, x2, y2)")
    return (tuple(number("keep_out", each, -1e300) for each in areas),)
