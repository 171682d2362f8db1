#!/usr/bin/env python3
"""Times a fleet's plans on one thread and on two, and its steps when every arrival gets a new goal."""

import argparse
import time

import numpy as np
from astar_grid import Grid

TICKS = 1000


def deliver(grid: Grid, free: np.typing.NDArray[np.intp], count: int) -> str:
    random = np.random.default_rng(1)
    goals = random.choice(free, count)
    fleet = grid.fleet(random.permutation(free)[:count], goals)
    deliveries, began = 0, time.perf_counter()
    for _ in range(TICKS):
        for agent in np.flatnonzero((fleet.step() == goals).all(1)).tolist():
            goals[agent] = random.choice(free)
            fleet.set_goal(agent, goals[agent])
            deliveries += 1
    ms = 1e3 * (time.perf_counter() - began) / TICKS
    return f"{deliveries / TICKS:.1f} deliveries and {ms:.2f} ms a tick"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", help="whose free cells are all joined")
    parser.add_argument("agents", type=int)
    parser.add_argument("--improve", type=float, default=1)
    asked = parser.parse_args()
    grid = Grid.load(asked.map)
    free = np.argwhere(grid.costs > 0)
    random = np.random.default_rng(1)
    starts, goals = (random.permutation(free)[: asked.agents] for _ in range(2))
    for threads in (1, 2):
        plan = grid.fleet(starts, goals, improve=asked.improve, threads=threads).plan()
        delay = plan.sum_of_costs - plan.lower_bound
        print(f"{threads} threads: first plan {plan.first_plan_us / 1e3:.0f} ms, delay {delay}")
    print(deliver(grid, free, asked.agents))


if __name__ == "__main__":
    main()
