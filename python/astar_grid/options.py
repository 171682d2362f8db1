"""Keyword arguments, checked and put into the library's terms."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

import numpy as np

from . import _core
from .place import Place

Area = Sequence[float] | str | os.PathLike[str]


class FieldOptions(TypedDict, total=False):
    neighbours: int
    cut_corners: str
    step_cost: str
    max_cost: float | None
    radius: float
    margin: float
    square: int
    unit_costs: Mapping[float, float]
    keep_out: Area | Sequence[Area]


class Options(FieldOptions, total=False):
    """The keyword arguments of a search. Distances are in the map's units.

    Moves: neighbours (4, 8), cut_corners (never, one, always), step_cost (enter, mean).
    The unit: radius and margin, or square; unit_costs, such as {3: 1, 1: 0} for one that pays 1
        where others pay 3 and cannot enter cells of cost 1; keep_out, rectangles
        (x1, y1, x2, y2) or the names of masks.
    The search: algorithm (astar, jps, index, dijkstra, bfs, greedy, theta, bidirectional),
        heuristic, weight, ties, fewest_turns, smooth.
    Ends: nearest, tolerance, exact_ends.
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
    timeout: float | None
    max_expansions: int | None
    partial: bool
    spacing: float | None
    clearance: bool
    trace: bool


class Unit(NamedTuple):
    radius: float = 0
    margin: float = 0
    square: int = 1
    changes: bytes = b""


class Request(NamedTuple):
    options: bytes
    search: tuple[bytes, bytes | None, float, bool, bool]
    keep_out: tuple[tuple[float, ...] | str, ...]
    unit: Unit
    moves: tuple[int, int, int]
    needs_regions: bool
    shuns_regions: bool  # they would change what a trace or a limit gives
    needs_index: bool
    exact_ends: bool
    f_unit: float


def names_of(option: str) -> dict[str, int]:
    names = {_core.name(option, number): number for number in range(32)}
    return {name: number for name, number in names.items() if name}


def choose(option: str, value: object, names: Mapping[Any, int]) -> int:
    if value not in names:
        raise ValueError(f"{option} is one of {', '.join(map(str, names))}, not {value!r}")
    return names[value]


def number(option: str, value: Any, least: float = 0, most: float = 1e300) -> float:
    if not isinstance(value, (int, float, np.integer, np.floating)):
        raise TypeError(f"{option} is a number, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{option} must lie between {least:g} and {most:g}, not {value!r}")
    return float(value)


_NAMES = {
    option: names_of(option)
    for option in ("algorithm", "cut_corners", "step_cost", "heuristic", "ties")
}


def _areas(areas: Any) -> tuple[tuple[float, ...] | str, ...]:
    if isinstance(areas, (str, os.PathLike)):
        return (os.fsdecode(areas),)
    if not any(isinstance(each, (int, float, np.number)) for each in areas):
        return tuple(area for each in areas for area in _areas(each))
    if len(areas) != 4:
        raise ValueError("a rectangle to keep out of is (x1, y1, x2, y2)")
    return (tuple(number("keep_out", each, -1e300) for each in areas),)


def make_request(given: Mapping[str, Any], place: Place, cut_corners: int) -> Request:
    """`cut_corners` is the map's own rule."""
    refuse_unknown(given, Options)
    given = {option: value for option, value in given.items() if value is not None}
    scale = place.unit

    def named(option: str, default: int = 0) -> int:
        return choose(option, given[option], _NAMES[option]) if option in given else default

    def amount(option: str, least: float = 0, default: float = 0) -> float:
        return number(option, given[option], least) if option in given else default

    def count(option: str, most: int, default: int) -> int:
        is_given = option in given
        return int(number(option, operator.index(given[option]), 1, most)) if is_given else default

    changes = np.array(list(dict(given.get("unit_costs", {})).items()), float).tobytes()
    unit = Unit(
        amount("radius") / scale, amount("margin") / scale, count("square", 32768, 1), changes
    )
    algorithm = named("algorithm", _NAMES["algorithm"]["astar"])
    moves = (
        choose("neighbours", given.get("neighbours", 8), {4: 4, 8: 8}),
        named("cut_corners", 0 if unit.radius else cut_corners),
        named("step_cost"),
    )
    max_cost = number("max_cost", given.get("max_cost", math.inf), 0, math.inf) / scale
    options = _core.options(
        algorithm,
        *moves,
        named("heuristic"),
        named("ties"),
        amount("weight", 1, 1),
        amount("timeout", 1e-300),
        max(max_cost, 1e-300) if max_cost < math.inf else 0,
        amount("tolerance") / scale,
        count("max_expansions", 2**63, 0),
        *(given.get(flag, False) for flag in ("nearest", "smooth", "partial", "fewest_turns")),
    )
    wants_clearance = bool(given.get("clearance", unit.radius + unit.margin > 0))
    return Request(
        options,
        (
            options,
            place.frame,
            amount("spacing", 1e-300),
            wants_clearance,
            bool(given.get("trace")),
        ),
        _areas(given.get("keep_out", ())),
        unit,
        moves,
        bool(given.get("nearest") or given.get("tolerance") or max_cost < math.inf),
        any(given.get(option) for option in ("trace", "timeout", "max_expansions")),
        given.get("algorithm") == "index",
        bool(given.get("exact_ends")),
        1 if given.get("algorithm") == "bfs" else scale,
    )


def refuse_unknown(given: Mapping[str, Any], known: type) -> None:
    for option in given.keys() - known.__annotations__.keys():
        raise TypeError(f"there is no option {option!r} here; see help(astar_grid.Options)")
