"""Ends and areas in files, and in objects with `__geo_interface__`."""

from __future__ import annotations

import json
import os
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import Cell
from .place import Place, crs_text
from .reading import warn_of

_POINT, _SHAPE, _RASTER, _LISTED = range(4)
_NO_UNITS, _CELLS = range(2)


class Part(NamedTuple):
    """A feature, or a part of one, as the library's astar_feature."""

    kind: int
    number: int
    id: str | None
    run: tuple[int, int, int]  # the first column, the row, and the width
    position: tuple[float, float]
    units: int


class Ends(NamedTuple):
    """The cells of a file's features. Each cell has its feature's number."""

    cells: Any
    numbers: NDArray[np.int32] | None = None  # None for ends that are not from a file
    ids: dict[int, str | None] | None = None  # by a feature's number
    are_points: bool = True

    def feature_at(self, index: int) -> tuple[int, str | None]:
        """The number and the name of the feature that has this cell."""
        number = index if self.numbers is None else int(self.numbers[index])
        return number, self.ids.get(number) if self.ids else None


def has_shapes(given: object) -> bool:
    """It asks the class, because a GeoDataFrame would build all its features to answer."""
    if isinstance(given, (list, tuple)):
        return bool(given) and all(map(has_shapes, given))
    return hasattr(type(given), "__geo_interface__") or "__geo_interface__" in getattr(
        given, "__dict__", ()
    )


def _as_geojson(shapes: Any, crs: str | None) -> str:
    """Shapes that name no system of their own are in `crs`, or else in the map's coordinates."""
    features = []
    for shape in shapes if isinstance(shapes, (list, tuple)) else [shapes]:
        found = shape.__geo_interface__
        crs = crs_text(shape.crs) if getattr(shape, "crs", None) else crs
        if found["type"] == "FeatureCollection":
            features += found["features"]
        else:
            is_feature = found["type"] == "Feature"
            features.append(found if is_feature else {"type": "Feature", "geometry": found})
    system = {"type": "name", "properties": {"name": crs or 'LOCAL_CS["Undefined system"]'}}
    return json.dumps(
        {"type": "FeatureCollection", "crs": system, "features": features}, default=str
    )


def is_file(ends: object) -> bool:
    return (
        has_shapes(ends)
        or isinstance(ends, PurePath)
        or (isinstance(ends, str) and ends.startswith("@"))
    )


def locate(cells: _core.Handle, frame: bytes | None, x: float, y: float) -> Cell:
    whole, exact = _core.locate(cells, frame, x, y)
    cell = Cell(whole)
    cell.exact = exact
    return cell


def _read_parts(
    cells: _core.Handle, place: Place, name: Any, id: str | None, crs: Any
) -> list[Part]:
    """`crs` is the system of a list's points, except those that state their units."""
    system = None if crs is None else crs_text(crs)
    if has_shapes(name):
        path = b"the shapes"
        found, notes = _core.features(cells, path, id, None, _as_geojson(name, system or place.crs))
    else:
        path = os.fsencode(name.removeprefix("@") if isinstance(name, str) else name)
        found, notes = _core.features(cells, path, id, system)
    warn_of(notes, f"{os.fsdecode(path)}: ")
    parts = [Part(*each) for each in found]
    listed = [i for i, part in enumerate(parts) if (part.kind, part.units) == (_LISTED, _NO_UNITS)]
    if crs is not None and listed:
        positions = np.array([parts[i].position for i in listed])
        _core.project(cells, crs_text(crs), positions)
        for i, position in zip(listed, positions.tolist()):
            parts[i] = parts[i]._replace(kind=_POINT, position=position)
    return parts


def _cell_of(cells: _core.Handle, place: Place, point: Part) -> Cell:
    frame = place.frame if (point.kind, point.units) == (_LISTED, _NO_UNITS) else place.transform
    try:
        return locate(cells, None if point.units == _CELLS else frame, *point.position)
    except IndexError:
        raise IndexError(f"{tuple(point.position)} is off the map") from None


def read_ends(cells: _core.Handle, place: Place, name: Any, id: str | None, crs: Any) -> Ends:
    """Takes "@FILE" or a path. Other ends are passed on as they are."""
    if not is_file(name):
        return Ends(name)
    parts = _read_parts(cells, place, name, id, crs)
    if not parts:
        raise ValueError(f"nothing in {name!s:.60} is on the map")
    found: list[tuple[int, int]] = []
    numbers: list[int] = []
    for part in parts:
        column, row, width = part.run
        if part.kind in (_POINT, _LISTED):
            found.append(_cell_of(cells, place, part))
            numbers.append(part.number)
        else:
            found += [(row, column + i) for i in range(width)]
            numbers += [part.number + i * (part.kind == _RASTER) for i in range(width)]
    ids = {part.number: part.id for part in parts if part.id is not None}
    are_points = all(part.kind in (_POINT, _LISTED) for part in parts)
    return Ends(found, np.array(numbers, np.int32), dict(ids), are_points)


def read_runs(cells: _core.Handle, place: Place, name: Any, crs: Any) -> bytes:
    """The cells to keep out of, as the library's runs."""
    if getattr(name, "dtype", None) == np.bool_:
        if np.shape(name) != place.shape:
            raise ValueError(f"a mask needs the grid's shape, {place.shape}, not {np.shape(name)}")
        rows, edges = np.nonzero(np.diff(np.ma.filled(name, False), prepend=False, append=False))
        firsts, afters = edges[::2], edges[1::2]
        return np.stack([firsts, rows[::2], afters - firsts], 1).astype(np.int32).tobytes()
    runs = []
    for part in _read_parts(cells, place, name, None, crs):
        if part.run[2] > 0:
            runs.append(part.run)
            continue
        try:
            row, column = _cell_of(cells, place, part)
        except IndexError:
            continue
        runs.append((column, row, 1))
    return np.array(runs, np.int32).tobytes()
