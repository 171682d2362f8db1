"""The map, and what can be asked of it."""

from __future__ import annotations

import math
import operator
import os
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, batch, features, filling, picture, reading
from .arrays import Cell, Cells, as_map, as_numbers, as_points, as_positions, raster_of
from .cache import remember
from .checks import names_of, number
from .costmap import Costmap
from .elevation import KnownHeights
from .field import Field
from .fleet import Fleet, FleetOptions
from .links import Changes, KnownLinks, Links
from .options import (
    FieldOptions,
    Options,
    Readers,
    Request,
    after_reading_ends,
    has_exact_ends,
    is_repeatable,
    is_vehicle,
    make_request,
    refuse_unknown,
    take_yaw_arrays,
)
from .place import Place, all_costs, costs_of, crs_text, save, transform_bytes
from .route import Route
from .snapshot import Prepared, Snapshot
from .window import Window, locate_index
from .world import Heights

if TYPE_CHECKING:
    from typing_extensions import Unpack

_NO_PATH = names_of("status")["no-path"]
_METRES = 2
_MAP_UNITS = 3
_POINT_BYTES = 8


# A cell, a list of cells, a boolean mask, what np.where gives, a file ("@FILE" or a path), or shapes.
Ends: TypeAlias = Any


def _positions_of(*lists: Ends | None) -> NDArray[np.float64]:
    return np.vstack([as_positions(each) for each in lists if each is not None])


