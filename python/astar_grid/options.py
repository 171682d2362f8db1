"""Keyword arguments, checked and put into the library's terms.

Each is a row of the table in core/options.c, but for those that `make_request` takes out.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

import numpy as np

from . import _core
from .keep_out import Area, ReadArea, read_areas


class FieldOptions(TypedDict, total=False):
    neighbours: int
    cut_corners: str
    step_cost: str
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

    Moves: neighbours (4, 8), cut_corners (never, one, always), step_cost (enter, mean).
    The unit: radius and margin, or square.
        unit_costs changes costs: with {3: 1, 1: 0}, cells of cost 3 cost 1, and those of cost 1
        are walls. keep_out takes rectangles (x1, y1, x2, y2), file names of masks, and "@FILE".
    The search: algorithm (astar, auto, jps, sweep, index, dijkstra, bfs, dfs, greedy, theta,
        bidirectional), heuristic, weight, ties (fastest, goal, first, last), fewest_turns, smooth.
    Ends: nearest, tolerance, exact_ends. For ends in a file: id (the attribute that names them),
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
    nearest: bool
    tolerance: float
    exact_ends: bool
    id: str | None
    partial: bool
    spacing: float | None
    clearance: bool
    trace: bool


class Unit(NamedTuple):
    """All that changes how the map looks to the one who moves on it."""

    keep_out: tuple[ReadArea, ...]
    body: bytes
    cost_changes: bytes


class Request(NamedTuple):
    """A call's options. Equal options make equal requests, so a request can be a key."""

    options: bytes
    unit: Unit
    exact_ends: bool
    counts_steps: bool  # the f of its trace is a number of steps, and has no unit


def make_request(
    given: Mapping[str, Any], cut_corners: int, read_runs: Callable[[str], bytes]
) -> Request:
    """`cut_corners` is the map's own rule, for a call that names none."""
    refuse_unknown(given, Options)
    given = {
        option: value
        for option, value in given.items()
        if value is not None and option not in ("id", "crs")
    }
    keep_out = read_areas(given.pop("keep_out", ()), read_runs)
    cost_changes = np.array(list(dict(given.pop("unit_costs", {})).items()), float).tobytes()
    exact_ends = bool(given.pop("exact_ends", False))
    options, body = _core.options(cut_corners, **given)
    counts_steps = given.get("algorithm") in ("bfs", "dfs")
    return Request(options, Unit(keep_out, body, cost_changes), exact_ends, counts_steps)


def refuse_unknown(given: Mapping[str, Any], known: type) -> None:
    for option in given.keys() - known.__annotations__.keys():
        raise TypeError(f"there is no option {option!r} here; see help(astar_grid.Options)")
