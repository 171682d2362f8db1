"""Tells whether the files that something was read from may have changed since."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import NamedTuple

_SECOND = 10**9


class _Version(NamedTuple):
    """What the file system says about a file. A write changes it."""

    changed_ns: int
    size: int
    inode: tuple[int, int]


Versions = dict[bytes, _Version]


def _version_of(path: bytes) -> _Version:
    status = os.stat(path)
    changed_ns = max(status.st_ctime_ns, status.st_mtime_ns)
    return _Version(changed_ns, status.st_size, (status.st_dev, status.st_ino))


def versions_of(names: Iterable[bytes], began_ns: int) -> Versions | None:
    """For files whose reading began at this time. None if a later write could go unnoticed."""
    versions = {name: _version_of(name) for name in names if os.path.exists(name)}
    # A file's times are coarse, at worst to two seconds. One that was written just now could be
    # written again and keep its time.
    is_settled = all(
        began_ns - each.changed_ns > (_SECOND // 20 if each.changed_ns % _SECOND else 2 * _SECOND)
        for each in versions.values()
    )
    return versions if is_settled else None


def are_current(versions: Versions | None) -> bool:
    return versions is not None and all(
        os.path.exists(name) and _version_of(name) == version for name, version in versions.items()
    )
