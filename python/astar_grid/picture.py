"""Pictures for notebooks. The library draws them, and this wraps its pixels as a PNG."""

from __future__ import annotations

import struct
import zlib
from typing import Any

from numpy.typing import NDArray

from . import _core
from .world import Rules, create


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def world_of(costs: NDArray[Any], hex: str | None = None) -> _core.Handle:
    """A world to draw on, where the real one is not at hand."""
    return create(
        _core.from_array(costs), 0, Rules(moves=_core.options(0, hex=hex)[2]) if hex else Rules()
    )[0]


def as_png(
    world: _core.Handle,
    path: bytes = b"",
    arrivals: bytes = b"",
    positions: bytes = b"",
    field_costs: NDArray[Any] | None = None,
) -> bytes:
    width, height, pixels = _core.draw(world, path, arrivals, positions, field_costs)
    rows = (b"\0" + pixels[3 * width * y : 3 * width * (y + 1)] for y in range(height))
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + _chunk(b"IDAT", zlib.compress(b"".join(rows)))
        + _chunk(b"IEND", b"")
    )
