#!/usr/bin/env python3
"""Times this build beside another build of astar, on Moving AI maps. The method is that of peers.py."""

import argparse
from functools import partial
from pathlib import Path

from common import DEFAULT_ASTAR, best_of
from peers import Row, make_job, print_table, time_astar

QUERIES = {"bfs": 60, "dijkstra": 60, "astar": 100, "jps": 1000, "theta": 30, "index": None}


def measure(asked: argparse.Namespace, map_path: Path, folder: Path) -> Row:
    ratios = []
    for algorithm, most in QUERIES.items():
        job = make_job(map_path, folder, most)
        ours, theirs = best_of(
            asked.rounds,
            *(
                partial(time_astar, program, algorithm, job)
                for program in (asked.astar, asked.other)
            ),
        )
        ratios.append(theirs / ours)
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("maps", nargs="+", type=Path, metavar="MAP", help="with MAP.scen beside it")
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--rounds", type=int, default=5)
    asked = parser.parse_args()
    print_table(
        "times as fast as the other build", list(QUERIES), asked.maps, partial(measure, asked)
    )


if __name__ == "__main__":
    main()
