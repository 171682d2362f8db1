#!/usr/bin/env python3
"""Times the textbook A* under each kind of move, over its time on the plain grid.

The queries are those of a scenario. Links and avoided cells lie on random free cells. A link costs
a tenth of the distance that it spans, so that paths do take it."""

import argparse
import math
import random
from functools import partial
from pathlib import Path

from common import DEFAULT_ASTAR, best_of, output_of, result_of
from peers import Job, Row, make_job, print_table

COLUMNS = ("hexagons", "wrapping", "diagonal 1.5", "10 links", "100 avoided", "turn cost 1")


def free_cells(program: Path, map_path: Path) -> list[tuple[int, int]]:
    rows = output_of(program, "map", "--map", map_path).splitlines()
    return [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"]


def mean_us(program: Path, job: Job, moves: tuple[object, ...]) -> float:
    options = ("--threads", 1, "--summary", "--ties", "goal", "--map", job.map, *moves)
    return float(result_of(program, "batch", *options, job.scenario)["mean_us"])


def measure(asked: argparse.Namespace, map_path: Path, folder: Path) -> Row:
    job = make_job(map_path, folder, asked.queries)
    cells = random.Random(1).sample(free_cells(asked.astar, map_path), 120)
    links = folder / "links.csv"
    links.write_text(
        "".join(
            f"{start[0]},{start[1]},{end[0]},{end[1]},{math.dist(start, end) / 10}\n"
            for start, end in zip(cells[:10], cells[10:20])
        )
    )
    kinds: list[tuple[object, ...]] = [
        (),
        ("--hex", "odd-r"),
        ("--wrap", "xy"),
        ("--diagonal", 1.5),
        ("--links", links),
        ("--avoid", ";".join(f"{x},{y}" for x, y in cells[20:])),
        ("--turn-cost", 1),
    ]
    plain, *others = best_of(
        asked.rounds, *(partial(mean_us, asked.astar, job, moves) for moves in kinds)
    )
    return plain, *(time / plain for time in others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "maps", nargs="+", type=Path, metavar="MAP", help="a Moving AI map, with MAP.scen beside it"
    )
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--queries", type=int, default=20, help="of each scenario")
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    print_table("moves", ["plain µs", *COLUMNS], asked.maps, partial(measure, asked))


if __name__ == "__main__":
    main()
