#!/usr/bin/env python3
"""Times a field at any angle beside scikit-fmm, of order 2. Each fills the map from its middle."""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import skfmm
from common import DEFAULT_ASTAR, best_of, print_heading, print_row, result_of, seconds
from cost_maps import Costs, make_costs


def time_astar(program: Path, folder: Path, middle: int) -> float:
    options = ("--map", folder / "costs.npy", "--cells", "costs", "--neighbours", "any")
    ends = ("--from", f"{middle},{middle}", "--output", folder / "field.npy")
    return float(result_of(program, "field", *options, *ends)["time_us"]) / 1e6


def time_peer(costs: Costs, middle: int) -> float:
    level, speed = np.ones(costs.shape), 1 / costs
    level[middle, middle] = 0
    return seconds(lambda: skfmm.travel_time(level, speed, order=2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--side", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    side, middle = asked.side, asked.side // 2
    patches = np.random.default_rng(1).choice([1.0, 2, 3, 5, 8], (side // 40 + 1,) * 2)
    grounds: dict[str, Costs] = {
        "flat": np.ones((side, side)),
        "hills": make_costs("hills", side),
        "patches": patches.repeat(40, 0).repeat(40, 1)[:side, :side],
    }
    print_heading("A field at any angle", ["ground", "ms", "× scikit-fmm"])
    with tempfile.TemporaryDirectory() as folder:
        for name, costs in grounds.items():
            np.save(Path(folder) / "costs.npy", costs.astype(np.float32))
            ours, theirs = best_of(
                asked.rounds,
                partial(time_astar, asked.astar, Path(folder), middle),
                partial(time_peer, costs, middle),
            )
            print_row([name, 1e3 * ours, theirs / ours])


if __name__ == "__main__":
    main()
