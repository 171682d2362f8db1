"""What the benchmarks share: running programs, and printing tables."""

import json
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

DEFAULT_ASTAR = Path(__file__).resolve().parents[1] / "build" / "astar"


def output_of(*command: object, folder: Path | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def result_of(*command: object) -> dict[str, Any]:
    """The one JSON object that an astar command prints."""
    result: dict[str, Any] = json.loads(output_of(*command, "--format", "json"))
    return result


def mean_query_us(program: Path, algorithm: str, map_path: Path, scenario: Path) -> float:
    options = ("--threads", 1, "--summary", "--algo", algorithm, "--map", map_path)
    return float(result_of(program, "batch", *options, scenario)["mean_us"])


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best_of(rounds: int, *timers: Callable[[], float]) -> list[float]:
    """The timers take turns."""
    return [min(times) for times in zip(*([timer() for timer in timers] for _ in range(rounds)))]


def rounded(number: float) -> str:
    """To about three digits, which is all that a timing has."""
    return f"{number:,.0f}" if number >= 100 else f"{number:.{1 if number >= 10 else 2}f}"


def print_row(cells: Iterable[str | float | None]) -> None:
    texts = (
        "-" if cell is None else cell if isinstance(cell, str) else rounded(cell) for cell in cells
    )
    print("|", " | ".join(texts), "|", flush=True)


def print_heading(title: str, columns: Sequence[str]) -> None:
    print(f"\n{title}\n")
    print_row(columns)
    print("|---" + "|--:" * (len(columns) - 1) + "|")
