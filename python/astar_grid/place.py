"""Where a map lies in the world, and how to copy and save a map with its place."""

from __future__ import annotations

import os
import tempfile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core


class Place(NamedTuple):
    """What a map has besides its costs. Pickles hold these fields in order: only append."""

    shape: tuple[int, int]
    units: int = 0  # this and the next two are as the file gave them
    transform: bytes | None = None
    epsg: int = 0
    frame: bytes | None = None  # the transform, unless the user counts in cells
    unit: float = 1.0  # the library's length of 1, in the user's units
    density: float | None = None  # of the walls that a random map was made with
    crs: str | None = None  # the coordinate system, as WKT
    full_turn: float = 0.0  # of longitude, if the map is in degrees
    unit_metres: float = 1.0  # the map's own unit of length
    measure: int = 3  # the library's `units`: 0 on the ground, and 3 on the map's plane

    @property
    def world_units(self) -> int:
        return 1 if self.frame is None else self.measure

    def positions(self, points: NDArray[Any]) -> NDArray[np.float64]:
        """Turns (x, y) in cells into the map's coordinates."""
        if self.frame is None:
            return points.astype(np.float64)
        axes = np.frombuffer(self.frame).reshape(3, 2)
        positions: NDArray[np.float64] = axes[0] + (points + 0.5) @ axes[1:]
        return positions

    def make_map(self, costs: NDArray[Any]) -> _core.Handle:
        made = _core.from_array(costs)
        _core.place(
            made, self.units, self.transform, self.epsg, self.crs, self.full_turn, self.unit_metres
        )
        return made


def crs_text(crs: Any) -> str:
    """Takes the CRS object of rasterio or pyproj, an EPSG code, or text."""
    if hasattr(crs, "to_wkt"):
        return str(crs.to_wkt())
    if not isinstance(crs, (str, int, np.integer)):
        raise TypeError(f'crs is a name such as "EPSG:4326", a code, or a CRS object, not {crs!r}')
    return crs if isinstance(crs, str) else f"EPSG:{crs}"


def transform_bytes(affine: Any) -> bytes:
    """Takes an Affine, as rasterio has, or its six numbers a to f."""
    given = [getattr(affine, name) for name in "abcdef"] if hasattr(affine, "f") else affine
    terms = np.array(given, np.float64).ravel()
    if len(terms) not in (6, 9) or not np.isfinite(terms).all():
        raise ValueError("transform is an Affine, or its six numbers a to f")
    a, b, c, d, e, f = terms[:6]
    if not 1e-60 < abs(a * e - b * d) < 1e60:
        raise ValueError("transform gives a cell no size; for GDAL's order, use Affine.from_gdal")
    return np.array([c, f, a, d, b, e]).tobytes()


def costs_of(cells: _core.Handle, rows: range, columns: range) -> NDArray[Any]:
    copy, dtype = _core.costs(cells, rows.start, columns.start, len(rows), len(columns))
    return np.frombuffer(copy, dtype).reshape(len(rows), len(columns))


def all_costs(cells: _core.Handle, place: Place) -> NDArray[Any]:
    return costs_of(cells, range(place.shape[0]), range(place.shape[1]))


def save(cells: _core.Handle, path: str | os.PathLike[str], values: NDArray[Any] | None) -> None:
    """A failed write leaves the old file whole."""
    folder, name = os.path.split(os.path.realpath(path))
    os.stat(folder)
    with tempfile.TemporaryDirectory(dir=folder) as drafts:
        draft = os.path.join(drafts, os.path.basename(path))
        _core.write(cells, os.fsencode(draft), values)
        _core.save_sidecars(cells, os.fsencode(path))
        os.replace(draft, os.path.join(folder, name))
