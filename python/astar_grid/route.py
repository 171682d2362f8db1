"""The result of a search."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, picture
from .notes import warn_of
from .place import Place


class Facts(NamedTuple):
    """A result as the library gives it, with x before y.

    Pickles hold these fields in order, so a new one is appended, with a default.
    """

    outcome: int
    cost: float
    length: float
    optimal: int
    expanded: int
    generated: int
    time_us: float
    start_index: int
    goal_index: int
    leg: int
    turns: int
    clearance: float
    exact_start: int
    exact_goal: int
    way_out_steps: int
    path: bytes
    poses: bytes
    events: bytes
    algorithm: str | None = None
    ties: str | None = None
    peak_open: int = 0
    ascent: float = math.nan
    descent: float = math.nan
    parts: bytes = b""  # positions, with NaNs where a link or an edge cuts the line
    positions: bytes = b""  # empty where they would only repeat the path
    arrivals: bytes = b""
    reversals: int = 0
    gears: bytes = b""
    via_order: bytes = b""
    wall: tuple[int, int] = (-1, -1)  # row first


# What the routes of one call share: the place, and the world to draw them on.
Context = tuple[Place, "_core.Handle | None"]


def _migrate(facts: Facts, place: Place, f_unit: float, exact: NDArray[Any] | None) -> Facts:
    """Pickles from before version 0.4 count in cells, and have no positions."""
    points = np.frombuffer(facts.path, np.int32).reshape(-1, 2).astype(np.float64)
    if exact is not None and facts.exact_goal:
        points[-1] = exact[1]
    if exact is not None and facts.exact_start:
        points[0] = exact[0]
    events = np.frombuffer(facts.events).reshape(-1, 9) * (*[1] * 6, place.unit, place.unit, f_unit)
    return facts._replace(
        cost=facts.cost * place.unit,
        length=facts.length * place.unit,
        clearance=facts.clearance * place.unit,
        events=events.tobytes(),
        positions=place.positions(points).tobytes(),
    )


class Route:
    """A path and its statistics. It is true if it has a path.

    `status` is found, nearest, no-path, start-blocked, goal-blocked or limit. Without a path,
    `path` is empty, and `cost` and `length` are infinite. `steps` is one less than its points.

    `start_index` and `goal_index` say which ends of a list were joined. `leg` counts the via points
    that were passed. With `tolerance`, the first `way_out_steps` steps lead out of a wall, so check
    a path from there. `clearance` is NaN unless the search had a radius, a margin or
    clearance=True. `width` and `height` are the map's, and `density` is a random map's, or None.

    For ends from a file, the two indexes count its features, and `from_id` and `to_id` are the
    names that the option `id` gave them.

    `algorithm` is the one that ran, and `ties` is its tie rule, if it has one. `peak_open` is the
    most cells that were open at once. It is None unless the textbook search ran.

    `ascent` and `descent` sum the path's rises and falls. They are None without an elevation.

    `reversals` counts a vehicle's changes of gear.
    """

    status: str
    cost: float
    length: float
    clearance: float
    optimal: bool
    steps: int
    turns: int
    expanded: int
    generated: int
    time_us: float
    start_index: int
    goal_index: int
    leg: int
    way_out_steps: int
    algorithm: str
    ties: str | None
    peak_open: int | None
    width: int
    height: int
    density: float | None
    ascent: float | None
    descent: float | None
    reversals: int
    from_id: str | None = None
    to_id: str | None = None

    def __init__(self, facts: tuple[Any, ...], context: Any, *pickled: Any) -> None:
        self._place, self._world = context[0], context[-1]
        self._values = _migrate(Facts(*facts), *context[:2], *pickled) if pickled else facts

    def __getattr__(self, name: str) -> Any:
        if name not in Route.__annotations__:
            raise AttributeError(f"a Route has no {name!r}")
        if name == "status":
            return _core.name("status", self._values[0])
        if name in ("width", "height"):
            return self._place.shape[name == "width"]
        if name == "steps":
            return max(len(self.path) - 1, 0)
        if name == "density":
            return self._place.density
        index = Facts._fields.index(name)
        value = self._values[index] if index < len(self._values) else Facts._field_defaults[name]
        if name == "peak_open":
            return value or None
        if name in ("ascent", "descent"):
            return None if math.isnan(value) else value
        return bool(value) if name == "optimal" else value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Route.__annotations__]

    @property
    def _facts(self) -> Facts:
        return Facts(*self._values)

    @cached_property
    def path(self) -> NDArray[np.intp]:
        """The cells, or a smoothed path's waypoints, as (row, column): shape (n, 2)."""
        return (
            np.frombuffer(self._facts.path, np.int32).reshape(-1, 2)[:, ::-1].astype(np.intp, "C")
        )

    @cached_property
    def positions(self) -> NDArray[np.float64]:
        """The path as (x, y) in the map's coordinates, with any exact ends."""
        given = np.frombuffer(self._facts.positions).reshape(-1, 2)
        return (given if len(given) else self.path[:, ::-1]).astype(np.float64, "C")

    @cached_property
    def poses(self) -> NDArray[np.float64]:
        """(x, y, yaw) for each position, or at most `spacing` apart. Yaw points to the next.

        A vehicle's yaw is where it faces. With `reverse`, a fourth column has its gear, 1 or -1.
        """
        if self._facts.gears:
            poses = np.frombuffer(self._facts.poses).reshape(-1, 3)
            return np.column_stack([poses, np.frombuffer(self._facts.gears, np.int8)])
        if self._facts.poses or not self:
            return np.frombuffer(self._facts.poses).reshape(-1, 3).copy()
        across, up = np.diff(self.positions, axis=0).T
        yaws = np.arctan2(up, across)
        return np.column_stack([self.positions, np.append(yaws, yaws[-1] if len(yaws) else 0)])

    @property
    def via_order(self) -> list[int] | None:
        """With any_order=True, the numbers of the via points, as they are visited."""
        return np.frombuffer(self._facts.via_order, np.uintp).tolist() or None

    @property
    def wall(self) -> tuple[int, int] | None:
        """A cell that a vehicle meets at a blocked end. It is None at the map's edge."""
        is_known = self.status.endswith("blocked") and self._facts.wall[0] >= 0
        return self._facts.wall if is_known else None

    @cached_property
    def trace(self) -> NDArray[Any]:
        """With trace=True, a record for each time that a cell was opened or expanded."""
        rows = np.frombuffer(self._facts.events).reshape(-1, 9)
        kinds = [("expanded", "?"), ("backward", "?"), ("cell", "2i8"), ("parent", "2i8")]
        events = np.empty(len(rows), [*kinds, ("g", "f8"), ("h", "f8"), ("f", "f8")])
        events["expanded"], events["backward"] = rows[:, :2].T
        events["cell"], events["parent"] = rows[:, 2:4], rows[:, 4:6]
        events["g"], events["h"], events["f"] = rows[:, 6:].T
        return events

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The route as a GeoJSON feature, which GeoPandas and Shapely take."""
        values = {name: getattr(self, name) for name in Route.__annotations__}
        properties = {
            name: None if isinstance(value, float) and not math.isfinite(value) else value
            for name, value in values.items()
        }
        return {"type": "Feature", "geometry": self._geometry(), "properties": properties}

    def _geometry(self) -> dict[str, Any] | None:
        if not self:
            return None
        # A LineString needs two points, so a path of one cell repeats it.
        points = self.positions.repeat(2 if len(self.path) == 1 else 1, axis=0)
        if self._facts.parts:
            points = np.frombuffer(self._facts.parts).reshape(-1, 2)
        if self._place.frame and self._place.full_turn:
            cut = _core.cut_at_date_line(points.tobytes(), self._place.full_turn)
            points = np.frombuffer(cut).reshape(-1, 2)
        first, *others = np.split(points, np.flatnonzero(np.isnan(points[:, 0])))
        if not others:
            return {"type": "LineString", "coordinates": first.tolist()}
        parts = [first.tolist(), *(part[1:].tolist() for part in others)]
        return {"type": "MultiLineString", "coordinates": parts}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the path and its statistics to a .gpkg, .shp, .geojson, .kml or .gpx."""
        save_routes([self], path)

    def _named(self, start: tuple[int, str | None], goal: tuple[int, str | None]) -> Route:
        self.start_index, self.from_id = start
        self.goal_index, self.to_id = goal
        return self

    def __bool__(self) -> bool:
        return bool(self._facts.path)

    def __reduce__(self) -> tuple[Any, ...]:
        names = {name: value for name, value in vars(self).items() if name in Route.__annotations__}
        return Route, (tuple(self._values), (self._place, None)), names or None

    def __repr__(self) -> str:
        return f"<Route {self.status}: cost {self.cost:.7g}, {len(self.path)} points>"

    def _repr_png_(self) -> bytes:
        world = self._world or picture.world_of(np.ones(self._place.shape, np.uint8))
        positions = self._facts.positions if self._world or not self._place.frame else b""
        return picture.as_png(world, self._facts.path, self._facts.arrivals, positions)


def save_routes(routes: Iterable[Route], path: str | os.PathLike[str]) -> None:
    """Writes many routes to one .gpkg, .shp, .geojson, .kml or .gpx."""
    routes = list(routes)
    places = {
        (route._place.epsg, route._place.crs) if route._place.frame else (0, None): route._place
        for route in routes
    }
    if len(places) > 1:
        raise ValueError("the routes are in different coordinate systems")
    epsg, crs = next(iter(places), (0, None))
    collection = {
        "type": "FeatureCollection",
        "features": [each.__geo_interface__ for each in routes],
    }
    place = places[epsg, crs] if epsg or crs else Place((1, 1))
    cells = place.make_map(np.ones((1, 1)))
    warn_of(_core.save_paths(cells, os.fsencode(path), json.dumps(collection)))
