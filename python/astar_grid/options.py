"""Keyword arguments, checked and put into the library's terms.

Each is a row of the table in core/options.c, but for those that `make_request` takes out.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .elevation import read_slope_costs
from .features import source_of
from .notes import warn
from .place import Place
from .world import Area, Heights, Layer, Rules, read_areas


class FieldOptions(TypedDict, total=False):
    neighbours: int | str
    cut_corners: str
    step_cost: str
    hex: str | None
    wrap: str | None
    diagonal: float | None
    links: Mapping[Any, Any] | Iterable[Any] | os.PathLike[str] | None
    avoid: ArrayLike | os.PathLike[str] | None
    elevation: ArrayLike | os.PathLike[str] | None
    slope_cost: ArrayLike | os.PathLike[str] | None
    max_slope: float | None
    z_factor: float | None
    max_cost: float | None
    timeout: float | None
    max_expansions: int | None
    radius: float
    margin: float
    square: int
    unit_costs: Mapping[float, float]
    keep_out: Area | Sequence[Area]
    crs: Any


class Options(FieldOptions, total=False):
    """The keyword arguments of a search. Distances are in the map's units.

    Moves: neighbours (4, 8, 16, "any"), cut_corners (never, one, always), step_cost (enter, mean),
        hex (odd-r, even-r, odd-q, even-q), wrap (x, y, xy), diagonal (its length, from 1 to 2).
        links takes rows of (start, end, cost) or a file, and adds them to `Grid.links`.
        avoid takes cells that the route may not enter.
    Turns: turn_cost (for a right angle), from_yaw and to_yaw (radians, as in a route's poses).
    Slopes: elevation (an array or a file), z_factor, max_slope (degrees), and slope_cost ("tobler", a file,
        or rows of an angle and its factor).
    The unit: radius and margin, or square.
        unit_costs changes costs: with {3: 1, 1: 0}, cells of cost 3 cost 1, and those of cost 1
        are walls. keep_out takes rectangles (x1, y1, x2, y2), boolean masks, file names of masks,
        "@FILE", and shapes.
    Vehicles: footprint, as (length, width) or a list of (x, y) corners, turning_radius, and
        reverse (the cost factor of driving backward). The route ends exactly at the poses given.
    The search: algorithm (astar, auto, jps, sweep, index, dijkstra, bfs, dfs, greedy, theta,
        bidirectional), heuristic, weight, ties (fastest, goal, first, last), fewest_turns, smooth.
    Ends: nearest, tolerance, within, exact_ends, any_order (of the via points).
        For ends in a file: id (the attribute that names them),
        and crs (the system of a text list).
    Limits: timeout (seconds), max_expansions, max_cost, partial.
    Results: spacing (of poses), clearance, trace.
    """

    algorithm: str
    heuristic: str | None
    weight: float
    ties: str | None
    fewest_turns: bool
    smooth: bool
    turn_cost: float | None
    from_yaw: ArrayLike | None
    to_yaw: ArrayLike | None
    footprint: ArrayLike | None
    turning_radius: float | None
    reverse: float | None
    any_order: bool
    nearest: bool
    tolerance: float
    within: float
    exact_ends: bool
    id: str | None
    partial: bool
    spacing: float | None
    clearance: bool
    trace: bool


class Request(NamedTuple):
    """A call's options. Equal options make equal requests, so a request can be a key."""

    options: bytes
    rules: Rules
    exact_ends: bool
    avoid: bytes
    named: tuple[str, ...]  # the keywords that deserve a warning if they have no effect


class Readers(NamedTuple):
    """How a grid turns the keywords that depend on it into the library's terms."""

    heights: Callable[[Any, Any], Heights]
    links: Callable[[Any], bytes]
    cells: Callable[[Any], bytes]


def _asks_for_something(option: str, value: object) -> bool:
    """The last pose has `to_yaw`, whatever turning costs."""
    usual = {"weight": 1, "partial": False, "heuristic": "default", "ties": "default"}
    return option != "to_yaw" and not (option in usual and value == usual[option])


def _corners_of(footprint: Any) -> bytes:
    corners = np.empty(0) if isinstance(footprint, str) else np.array(footprint, float)
    if corners.shape == (2,) and corners.min() > 0:
        corners = corners / 2 * [(1, 1), (-1, 1), (-1, -1), (1, -1)]
    if corners.shape[1:] != (2,):
        raise ValueError(f"footprint is a (length, width) or a list of (x, y), not {footprint!r}")
    return corners.tobytes()


def take_yaw_arrays(given: Options, count: int) -> NDArray[np.float64]:
    """A row of two yaws for each route, if either is an array. A single one takes its place."""
    sides = [given.get("from_yaw"), given.get("to_yaw")]
    if not any(side is not None and np.ndim(side) > 0 for side in sides):
        return np.empty((0, 2))
    yaws = np.empty((count, 2))
    for column, side in enumerate(sides):
        angles = np.array(np.nan if side is None else side, float)
        if angles.shape not in ((), (1,), (count,)):
            raise ValueError(f"there are {count} routes, but {angles.size} yaws")
        if (np.abs(angles) > 1e9).any():
            raise ValueError("a yaw must lie between -1e9 and 1e9")
        yaws[:, column] = angles
    given["from_yaw"], given["to_yaw"] = (None if side is None else 0.0 for side in sides)
    return yaws


def is_vehicle(given: Mapping[str, Any]) -> bool:
    return any(given.get(name) is not None for name in ("footprint", "turning_radius", "reverse"))


def has_exact_ends(given: Mapping[str, Any]) -> bool:
    return bool(given.get("exact_ends")) or is_vehicle(given)


def make_request(
    given: Mapping[str, Any], place: Place, cut_corners: int, read: Readers
) -> Request:
    """`cut_corners` is the map's own rule, for a call that names none."""
    refuse_unknown(given, Options)
    given = {option: value for option, value in given.items() if value is not None}
    named = tuple(option for option, value in given.items() if _asks_for_something(option, value))
    _warn_of_idle_file_options(given)
    given.pop("id", None)
    crs = given.pop("crs", None)
    keep_out = read_areas(given.pop("keep_out", ()), place, crs)
    cost_changes = np.array(list(dict(given.pop("unit_costs", {})).items()), float).tobytes()
    z_factor = given.pop("z_factor", None)
    heights = read.heights(given.pop("elevation"), z_factor) if "elevation" in given else None
    slope_costs = read_slope_costs(given.pop("slope_cost", "tobler"))
    rows = given.pop("links", ())
    is_file = isinstance(rows, (str, os.PathLike))
    links = Layer(source_of(rows, place, crs), "links") if is_file else read.links(rows)
    avoid = read.cells(given.pop("avoid")) if "avoid" in given else b""
    if "footprint" in given:
        given["footprint"] = _corners_of(given["footprint"])
    options, body, moves = _core.options(cut_corners, **given)
    rules = Rules(body, cost_changes, moves, slope_costs, heights, keep_out, links)
    return Request(options, rules, has_exact_ends(given), avoid, named)


def _is_constant(value: object) -> bool:
    if type(value) in (tuple, frozenset):
        return all(map(_is_constant, value))  # type: ignore[call-overload]
    return value is None or isinstance(value, (int, float, str, np.number))


def is_repeatable(given: Mapping[str, Any]) -> bool:
    """Whether equal keywords will always make the same request. A file's content may change."""
    reads_file = any(
        isinstance(given.get(option), str) for option in ("elevation", "slope_cost", "avoid")
    )
    return not reads_file and all(map(_is_constant, given.values()))


def _names_file(value: object) -> bool:
    if isinstance(value, (list, tuple)):
        return any(map(_names_file, value))
    return isinstance(value, (str, os.PathLike)) or hasattr(value, "__geo_interface__")


def _may_list_points(given: Mapping[str, Any]) -> bool:
    return any(_names_file(given.get(option)) for option in ("links", "avoid", "keep_out"))


def after_reading_ends(given: Mapping[str, Any]) -> dict[str, Any]:
    """Leaves out the options that served only to read ends from files."""
    used = ("id",) if _may_list_points(given) else ("id", "crs")
    return {option: value for option, value in given.items() if option not in used}


def _warn_of_idle_file_options(given: Mapping[str, Any]) -> None:
    if "id" in given:
        warn("id has no effect: it names ends that come from a file")
    if "crs" in given and not _may_list_points(given):
        warn(
            "crs has no effect: it is for text lists; Grid.cell(x, y, crs=) finds a position's cell"
        )


def refuse_unknown(given: Mapping[str, Any], known: type) -> None:
    for option in given.keys() - known.__annotations__.keys():
        raise TypeError(f"there is no option {option!r} here; see help(astar_grid.Options)")
