#!/usr/bin/env python3
"""Times our optimal algorithms on weighted maps, beside Warthog's astar_wgm. The method is that of peers.py."""

import argparse
import csv
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from common import DEFAULT_ASTAR, best_of, mean_query_us, output_of
from peers import Row, print_table

ALGORITHMS = ("astar", "jps", "sweep", "auto", "index")


def time_warthog(program: Path, costs: Path) -> float:
    files = [
        word
        for kind in ("map", "costs", "scen")
        for word in (f"--{kind}", costs.with_suffix(f".{kind}"))
    ]
    table = output_of(program, "--alg", "astar_wgm", *files)
    return (
        fmean(float(row["nanos"]) for row in csv.DictReader(table.splitlines(), delimiter="\t"))
        / 1e3
    )


def measure(asked: argparse.Namespace, costs: Path, _folder: Path) -> Row:
    theirs, *ours = best_of(
        asked.rounds,
        partial(time_warthog, asked.warthog, costs),
        *(
            partial(mean_query_us, asked.astar, algorithm, costs, costs.with_suffix(".scen"))
            for algorithm in ALGORITHMS
        ),
    )
    return theirs, *(theirs / time for time in ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "maps",
        nargs="+",
        type=Path,
        metavar="NAME.csv",
        help="with NAME.map, .costs and .scen beside it",
    )
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--warthog", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    maps: Sequence[Path] = asked.maps
    print_table(
        "terrain",
        ["Warthog µs", *(f"× {algorithm}" for algorithm in ALGORITHMS)],
        maps,
        partial(measure, asked),
    )


if __name__ == "__main__":
    main()
