#!/usr/bin/env python3
"""Times astar_grid beside scikit-image, and python-tcod and pyastar2d where they are installed.

Times run from array to answer, corner to corner or from a corner. The best round counts."""

import argparse
import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from astar_grid import Grid
from common import best_of, print_heading, print_row, seconds
from cost_maps import KINDS, Costs, make_costs
from skimage.graph import MCP_Geometric, route_through_array

with contextlib.suppress(ImportError):
    import pyastar2d
with contextlib.suppress(ImportError):
    import tcod.path

RULES: Any = {"cut_corners": "always", "step_cost": "mean"}  # scikit-image's


def compare(name: str, rounds: int, scale: float, *works: Callable[[], object] | None) -> None:
    """Prints the first one's time, and how many times as long the others take."""
    times = iter(best_of(rounds, *(partial(seconds, work) for work in works if work)))
    ours = next(times)
    print_row([name, ours * scale, *(next(times) / ours if work else None for work in works[1:])])


def tcod_path(costs: Costs, goal: tuple[int, int]) -> object:
    whole = np.where(np.isinf(costs), 0, costs * 100).astype(np.int32)
    finder = tcod.path.Pathfinder(
        tcod.path.SimpleGraph(cost=whole, cardinal=5, diagonal=7, greed=100)
    )
    finder.add_root((0, 0))
    return finder.path_to(goal)


def tcod_field(costs: Costs) -> object:
    field = tcod.path.maxarray(costs.shape, np.int32)
    field[0, 0] = 0
    whole = np.where(np.isinf(costs), 0, costs * 100).astype(np.int32)
    return tcod.path.dijkstra2d(field, whole, 5, 7, out=field)


def time_maps(rounds: int, side: int, kind: str) -> None:
    costs, goal = make_costs(kind, side), (side - 1, side - 1)
    has_tcod, has_pyastar = (name in globals() and kind[0] != "1" for name in ("tcod", "pyastar2d"))
    theirs = MCP_Geometric(costs).find_costs([(0, 0)])[0]
    np.testing.assert_allclose(Grid(costs).field((0, 0), **RULES).cost, theirs, rtol=1e-6)
    np.testing.assert_allclose(Grid(costs).find((0, 0), goal, **RULES).cost, theirs[goal], 1e-6)
    compare(
        f"path, {side}², {kind}",
        rounds,
        1e3,
        lambda: Grid(costs).find((0, 0), goal, **RULES).path,
        lambda: route_through_array(costs, (0, 0), goal),
        partial(tcod_path, costs, goal) if has_tcod else None,
        (lambda: pyastar2d.astar_path(costs.astype("f4"), (0, 0), goal, True))
        if has_pyastar
        else None,
    )
    compare(
        "the same with `auto`",
        rounds,
        1e3,
        lambda: Grid(costs).find((0, 0), goal, algorithm="auto", **RULES).path,
        lambda: route_through_array(costs, (0, 0), goal),
        None,
        None,
    )
    compare(
        f"field, {side}², {kind}",
        rounds,
        1e3,
        lambda: Grid(costs).field((0, 0), **RULES),
        lambda: MCP_Geometric(costs).find_costs([(0, 0)]),
        partial(tcod_field, costs) if has_tcod else None,
        None,
    )


def time_calls(rounds: int) -> None:
    costs, calls = np.ones((3, 3), np.float32), range(20000)
    grid = Grid(costs)
    if "tcod" in globals():
        finder = tcod.path.AStar(costs)
        print_heading("A call on a 3x3 grid", ["", "µs", "× tcod's AStar", "× its Pathfinder"])
        compare(
            "find",
            5 * rounds,
            1e6 / len(calls),
            lambda: [grid.find((0, 0), (2, 2)).cost for _ in calls],
            lambda: [finder.get_path(0, 0, 2, 2) for _ in calls],
            lambda: [tcod_path(costs, (2, 2)) for _ in calls],
        )
    grid = Grid(make_costs("20% walls", 1000))
    starts, goals = np.random.default_rng(5).integers(1000, size=(2, 600, 2))
    print_heading("find_many", ["", "ms on two threads", "× one thread"])
    compare(
        "600 queries",
        rounds,
        1e3,
        *(partial(grid.find_many, starts, goals, threads=count) for count in (2, 1)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sides", type=int, nargs="*", default=[2000])
    asked = parser.parse_args()
    print_heading(
        "Paths and fields", ["job", "ms", "× scikit-image", "× python-tcod", "× pyastar2d"]
    )
    for side in asked.sides:
        for kind in KINDS:
            time_maps(asked.rounds, side, kind)
    time_calls(asked.rounds)


if __name__ == "__main__":
    main()
