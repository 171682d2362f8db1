"""The library's notes, as Python's warnings."""

from __future__ import annotations

import os
import sys
import warnings

Log = tuple[str, bytes]  # lines of notes, and the files that were read, each ended by a zero


def warn(message: str) -> None:
    """The warning names the user's own line."""
    level = 1
    while sys._getframe(level).f_globals["__name__"].startswith((__package__, "contextlib")):
        level += 1
    warnings.warn(message, stacklevel=level + 1)


def warn_of(log: Log, path: bytes = b"") -> None:
    for note in log[0].splitlines():
        warn(f"{os.fsdecode(path)}: {note}" if path else note)
