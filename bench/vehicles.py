#!/usr/bin/env python3
"""Times a small robot that drives forward, and a forklift, between random poses on ROS maps."""

import argparse
import math
import time
from typing import Any

import numpy as np
from astar_grid import Grid

VEHICLES: dict[str, dict[str, Any]] = {
    "robot": {"footprint": (0.5, 0.4), "turning_radius": 0.4},
    "forklift": {
        "footprint": ((1.4, 0.45), (-0.4, 0.45), (-0.4, -0.45), (1.4, -0.45)),
        "turning_radius": 1.2,
        "reverse": 2,
    },
}


def measure(grid: Grid, vehicle: dict[str, Any], count: int) -> str:
    random = np.random.default_rng(1)
    free = np.argwhere(grid.costs > 0)
    times: dict[str, list[float]] = {"found": [], "no-path": []}
    lengths: list[float] = []
    first_ms = math.nan
    while sum(map(len, times.values())) < count:
        start, goal = random.choice(free, 2).tolist()
        yaws = random.uniform(-math.pi, math.pi, 2)
        began = time.process_time()
        route = grid.find(start, goal, from_yaw=yaws[0], to_yaw=yaws[1], **vehicle)
        ms = 1e3 * (time.process_time() - began)
        first_ms = ms if math.isnan(first_ms) else first_ms
        times.get(route.status, []).append(ms)
        lengths += [route.length] if route else []
    parts = [
        f"{len(each)} {status} in {np.mean(each):.2f} ms (worst {max(each):.0f})"
        for status, each in times.items()
        if each
    ]
    return f"{', '.join(parts)}; mean length {np.mean(lengths):.3f}; first call {first_ms:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="+")
    parser.add_argument("--queries", type=int, default=200, help="whose two poses fit")
    arguments = parser.parse_args()
    for name in arguments.maps:
        grid = Grid.load(name)
        for kind, vehicle in VEHICLES.items():
            print(name, kind, measure(grid, vehicle, arguments.queries))


if __name__ == "__main__":
    main()
