"""Heights and tables of slopes, from arrays and from files."""

from __future__ import annotations

import math
import os
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import as_map
from .cache import remember
from .checks import number
from .notes import warn_of
from .versions import Versions, are_current, versions_of
from .world import Heights


def _is_frozen(given: object) -> bool:
    """Only an array over `bytes` can never be made writeable again."""
    while type(given) is np.ndarray:
        given = given.base
    return type(given) is bytes


class KnownHeights:
    """The heights that one grid has been given. Equal heights give the same object again, so what
    was built for them is found again too."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self._shape = shape
        self._files: dict[object, tuple[Heights, Versions | None]] = {}
        self._arrays: dict[Heights, object] = {}  # each with its source, if that cannot change

    def read(self, cells: _core.Handle, given: Any, z_factor: float | None = None) -> Heights:
        factor = 0 if z_factor is None else number("z_factor", z_factor, 1e-30, 1e30)
        if isinstance(given, (str, os.PathLike)):
            return self._read_file(cells, os.fsencode(given), factor)
        if factor:
            given = as_map(given, masked=math.nan) * np.float64(factor)
        is_frozen = _is_frozen(given)
        for heights, source in list(self._arrays.items()):
            if is_frozen and source is given:
                return heights
        values = as_map(given, masked=math.nan)
        if values.shape != self._shape:
            raise ValueError(f"elevation has shape {values.shape}, but the grid has {self._shape}")
        heights = self._find(np.ascontiguousarray(values, np.float64))
        remember(self._arrays, heights, given if is_frozen else None)
        return heights

    def _find(self, values: NDArray[np.float64]) -> Heights:
        for known in list(self._arrays)[::-1]:
            if np.array_equal(known.values.view(np.int64), values.view(np.int64)):
                return known
        if not np.isfinite(values).any():
            raise ValueError("elevation holds no finite height")
        return Heights(values.copy())

    def _read_file(self, cells: _core.Handle, path: bytes, factor: float) -> Heights:
        if (known := self._files.get((path, factor))) and are_current(known[1]):
            return known[0]
        began = time.time_ns()
        os.stat(path)
        values = np.empty(self._shape)
        log = _core.read_elevation(cells, path, factor, values)
        warn_of(log, path)
        heights = self.read(cells, values)
        versions = versions_of((path, *log[1].split(b"\0")), began)
        remember(self._files, (path, factor), (heights, versions))
        return heights


def read_slope_costs(given: Any) -> bytes:
    """Takes "tobler", a file's name, or rows of an angle and its factor. Tobler's is empty."""
    if isinstance(given, str) and given.lower() == "tobler":
        return b""
    if isinstance(given, (str, os.PathLike)):
        table, log = _core.read_slope_costs(os.fsencode(given))
        warn_of(log, os.fsencode(given))
        return table
    rows = np.array(given, np.float64)
    if rows.ndim != 2 or rows.shape[1] != 2 or len(rows) < 2:
        raise ValueError('slope_cost is "tobler", a file, or 2 or more rows of (degrees, factor)')
    return rows.tobytes()
