"""Ends and areas in files, and in objects with `__geo_interface__`."""

from __future__ import annotations

import json
import os
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import Cells
from .notes import warn_of
from .place import Place, crs_text


class Source(NamedTuple):
    """Something for the library to read."""

    path: bytes
    crs: str | None  # of the points in a text file
    geojson: str | None = None  # takes the place of the file


class Ends(NamedTuple):
    """The cells of a file's features. Each cell has its feature's number."""

    cells: Any
    numbers: NDArray[np.int32] | None = None  # None for ends that are not from a file
    ids: dict[int, str] | None = None  # by a feature's number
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


def source_of(given: Any, place: Place, crs: Any) -> Source:
    """Takes shapes, "@FILE" or a path."""
    system = None if crs is None else crs_text(crs)
    if has_shapes(given):
        return Source(b"the shapes", None, _as_geojson(given, system or place.crs))
    return Source(os.fsencode(given.removeprefix("@") if isinstance(given, str) else given), system)


def as_cells(found: _core.Found, place: Place) -> Cells:
    """Raises IndexError if one is off the map."""
    cells = (
        np.frombuffer(found[0] or b"", np.int32).reshape(-1, 2)[:, ::-1].astype(np.intp).view(Cells)
    )
    exact = np.frombuffer(found[1] or b"").reshape(-1, 2)
    for x, y in place.positions(exact[np.asarray(cells)[:, 0] < 0]).round(9).tolist():
        corners = place.positions(np.array([(0, 0), place.shape[::-1]]) - 0.5).round(6)
        raise IndexError(f"({x}, {y}) is off the map between {corners.tolist()}")
    cells.exact = exact[:, ::-1]
    return cells


def read_ends(world: _core.Handle, place: Place, given: Any, id: str | None, crs: Any) -> Ends:
    """Ends that are not in a file are passed on as they are."""
    if not is_file(given):
        return Ends(given)
    source = source_of(given, place, crs)
    found, log = _core.read_ends(world, source, id)
    warn_of(log, source.path)
    return Ends(as_cells(found, place), np.frombuffer(found[2], np.int32), found[3], not found[4])
