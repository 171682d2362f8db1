#!/usr/bin/env python3
"""Times astar against itself: on larger maps, more threads and longer streams.

Prints Markdown tables. Each time is the best of some rounds. Memory is measured by GNU time."""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from common import DEFAULT_ASTAR, output_of, print_heading, print_row, result_of


def milliseconds_of(*command: object) -> float:
    started = time.perf_counter()
    subprocess.run(
        [str(word) for word in command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=True,
    )
    return 1e3 * (time.perf_counter() - started)


@dataclass(frozen=True)
class Bench:
    astar: Path
    scenarios: Sequence[Path]
    rounds: int
    folder: Path

    def race(self, *commands: Sequence[object], repeats: int = 1) -> list[float]:
        """The milliseconds of each whole command. They take turns."""
        turns = [
            [milliseconds_of(*command) for command in commands]
            for _ in range(self.rounds * repeats)
        ]
        return [min(times) for times in zip(*turns)]

    def figure(self, name: str, *arguments: object) -> float:
        return min(float(result_of(self.astar, *arguments)[name]) for _ in range(self.rounds))

    def peak_megabytes(self, *arguments: object) -> float:
        report = self.folder / "peak"
        milliseconds_of("time", "--format", "%M", "--output", report, self.astar, *arguments)
        return int(report.read_text()) * 1024 / 1e6

    def short(self) -> None:
        print_heading(
            "A 10-step query on a warm planner",
            ["map, algorithm", "64x64 µs", "4096x4096 µs", "ratio"],
        )
        queries = self.folder / "short.txt"
        queries.write_text(
            "".join(f"{5 + i % 4} {4 + i % 3} {15 + i % 4} {4 + i % 11}\n" for i in range(100_000))
        )
        for name in ("empty", "rooms"):
            for algorithm in ("dijkstra", "astar", "jps"):
                small, large = (
                    self.figure(
                        "mean_us",
                        "batch",
                        "--map",
                        name,
                        "--size",
                        size,
                        "--algo",
                        algorithm,
                        "--threads",
                        1,
                        "--summary",
                        queries,
                    )
                    for size in (64, 4096)
                )
                print_row([f"{name}, {algorithm}", small, large, large / small])

    def growth(self) -> None:
        sizes = (512, 1619, 5120)
        print_heading(
            "One corner-to-corner search; the whole program's peak memory",
            ["map, algorithm", *(f"{size}² {unit}" for unit in ("ms", "MB") for size in sizes)],
        )
        for name in ("rooms", "random", "maze"):
            for algorithm in ("dijkstra", "astar", "jps"):
                files = [self.folder / f"{name}{size}.txt" for size in sizes]
                for size, file in zip(sizes, files):
                    file.write_text(output_of(self.astar, "map", "--map", name, "--size", size))
                runs = [("--map", file, "--algo", algorithm) for file in files]
                print_row(
                    [
                        f"{name}, {algorithm}",
                        *(self.figure("time_us", *run) / 1e3 for run in runs),
                        *(self.peak_megabytes(*run) for run in runs),
                    ]
                )

    def write_warehouse(self, side: int) -> Path:
        """A ROS map at 5 cm a cell, with boxes of up to 3 m scattered away from its corners."""
        chance = random.Random(1)
        pixels = bytearray([254]) * (side * side)
        for _ in range(side * side // 20_000):
            left, top = (chance.randrange(100, side - 160) for _ in range(2))
            width, height = (chance.randrange(10, 60) for _ in range(2))
            for y in range(top, top + height):
                pixels[y * side + left : y * side + left + width] = bytes(width)
        (self.folder / "floor.pgm").write_bytes(f"P5 {side} {side} 255\n".encode() + pixels)
        keys = {
            "image": "floor.pgm",
            "resolution": 0.05,
            "origin": [0, 0, 0],
            "negate": 0,
            "occupied_thresh": 0.65,
            "free_thresh": 0.196,
        }
        (self.folder / "floor.yaml").write_text(
            "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())
        )
        return self.folder / "floor.yaml"

    def robot(self) -> None:
        print_heading("A 2000x2000 ROS map, corner to corner", ["work", "ms", "ratio to Dijkstra"])
        floor = self.write_warehouse(2000)
        dijkstra = self.figure("time_us", "--map", floor, "--algo", "dijkstra") / 1e3
        print_row(["Dijkstra's search alone", dijkstra, 1])
        radii = (0.2, 2)
        wholes = self.race(
            *(
                [
                    self.astar,
                    "--map",
                    floor,
                    "--radius",
                    radius,
                    "--algo",
                    "jps",
                    "--smooth",
                    "--format",
                    "json",
                ]
                for radius in radii
            ),
            repeats=3,
        )
        for radius, whole in zip(radii, wholes):
            print_row(
                [
                    f"the whole command: load, inflate by {radius} m, JPS, smooth",
                    whole,
                    whole / dijkstra,
                ]
            )

    def batch(self) -> None:
        command = ["batch", "--algo", "jps", *self.scenarios, "--threads"]
        print_heading("One JPS batch over the scenarios", ["figure", "value"])
        shares = []
        for _ in range(self.rounds):
            started = time.perf_counter()
            rows = output_of(self.astar, *command, 1).splitlines()
            whole = time.perf_counter() - started
            column = rows[0].split(",").index("time_us")
            shares.append(1e6 * whole / sum(float(row.split(",")[column]) for row in rows[1:]) - 1)
        print_row(["% added to the searches by loading, reading and printing", 100 * min(shares)])
        one, two = self.race(*([self.astar, *command, threads] for threads in (1, 2)))
        print_row(["times as fast on two threads", one / two])

    def stream(self) -> None:
        print_heading("Peak memory of a batch", ["queries", "MB"])
        queries = self.folder / "stream.txt"
        for count in (100_000, 10_000_000):
            queries.write_text("0 0 5 3\n" * count)
            print_row(
                [count, self.peak_megabytes("batch", "--map", "rooms", "--algo", "jps", queries)]
            )

    def start(self) -> None:
        print_heading("Starting", ["empty C program ms", "the rooms example ms", "ratio"])
        (self.folder / "empty.c").write_text("int main(void) { return 0; }\n")
        output_of("cc", "-O2", "empty.c", "-o", "empty", folder=self.folder)
        empty, rooms = self.race(
            [self.folder / "empty"],
            [self.astar, "--map", "rooms", "--from", "0,0", "--to", "19,19"],
            repeats=200,
        )
        print_row([empty, rooms, rooms / empty])


def main() -> None:
    parts = ["short", "growth", "robot", "batch", "stream", "start"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scenarios", nargs="*", type=Path, metavar="SCEN", help="for the part 'batch'"
    )
    parser.add_argument(
        "--only", choices=parts, action="append", help="run this part; may be repeated"
    )
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--rounds", type=int, default=5)
    asked = parser.parse_args()
    chosen = asked.only or parts
    if "batch" in chosen and not asked.scenarios:
        parser.error("name some scenarios, or choose other parts with --only")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(asked.astar.resolve(), asked.scenarios, asked.rounds, Path(folder))
        for part in chosen:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
