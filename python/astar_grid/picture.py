"""PNG pictures for notebooks, in the colours of the astar command."""

from __future__ import annotations

import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

SIDE = 512
WALL = (40, 40, 40)
FLOOR = ((255, 255, 255), (166, 148, 118))
HEAT = ((255, 247, 188), (170, 220, 170), (72, 178, 190), (60, 110, 180), (90, 60, 140))
PATH, START, GOAL = (0, 140, 100), (0, 114, 178), (213, 94, 0)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def draw(values: NDArray[Any], is_field: bool = False, path: NDArray[Any] | None = None) -> bytes:
    """A map's costs or a field's, with a path of (row, column) on top."""
    zoom = SIDE // max(values.shape) or SIDE / max(values.shape)
    rows, columns = (
        (np.arange(max(side * zoom // 1, 1)) / zoom).astype(int) for side in values.shape
    )
    with np.errstate(divide="ignore"):
        shown = values[np.ix_(rows, columns)].astype(float)
        shown = shown if is_field else np.log(shown)
    is_open = np.isfinite(shown)
    pixels = np.full((*shown.shape, 3), WALL, np.uint8)
    if is_open.any():
        ramp = np.array(HEAT if is_field else FLOOR)
        least, most = shown[is_open].min(), shown[is_open].max()
        stops = np.linspace(least, most if most > least else least + 1, len(ramp))
        pixels[is_open] = np.transpose([np.interp(shown[is_open], stops, each) for each in ramp.T])
    if path is not None and len(path):
        corners = (path + 0.5) * zoom
        along = np.append(0, np.abs(np.diff(corners, axis=0)).max(axis=1, initial=0).cumsum())
        dots = np.transpose([np.interp(np.arange(along[-1]), along, each) for each in corners.T])
        for points, size, colour in (
            (dots, 0.15, PATH),
            (corners[:1], 0.3, START),
            (corners[-1:], 0.3, GOAL),
        ):
            reach = int(size * max(zoom, 12))
            for y, x in points.astype(int):
                pixels[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1] = (
                    colour
                )
    header = struct.pack(">IIBBBBB", len(columns), len(rows), 8, 2, 0, 0, 0)
    lines = zlib.compress(b"".join(b"\0" + line.tobytes() for line in pixels))
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", header)
        + _chunk(b"IDAT", lines)
        + _chunk(b"IEND", b"")
    )
