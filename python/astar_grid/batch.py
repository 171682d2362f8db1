"""Many queries, on several threads."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Answer = TypeVar("Answer")

MAX_CHUNK_SIZE = 512


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_in_chunks(
    count: int, threads: int, answer: Callable[[range, threading.Event], list[Answer]]
) -> list[Answer]:
    """Runs the queries in chunks. These get smaller toward the end, so that the threads finish together."""
    chunks: list[range] = []
    first = 0
    while first < count:
        size = min(MAX_CHUNK_SIZE, max((count - first) // (4 * threads), 1))
        chunks.append(range(first, first + size))
        first += size
    stop = threading.Event()
    if threads == 1:
        return [each for chunk in chunks for each in answer(chunk, stop)]
    pool = ThreadPoolExecutor(threads)
    try:
        return [each for part in pool.map(answer, chunks, [stop] * len(chunks)) for each in part]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
