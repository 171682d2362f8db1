#!/usr/bin/env python3
"""Times astar against itself on jobs that could hide a cliff: many ends, large fields, far walls."""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np
from common import DEFAULT_ASTAR, output_of, print_heading, print_row
from scaling import Bench


def write_points(path: Path, count: int, low: int, high: int) -> Path:
    np.savetxt(path, np.random.default_rng(1).integers(low, high, (count, 2)), "%d")
    return path


def many_ends(bench: Bench) -> None:
    print_heading("Many ends, on rooms of 1024²", ["job", "ms", "beside", "ms", "ratio"])
    rooms = ("--map", "rooms", "--size", 1024)
    goals = f"@{write_points(bench.folder / 'goals', 10000, 700, 1024)}"
    astar, dijkstra = (
        bench.figure("time_us", *rooms, "--to", goals, "--algo", name) / 1e3
        for name in ("astar", "dijkstra")
    )
    print_row(["A* to 10,000 goals", astar, "Dijkstra", dijkstra, astar / dijkstra])
    points = write_points(bench.folder / "points", 60, 0, 1024)
    (pairs,) = bench.race([bench.astar, "batch", *rooms, "--all-pairs", "--threads", 1, points])
    fields = 60 * bench.figure("time_us", "field", *rooms, "--output", bench.folder / "f.npy") / 1e3
    print_row(["all pairs of 60 points", pairs, "60 fields", fields, pairs / fields])
    compare = [bench.astar, "compare", "--map", "random", "--seeds", "1-1000", "--format", "json"]
    searches = sum(json.loads(row)["time_us"] for row in output_of(*compare).splitlines()) / 1e3
    (whole,) = bench.race(compare[:-2])
    print_row(["compare --seeds 1-1000, 20²", whole, "its searches", searches, whole / searches])


def growth(bench: Bench) -> None:
    print_heading("At one and ten times the cells", ["job", "ms", "ms", "ratio"])
    rows: dict[str, list[float]] = {}
    for side in (2530, 8000):
        empty = ("--map", "empty", "--size", side)
        last, half = side - 1, side // 2
        field = ("field", "--map", "rooms", "--size", side, "--output", bench.folder / "f.npy")
        wall = ("--keep-out", f"{half // 4},{side // 40},{half // 4},{side * 9 // 40}")
        across = ("--from", f"0,{half // 4}", "--to", f"{side // 4 - 1},{half // 4}")
        island = (
            "--keep-out",
            f"{last - 9},{last - 9},{last - 9},{last}",
            "--keep-out",
            f"{last - 9},{last - 9},{last},{last - 9}",
        )
        stairs = (
            *empty,
            "--keep-out",
            f"{last},0,{last},0",
            "--neighbours",
            4,
            "--algo",
            "greedy",
            "--heuristic",
            "euclidean",
        )
        measured, bare = bench.race(
            [bench.astar, *stairs, "--format", "csv"], [bench.astar, *stairs, "--format", "path"]
        )
        for name, ms in {
            "a field of rooms, 2530² and 8000²": bench.figure("time_us", *field) / 1e3,
            "the same with --max-cost 100": bench.figure("time_us", *field, "--max-cost", 100)
            / 1e3,
            "clearance of a staircase, with one far wall": max(measured - bare, 0.1),
            "--nearest to a goal that is cut off": bench.figure(
                "time_us", *empty, *island, "--nearest"
            )
            / 1e3,
            "Theta* around a wall, 632² and 2000²": bench.figure(
                "time_us",
                "--map",
                "empty",
                "--size",
                side // 4,
                *wall,
                *across,
                "--algo",
                "theta",
            )
            / 1e3,
        }.items():
            rows.setdefault(name, []).append(ms)
    for name, (small, large) in rows.items():
        print_row([name, small, large, large / small])


def dotted_ground(bench: Bench) -> None:
    print_heading(
        "A detour, with one wall in 2,000 cells", ["side", "A* ms", "JPS ms", "Theta* ms"]
    )
    for side in (2000, 4000):
        ground = ("--map", "random", "--density", 0.0005, "--size", side)
        wall = ("--keep-out", f"{side * 3 // 4},0,{side * 3 // 4},{side - 6}")
        query = (*ground, *wall, "--to", f"{side - 1},0", "--algo")
        times = (bench.figure("time_us", *query, name) / 1e3 for name in ("astar", "jps", "theta"))
        print_row([side, *times])


def short_clearances(bench: Bench) -> None:
    print_heading("A batch of 10,000 queries of five steps", ["side", "ms", "ms for one query"])
    many, one = bench.folder / "many.txt", bench.folder / "one.txt"
    starts = np.random.default_rng(1).integers(1, 500, (10000, 2))
    np.savetxt(many, np.hstack([starts, starts + 5]), "%d")
    one.write_text("1 1 6 6\n")
    for side in (512, 5120):
        ground = ("--map", "empty", "--size", side, "--keep-out", "0,0,0,0")
        batch = (bench.astar, "batch", "--threads", 1, *ground)
        print_row([side, *bench.race([*batch, many], [*batch, one])])


def index_builds(bench: Bench) -> None:
    print_heading("The index on a million cells of real costs", ["costs", "build ms", "MB"])
    costs, query = bench.folder / "costs.npy", bench.folder / "query.txt"
    query.write_text("0 0 999 999\n")
    noise = np.random.default_rng(1).random((1000, 1000))
    for name, values in {"1 to 10": 1 + 9 * noise, "1e-6 to 1e30": 10 ** (36 * noise - 6)}.items():
        np.save(costs, values.astype(np.float32))
        batch = ("batch", "--map", costs, "--cells", "costs", "--algo", "index", "--summary", query)
        size = bench.figure("index_bytes", *batch) / 1e6
        print_row([name, bench.figure("build_ms", *batch), size])


def large_raster(bench: Bench) -> None:
    print_heading("Memory, with the map", ["job", "bytes a cell"])
    costs, raster = bench.folder / "costs.npy", bench.folder / "costs.tif"
    np.save(costs, 1 + np.random.default_rng(1).random((10000, 10000), np.float32))
    output_of(bench.astar, "map", "--map", costs, "--output", raster)
    print_row(
        ["load a 10,000² float GeoTIFF, and cross it", bench.peak_megabytes("--map", raster) / 100]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for job in (many_ends, growth, dotted_ground, short_clearances, index_builds, large_raster):
            job(Bench(asked.astar, [], asked.rounds, Path(folder)))


if __name__ == "__main__":
    main()
