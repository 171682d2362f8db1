#!/usr/bin/env python3
"""Times astar beside peer programs that are already built, and prints Markdown tables.

Each figure is the mean time a query on one thread, by the program's own clock. The programs take
turns for some rounds, and the best round of each counts. A ratio above 1 is in astar's favour."""

import argparse
import csv
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any

from common import DEFAULT_ASTAR, best_of, output_of, print_heading, print_row, result_of

TIMED_OUT = 124
TEXTBOOK = "textbook A*"

Row = Sequence[float | None]


@dataclass(frozen=True)
class Job:
    """A map, and a scenario for it in a scratch folder."""

    map: Path
    scenario: Path


def make_job(map_path: Path, folder: Path, most_queries: int | None = None) -> Job:
    """Takes evenly spaced queries from MAP.scen, which is sorted by length."""
    header, *queries = Path(f"{map_path}.scen").read_text().strip().splitlines()
    count = min(most_queries or len(queries), len(queries))
    scenario = folder / "queries.scen"
    scenario.write_text(
        "\n".join([header, *(queries[i * len(queries) // count] for i in range(count))]) + "\n"
    )
    return Job(map_path, scenario)


def astar_summary(program: Path, algorithm: str, job: Job) -> dict[str, Any]:
    return result_of(
        program,
        "batch",
        "--threads",
        1,
        "--summary",
        "--check",
        *(("--ties", "goal") if algorithm == TEXTBOOK else ("--algo", algorithm)),
        "--map",
        job.map,
        job.scenario,
    )


def time_astar(program: Path, algorithm: str, job: Job) -> float:
    return float(astar_summary(program, algorithm, job)["mean_us"])


def time_warthog(program: Path, algorithm: str, job: Job) -> float:
    table = output_of(program, "--alg", algorithm, "--scen", job.scenario, "--map", job.map)
    return (
        fmean(float(row["nanos"]) for row in csv.DictReader(table.splitlines(), delimiter="\t"))
        / 1e3
    )


def time_sgch(program: Path, job: Job) -> float:
    output_of(program, "-run", job.map, job.scenario, folder=job.scenario.parent)
    with open(job.scenario.parent / "result.csv", encoding="utf-8") as table:
        return fmean(float(row["time_cost"]) for row in csv.DictReader(table)) / 1e3


def preprocess_sgch(program: Path, job: Job, patience: float) -> tuple[float, float] | None:
    """Its milliseconds and stored megabytes, or None if it does not finish."""
    store = job.scenario.parent / "index_data"
    store.mkdir()
    started = time.perf_counter()
    # Python's own timeout polls, which would add to the time.
    done = subprocess.run(
        ["timeout", str(patience), program, "-pre", job.map],
        cwd=store.parent,
        capture_output=True,
        check=False,
    )
    if done.returncode == TIMED_OUT:
        return None
    done.check_returncode()
    return 1e3 * (time.perf_counter() - started), sum(
        file.stat().st_size for file in store.iterdir()
    ) / 1e6


def search_row(asked: argparse.Namespace, algorithm: str, map_path: Path, folder: Path) -> Row:
    is_jps = algorithm == "jps"
    job = make_job(map_path, folder, None if is_jps else asked.queries)
    peer = (
        partial(time_warthog, asked.warthog_jps, "jps2")
        if is_jps
        else partial(time_warthog, asked.warthog, "astar" if algorithm == TEXTBOOK else algorithm)
    )
    ours, theirs = best_of(
        asked.rounds, partial(time_astar, asked.astar, algorithm, job), partial(peer, job)
    )
    return ours, theirs, theirs / ours


def index_row(asked: argparse.Namespace, map_path: Path, folder: Path) -> Row:
    job = make_job(map_path, folder)
    stored = preprocess_sgch(asked.sgch, job, asked.patience)
    builds: list[dict[str, Any]] = []

    def time_index() -> float:
        builds.append(astar_summary(asked.astar, "index", job))
        return float(builds[-1]["mean_us"])

    ours, jps, plus, *sgch = best_of(
        asked.rounds,
        time_index,
        partial(time_astar, asked.astar, "jps", job),
        partial(time_warthog, asked.warthog_jps, "jps2+", job),
        *([partial(time_sgch, asked.sgch, job)] if stored else []),
    )
    build_ms = min(build["build_ms"] for build in builds)
    megabytes = builds[0]["index_bytes"] / 1e6
    pays_after = 1e3 * build_ms / (jps - ours) if jps > ours else None
    their_ms, their_megabytes = stored or (None, None)
    return (
        ours,
        sgch[0] if sgch else None,
        sgch[0] / ours if sgch else None,
        plus / ours,
        jps / ours,
        build_ms,
        their_ms,
        megabytes,
        their_megabytes,
        pays_after,
    )


def print_table(
    title: str, columns: Sequence[str], maps: Sequence[Path], measure: Callable[[Path, Path], Row]
) -> None:
    print_heading(title, ["map", *columns])
    rows = []
    for map_path in maps:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(measure(map_path, Path(folder)))
        print_row([map_path.stem, *rows[-1]])
    whole = [[cell for cell in row if cell is not None] for row in rows if None not in row]
    print_row([f"geometric mean of {len(whole)} whole rows", *map(geometric_mean, zip(*whole))])


def main() -> None:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "maps", nargs="+", type=path, metavar="MAP", help="a Moving AI map, with MAP.scen beside it"
    )
    parser.add_argument("--astar", type=path, default=DEFAULT_ASTAR)
    parser.add_argument(
        "--warthog", type=path, help="warthog-core's program: times Dijkstra and A*"
    )
    parser.add_argument("--warthog-jps", type=path, help="warthog-jps's program: times JPS")
    parser.add_argument(
        "--sgch", type=path, help="SGCH-JPD's program: with --warthog-jps, times the index"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--queries", type=int, default=150, help="the most a map, for Dijkstra and A*"
    )
    parser.add_argument(
        "--patience", type=float, default=60, help="seconds to wait for SGCH-JPD's preprocessing"
    )
    asked = parser.parse_args()
    if not (asked.warthog_jps or (asked.warthog and not asked.sgch)):
        parser.error("name --warthog or --warthog-jps; --sgch needs the second")

    for algorithm in ["dijkstra", "astar", TEXTBOOK] * bool(asked.warthog) + ["jps"] * bool(
        asked.warthog_jps
    ):
        print_table(
            algorithm,
            ["µs", "Warthog µs", "ratio"],
            asked.maps,
            partial(search_row, asked, algorithm),
        )
    if asked.sgch:
        print_table(
            "index",
            [
                "µs",
                "SGCH µs",
                "× SGCH",
                "× jps2+",
                "× our JPS",
                "build ms",
                "SGCH ms",
                "MB",
                "SGCH MB",
                "pays after",
            ],
            asked.maps,
            partial(index_row, asked),
        )


if __name__ == "__main__":
    main()
