"""Many queries, on several threads."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Answer = TypeVar("Answer")

MOST_A_SHARE = 512


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_shared(
    count: int, threads: int, answer: Callable[[range, threading.Event], list[Answer]]
) -> list[Answer]:
    """Shares get smaller toward the end, so that the threads finish together."""
    shares: list[range] = []
    first = 0
    while first < count:
        size = min(MOST_A_SHARE, max((count - first) // (4 * threads), 1))
        shares.append(range(first, first + size))
        first += size
    stop = threading.Event()
    if threads == 1:
        return [each for share in shares for each in answer(share, stop)]
    pool = ThreadPoolExecutor(threads)
    try:
        return [each for part in pool.map(answer, shares, [stop] * len(shares)) for each in part]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
