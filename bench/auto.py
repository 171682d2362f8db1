#!/usr/bin/env python3
"""Times --algo auto beside each algorithm that it could take. The method is that of peers.py.

The last column is auto's time over that of the quickest, so 1 is the best that it can be."""

import argparse
from functools import partial
from pathlib import Path

from common import DEFAULT_ASTAR, best_of, mean_query_us
from peers import Row, make_job, print_table

ALGORITHMS = ("auto", "astar", "jps", "sweep")


def measure(asked: argparse.Namespace, map_path: Path, folder: Path) -> Row:
    scenario = (
        map_path.with_suffix(".scen")
        if map_path.suffix == ".csv"
        else make_job(map_path, folder, asked.queries).scenario
    )
    auto, *others = best_of(
        asked.rounds,
        *(partial(mean_query_us, asked.astar, name, map_path, scenario) for name in ALGORITHMS),
    )
    return auto, *others, auto / min(others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "maps",
        nargs="+",
        type=Path,
        metavar="MAP",
        help="a Moving AI map with MAP.scen beside it, or NAME.csv with NAME.scen",
    )
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--queries", type=int, default=100, help="of a Moving AI scenario")
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    columns = [*(f"{name} µs" for name in ALGORITHMS), "auto over the quickest"]
    print_table("auto", columns, asked.maps, partial(measure, asked))


if __name__ == "__main__":
    main()