class Grid:
    """A map of costs. Cells are (row, column); threads may share a grid, and edit it.

    `costs` is any 2-D array, and is copied. Zero or less, NaN, infinity, False and masked cells are
    walls. With cells="costmap-raw", "occupancy" or "costmap", which guesses, the numbers are a Nav2
    costmap's, and indexing keeps to that scale. `terrain` gives costs to classes, as {11: 0, "*": 1}.

    `resolution`, in metres a cell, and `origin`, the (x, y, yaw) of the bottom left corner, give it
    a place as a ROS map has. Or `transform` and `crs`, as rasterio has them, give it a place as a
    raster has. An xarray raster brings its own.
    """

    _snapshot: Snapshot
    _place: Place
    _cut_corners: int
    _lock: threading.RLock
    _requests: dict[object, Request]
    _heights: KnownHeights
    _links: KnownLinks
    _costmap: Costmap | None

    def __init__(
        self,
        costs: ArrayLike,
        *,
        cells: str = "costs",
        unknown: str = "wall",
        resolution: float | None = None,
        origin: tuple[float, float, float] | None = None,
        transform: Any = None,
        crs: Any = None,
        units: str | None = None,
        min_cost: float | None = None,
        terrain: str | Mapping[Any, float] | None = None,
    ) -> None:
        if transform is None and resolution is None and (rio := raster_of(costs)) is not None:
            transform, crs = rio.transform(), crs or rio.crs
        if transform is not None and resolution is not None:
            raise ValueError("a grid has a transform, or a resolution and an origin, not both")
        if crs and transform is None:
            raise ValueError("crs needs a transform")
        if origin is not None and (resolution is None or len(origin) != 3):
            raise ValueError("origin is (x, y, yaw), and needs a resolution")
        if unknown != "wall" and cells not in ("costmap", "costmap-raw", "occupancy"):
            raise ValueError('only cells="costmap" has unknown space')
        if cells != "costs" and np.any(getattr(costs, "mask", False)):
            raise ValueError(f"with cells={cells!r}, give masked cells a number first")
        is_plain = cells == "costs" and not min_cost and terrain is None
        array = as_map(costs, masked=0 if is_plain else math.nan)
        if is_plain:
            made, costmap = _core.from_array(array), None
        else:
            made, costmap = reading.read(array, cells, unknown, terrain, min_cost=min_cost)
        if resolution is not None:
            x, y, yaw = (
                number("origin", each, -1e300) for each in ((0, 0, 0) if origin is None else origin)
            )
            frame = _core.frame_transform(
                number("resolution", resolution, 1e-12, 1e12), x, y, yaw, len(array)
            )
            _core.place(made, _METRES, frame, 0, None)
        if transform is not None:
            _core.place(
                made,
                _MAP_UNITS,
                transform_bytes(transform),
                0,
                crs_text(crs) if crs else None,
                math.nan,
            )
        self._adopt(made, *reading.place_of(made, units), costmap=costmap)

    @classmethod
    def from_walls(cls, mask: ArrayLike) -> Grid:
        """Cells that are true, or masked, are walls; the others cost 1."""
        return cls(as_map(mask, masked=1) == 0)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        cells: str | None = None,
        unknown: str = "wall",
        terrain: str | Mapping[Any, float] | None = None,
        threshold: int | None = None,
        units: str | None = None,
        band: int | None = None,
        window: Sequence[float] | None = None,
        min_cost: float | None = None,
    ) -> Grid:
        """Reads any map that the astar command reads, with its options for reading."""
        os.stat(path)  # for Python's own kinds of OSError
        made, costmap = reading.read(
            os.fsencode(path), cells, unknown, terrain, threshold, min_cost, band, window
        )
        return cls.__new__(cls)._adopt(made, *reading.place_of(made, units), costmap=costmap)

    @classmethod
    def like(
        cls,
        path: str | os.PathLike[str],
        *,
        units: str | None = None,
        band: int | None = None,
        window: Sequence[float] | None = None,
    ) -> Grid:
        """A grid on the cells of a raster, such as an elevation. Each costs 1; no-data is a wall."""
        os.stat(path)
        made, _ = reading.read(
            os.fsencode(path), None, "wall", band=band, window=window, as_values=True
        )
        return cls.__new__(cls)._adopt(made, *reading.place_of(made, units))

    @classmethod
    def generate(
        cls, name: str, size: int | tuple[int, int] = 20, seed: int = 1, density: float = 0.3
    ) -> Grid:
        """Makes empty, random, maze, checkerboard or rooms. `size` may be (rows, columns)."""
        made, cut_corners = reading.generate(name, size, seed, density)
        place, world = reading.place_of(made)
        place = place._replace(density=density if name == "random" else None)
        return cls.__new__(cls)._adopt(made, place, world, cut_corners)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .csv, .npy, .asc, .tif, .txt (ASCII) or .map (Moving AI)."""
        if self.links:
            warnings.warn(
                "a saved map holds only cells; pickle the grid to keep its links", stacklevel=2
            )
        save(self._snapshot.cells, path, None)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._place.shape

    @property
    def resolution(self) -> float:
        """The length of a cell, in the map's coordinates. An oblong cell has that of a square as large."""
        if self._place.frame is None or self.transform is None:
            return 1.0
        a, b, _, d, e, _ = self.transform
        return math.sqrt(abs(a * e - b * d))

    @property
    def transform(self) -> tuple[float, ...] | None:
        """Its place, as the six numbers of an Affine; None if it has none."""
        if self._place.transform is None:
            return None
        c, f, a, d, b, e = np.frombuffer(self._place.transform).tolist()
        return a, b, c, d, e, f

    @property
    def crs(self) -> str | None:
        """Its coordinate system, as WKT; None if it names none."""
        return self._place.crs or (f"EPSG:{self._place.epsg}" if self._place.epsg else None)

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only copy, with 0 for walls. To edit, assign to the grid itself."""
        costs = self._stored_costs().astype(np.float64)
        costs.flags.writeable = False
        return costs

    @property
    def links(self) -> Links:
        """Its stairs, portals and one-way doors, as a dictionary: `grid.links[start, end] = cost`."""
        return Links(self._place, lambda: self._snapshot.links, self._change_links)

    @overload
    def cell(self, x: float, y: float, *, crs: Any = None) -> tuple[int, int]: ...

    @overload
    def cell(self, x: ArrayLike, y: ArrayLike, *, crs: Any = None) -> Any: ...

    def cell(self, x: Any, y: Any, *, crs: Any = None) -> Any:
        """The cell that holds a position. With exact_ends=True, a route uses the position.

        Arrays of x and y give an array with a (row, column) for each. `crs` is the positions'
        coordinate system, if that is not the map's. x is the longitude.
        """
        positions = np.stack(np.broadcast_arrays(x, y), -1).astype(np.float64, order="C")
        system = None if crs is None else crs_text(crs)
        found = features.as_cells(
            _core.locate(self._snapshot.usual, positions.tobytes(), system), self._place
        )
        if positions.ndim == 1:
            cell = Cell(found[0].tolist())
            cell.exact = tuple(found.exact[0].tolist())
            return cell
        cells = np.asarray(found).reshape(positions.shape).view(Cells)
        cells.exact = found.exact.reshape(positions.shape)
        return cells

    def find(
        self,
        start: Ends,
        goal: Ends,
        *,
        via: Ends | None = None,
        **options: Unpack[Options],
    ) -> Route:
        """The cheapest route from any start to any goal, through each of `via` in turn.

        Each end is a cell, a list of cells, a boolean mask, or a file of features, as "@FILE".
        help(astar_grid.Options) lists the options.
        """
        # The first test spares a call between two cells the cost of the second.
        is_plain = isinstance(start, tuple) and isinstance(goal, tuple) and via is None
        if not is_plain and any(map(features.is_file, (start, goal, via))):
            sides = self._read_ends(options, start, goal)
            stops_read = self._read_via(options, via)
            rest = after_reading_ends(options)
            route = self.find(sides[0].cells, sides[1].cells, via=stops_read, **rest)
            return route._named(
                sides[0].feature_at(route.start_index), sides[1].feature_at(route.goal_index)
            )
        request, shape = self._request(options), self._place.shape
        starts = as_points(start, shape, request.exact_ends)
        goals = as_points(goal, shape, request.exact_ends)
        if not starts or not goals:
            raise ValueError("a list of starts or goals is empty")
        stops = b"" if via is None else as_points(via, shape, request.exact_ends)
        exact = _positions_of(start, goal, via if stops else None) if request.exact_ends else None
        # This is `_use` written out, because a context manager would double the cost of a call.
        with self._lock:
            snapshot = self._snapshot
            snapshot.readers.append(None)
        try:
            prepared = snapshot.searches.get(request) or self._prepare(snapshot, request)
            (facts,) = snapshot.search(prepared, starts, goals, stops, exact, None)
        finally:
            snapshot.readers.pop()
        if facts[0] == _NO_PATH:
            snapshot.note_no_path()
        return Route(facts, (self._place, prepared.world))

    def find_many(
        self,
        starts: Ends,
        goals: Ends,
        *,
        via: Ends | None = None,
        threads: int | None = None,
        **options: Unpack[Options],
    ) -> list[Route]:
        """A route from each start to its goal, on every core. One side may be a single cell.

        Each yaw may be an array, with one for each route.
        """
        if any(map(features.is_file, (starts, goals, via))):
            read = self._read_ends(options, starts, goals)
            if not all(side.are_points for side in read):
                raise ValueError("find_many takes only points, not lines, polygons or rasters")
            stops_read = self._read_via(options, via)
            rest = after_reading_ends(options)
            routes = self.find_many(
                read[0].cells, read[1].cells, via=stops_read, threads=threads, **rest
            )
            return [
                route._named(
                    *(
                        (0, None)
                        if side.numbers is None
                        else side.feature_at(i % len(side.numbers))
                        for side in read
                    )
                )
                for i, route in enumerate(routes)
            ]
        is_exact = has_exact_ends(options)
        sides = [as_points(side, self.shape, is_exact) for side in (starts, goals)]
        counts = [len(side) // _POINT_BYTES for side in sides]
        if counts[0] != counts[1] and 1 not in counts:
            raise ValueError(f"there are {counts[0]} starts, but {counts[1]} goals")
        firsts, lasts = np.broadcast_arrays(*(np.frombuffer(side, np.int64) for side in sides))
        yaws = take_yaw_arrays(options, len(firsts))
        request = self._request(options)
        stops = b"" if via is None else as_points(via, self.shape, request.exact_ends)
        workers = (
            batch.cores()
            if threads is None
            else int(number("threads", operator.index(threads), 1, 1024))
        )
        exact = (
            np.stack(np.broadcast_arrays(as_positions(starts), as_positions(goals)))
            if request.exact_ends
            else None
        )
        with self._use(request, wants_regions=len(firsts) > 1) as (snapshot, prepared):
            context = self._place, prepared.world

            def answer(chunk: range, stop: threading.Event) -> list[Route]:
                part = slice(chunk.start, chunk.stop)
                ends = firsts[part].tobytes(), lasts[part].tobytes()
                positions = None
                if exact is not None:
                    passed = [as_positions(via)] if stops else []
                    positions = np.vstack([*exact[:, part], *passed])
                found = snapshot.search(
                    prepared, *ends, stops, positions, stop, yaws[part].tobytes()
                )
                return [Route(facts, context) for facts in found]

            return batch.run_in_chunks(len(firsts), workers, answer)

    def field(
        self,
        sources: Ends | None = None,
        *,
        goals: Ends | None = None,
        source_costs: ArrayLike | None = None,
        goal_costs: ArrayLike | None = None,
        **options: Unpack[FieldOptions],
    ) -> Field:
        """Each cell's cost from the cheapest of `sources`, or to the cheapest of `goals`.

        With both, it is a corridor: each cell's cost is that of the cheapest route through it.

        `source_costs` and `goal_costs` give the ends costs to start from, of any sign. Each is an
        array of the grid's shape, in which every finite number makes its cell an end. Beside a
        list of cells, it is a number for each of them instead.

        Asked again after an edit, it repairs only the cells whose way has changed. With `timeout`
        or `max_expansions` it may return early; the same call then goes on from there. The field
        is complete once its `horizon` is infinite.
        """
        refuse_unknown(options, FieldOptions)
        place = self._place
        budget = filling.read_budget(
            options.pop("timeout", None), options.pop("max_expansions", None)
        )
        starts, finishes = self._read_ends(options, sources, goals)
        firsts = filling.read_ends("source_costs", starts, source_costs, place)
        lasts = filling.read_ends("goal_costs", finishes, goal_costs, place)
        ends = firsts or lasts
        if ends is None:
            raise ValueError("a field needs sources or goals, or their costs")
        has_file = features.is_file(sources) or features.is_file(goals)
        request = self._request(after_reading_ends(options) if has_file else options)
        if (options.get("max_cost") or 0) < 0 and source_costs is None and goal_costs is None:
            raise ValueError("max_cost must be at least 0, without source_costs or goal_costs")
        with self._use(request, is_search=False) as (snapshot, prepared):
            if firsts and lasts:
                made = filling.make_corridor(prepared, place, firsts, lasts, budget)
            else:
                made = filling.make_field(
                    snapshot,
                    request,
                    prepared,
                    place,
                    ends,
                    not firsts,
                    budget,
                    options.get("neighbours") == "any",
                )
        made._hex = options.get("hex")
        return made

    def fleet(self, starts: Ends = (), goals: Ends = (), **options: Unpack[FleetOptions]) -> Fleet:
        """Agents that never collide. Plan them to the end, or step them tick by tick.

        help(astar_grid.Fleet) lists the options.
        """
        return Fleet(self, starts, goals, dict(options))

    def check(self, path: ArrayLike, **options: Unpack[Options]) -> int:
        """How many of a path's points can still be followed on the map as it is now."""
        if options.get("neighbours") == "any" or is_vehicle(options):
            raise ValueError(
                "cells do not tell where a vehicle or a path at any angle runs; find it again"
            )
        request = self._request(options)
        with self._use(request, is_search=False) as (_, prepared):
            return _core.check_path(prepared.options, as_points(path, self.shape))

    def __getitem__(self, key: Any) -> Any:
        """A copy of some costs, or of a costmap's own numbers, by any NumPy index."""
        rows, columns, within = locate_index(key, self.shape)
        costs = self._window(rows, columns)[within]
        return Window.of(costs) if isinstance(costs, np.ndarray) else costs

    def __setitem__(self, key: Any, costs: ArrayLike) -> None:
        """Sets them likewise. Searches that have begun keep the map as it was."""
        rows, columns, within = locate_index(key, self.shape)
        numbers = as_numbers(costs, masked=math.nan)
        with self._lock:
            window = self._window(rows, columns)
            window[within] = numbers
            if not window.size:
                return
            costmap = self._costmap and self._costmap.allowing(window)
            pasted = costmap.costs(window) if costmap else window
            self._begin_edit()
            self._costmap = costmap
            area = np.s_[rows.start : rows.stop, columns.start : columns.stop]
            kept = (costmap.numbers[area], window) if costmap else ()
            _core.paste(self._snapshot.cells, rows.start, columns.start, pasted, *kept)

    def _window(self, rows: range, columns: range) -> NDArray[np.float64]:
        if self._costmap:
            area = np.s_[rows.start : rows.stop, columns.start : columns.stop]
            return self._costmap.numbers[area].astype(np.float64)
        return costs_of(self._snapshot.cells, rows, columns).astype(np.float64)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self._stored_costs().astype(dtype or np.float64)

    def __getstate__(self) -> tuple[Any, ...]:
        return (
            self._stored_costs(),
            tuple(self._place),
            self._cut_corners,
            dict(self._snapshot.links),
            self._costmap and (self._costmap.numbers.copy(), *self._costmap[1:]),
        )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        made = Place(*state[1]).make_map(as_map(state[0]))
        self._adopt(made, Place(_core.describe(made)[0], *state[1][1:]), None, state[2])
        self._change_links(state[3] if len(state) > 3 else {})
        self._costmap = Costmap(*state[4]) if len(state) > 4 and state[4] else None

    def __repr__(self) -> str:
        return f"<Grid {self.shape}>"

    def _repr_png_(self) -> bytes:
        with self._use(self._request({}), is_search=False) as (_, prepared):
            return picture.as_png(prepared.world)

    def _begin_edit(self) -> None:
        """Call it with the lock held."""
        if self._snapshot.readers:
            self._snapshot = self._snapshot.copy()
        self._snapshot.searches.clear()

    def _change_links(self, changes: Changes) -> None:
        with self._lock:
            self._begin_edit()
            self._snapshot.change_links(changes)

    def _stored_costs(self) -> NDArray[Any]:
        return all_costs(self._snapshot.cells, self._place)

    def _adopt(
        self,
        cells: _core.Handle,
        place: Place,
        world: _core.Handle | None,
        cut_corners: int = 0,
        costmap: Costmap | None = None,
    ) -> Grid:
        if hasattr(self, "_place"):
            raise TypeError("a Grid is made once; assign to it, or make another")
        self._snapshot = Snapshot(cells, place, world)
        self._place = place
        self._cut_corners = cut_corners
        self._lock = threading.RLock()
        self._requests = {}
        self._costmap = costmap
        self._links = KnownLinks(place)
        self._heights = KnownHeights(place.shape)
        return self

    def _read_ends(self, options: Mapping[str, Any], *sides: Any) -> list[features.Ends]:
        world, name = self._snapshot.usual, options.get("id")
        read = [
            features.read_ends(world, self._place, side, name, options.get("crs")) for side in sides
        ]
        if name is not None and not any(side.ids for side in read):
            raise ValueError(f"id={name!r} is no attribute or column of the ends' files")
        return read

    def _read_via(self, options: Mapping[str, Any], via: Any) -> Any:
        read = features.read_ends(self._snapshot.usual, self._place, via, None, options.get("crs"))
        if not read.are_points:
            raise ValueError("via takes only points, not lines, polygons or rasters")
        return read.cells

    def _make_request(self, options: Mapping[str, Any]) -> Request:
        def read_heights(given: Any, z_factor: Any) -> Heights:
            return self._heights.read(self._snapshot.cells, given, z_factor)

        def read_cells(given: Any) -> bytes:
            read = features.read_ends(
                self._snapshot.usual, self._place, given, None, options.get("crs")
            )
            return as_points(list(given) if isinstance(given, Set) else read.cells, self.shape)

        return make_request(
            options,
            self._place,
            self._cut_corners,
            Readers(read_heights, self._links.read, read_cells),
        )

    def _request(self, options: Mapping[str, Any]) -> Request:
        key = tuple(options.items())
        try:
            known = self._requests.get(key)
        except TypeError:  # a list or a dict cannot be part of a key
            return self._make_request(options)
        if known:
            return known
        request = self._make_request(options)
        return remember(self._requests, key, request) if is_repeatable(options) else request

    def _prepare(self, snapshot: Snapshot, request: Request, **how: bool) -> Prepared:
        with self._lock:
            return snapshot.prepare(request, **how)

    @contextmanager
    def _use(self, request: Request, **how: bool) -> Iterator[tuple[Snapshot, Prepared]]:
        """Prepares a request on the map as it is now. Meanwhile, edits go to a copy."""
        with self._lock:
            snapshot = self._snapshot
            snapshot.readers.append(None)
        try:
            yield snapshot, self._prepare(snapshot, request, **how)
        finally:
            snapshot.readers.pop()
