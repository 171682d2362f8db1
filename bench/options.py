#!/usr/bin/env python3
"""Times --algo auto with each option, over the quickest plain query on the same map.

The queries are those of a scenario. Links, thin walls and avoided cells lie on random free cells. A
link costs a tenth of the distance that it spans, so that paths do take it. The library's time is its
own `time_us`. The program's is that of the whole run, and Python's that of one call after another."""

import argparse
import math
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from common import DEFAULT_ASTAR, best_of, output_of, result_of, seconds
from peers import Job, Row, make_job, print_table

Options = dict[str, Any]
KINDS = "avoid links thin wrap diagonal oblong hex 16 turn smooth any weight bfs dijkstra".split()


def options_for(program: Path, map_path: Path, folder: Path) -> dict[str, Options]:
    rows = output_of(program, "map", "--map", map_path).splitlines()
    free = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"]
    cells = random.Random(1).choices(free, k=130)

    def table(name: str, lines: list[tuple[object, ...]]) -> Path:
        (folder / name).write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
        return folder / name

    links = [(*a, *b, math.dist(a, b) / 10) for a, b in zip(cells[:10], cells[10:20]) if a != b]
    doors = [((x, y), (abs(x - 1), y)) for x, y in cells[20:30]]
    thin = [(*a, *b, "wall") for door in doors for a, b in (door, door[::-1])]
    oblong = folder / "oblong.asc"
    oblong.write_text(
        f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner 1000\nyllcorner 1000\ndx 2\ndy 3\n"
        + "\n".join(" ".join("0" if cell == "#" else "2" for cell in row) for row in rows)
    )
    return {
        "avoid": {"avoid": f"@{table('avoid.csv', list(cells[30:]))}"},
        "links": {"links": table("links.csv", list(links))},
        "thin": {"links": table("thin.csv", list(thin))},
        "wrap": {"wrap": "xy"},
        "diagonal": {"diagonal": 1.5},
        "oblong": {"map": oblong},
        "hex": {"hex": "odd-r"},
        "16": {"neighbours": 16},
        "turn": {"turn_cost": 1},
        "smooth": {"smooth": True},
        "any": {"neighbours": "any"},
        "weight": {"algorithm": "astar", "weight": 1.1},
        "bfs": {"algorithm": "bfs"},
        "dijkstra": {"algorithm": "dijkstra"},
    }


def queries_of(job: Job) -> list[list[int]]:
    lines = job.scenario.read_text().splitlines()[1:]
    return [list(map(int, line.split()[4:8])) for line in lines]


def timer(asked: argparse.Namespace, job: Job, given: Options) -> Callable[[], float]:
    options = {"map": job.map, "algorithm": "auto", **given}
    queries = queries_of(job)
    if asked.through == "python":
        from astar_grid import Grid  # noqa: PLC0415

        grid = Grid.load(options.pop("map"))
        if "avoid" in options:
            lines = Path(options["avoid"][1:]).read_text().split()
            options["avoid"] = tuple(tuple(map(int, line.split(",")))[::-1] for line in lines)
        ends = [((y, x), (to_y, to_x)) for x, y, to_x, to_y in queries]
        return lambda: (
            1e6 * seconds(lambda: [grid.find(*each, **options) for each in ends]) / len(ends)
        )
    listed = job.scenario.with_suffix(".cells")
    listed.write_text(
        "x1,y1,x2,y2,units\n" + "".join("{},{},{},{},cells\n".format(*each) for each in queries)
    )
    words = [
        f"--{name.replace('_', '-').replace('algorithm', 'algo')}"
        + f"={value}" * (value is not True)
        for name, value in options.items()
    ]
    command = asked.astar, "batch", "--threads", 1, *words, listed
    if asked.through == "program":
        return lambda: 1e6 * seconds(lambda: output_of(*command)) / len(queries)
    return lambda: float(result_of(*command, "--summary")["mean_us"])


def measure(asked: argparse.Namespace, map_path: Path, folder: Path) -> Row:
    job = make_job(map_path, folder, asked.queries)
    kinds = options_for(asked.astar, map_path, folder)
    wanted = [{"algorithm": "jps"}, {"algorithm": "astar"}, *(kinds[name] for name in asked.kinds)]
    jps, astar, *others = best_of(asked.rounds, *(timer(asked, job, each) for each in wanted))
    return min(jps, astar), *(time / min(jps, astar) for time in (astar, *others))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "maps", nargs="+", type=Path, metavar="MAP", help="a Moving AI map, with MAP.scen beside it"
    )
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--through", choices=("library", "program", "python"), default="library")
    parser.add_argument("--kinds", type=lambda text: text.split(","), default=KINDS)
    parser.add_argument("--queries", type=int, default=150, help="of each scenario")
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    columns = ["plain µs", "astar", *asked.kinds]
    print_table(
        f"Options, through the {asked.through}", columns, asked.maps, partial(measure, asked)
    )


if __name__ == "__main__":
    main()
