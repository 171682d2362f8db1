"""A naive Dijkstra for real ground. On the globe, it asks PROJ for the length of every step."""

import ctypes
import ctypes.util
import heapq
import math

import numpy as np

WGS84 = 6378137.0, 1 / 298.257223563


def geodesic_lengths(left, top, width, height, ellipsoid=WGS84):
    """The length of a step between two cells, on a raster of cells this many degrees in size."""
    proj = ctypes.CDLL(ctypes.util.find_library("proj"))
    globe = ctypes.create_string_buffer(4096)
    proj.geod_init(globe, *map(ctypes.c_double, ellipsoid))

    def length(*cells):
        degrees = [(top - (y + 0.5) * height, left + (x + 0.5) * width) for x, y in cells]
        metres = ctypes.c_double()
        ends = map(ctypes.c_double, (*degrees[0], *degrees[1]))
        proj.geod_inverse(globe, *ends, ctypes.byref(metres), None, None)
        return metres.value

    return length


def plane_lengths(width, height):
    return lambda a, b: math.hypot((b[0] - a[0]) * width, (b[1] - a[1]) * height)


def tobler(slope):
    return 0.6 * math.exp(3.5 * abs(slope + 0.05))


def table_factor(rows):
    angles, factors = zip(*rows)
    return lambda slope: np.interp(math.degrees(math.atan(slope)), angles, factors, np.inf, np.inf)


def naive_field(
    costs,
    end,
    length,
    *,
    neighbours=8,
    mean=False,
    wraps=False,
    heights=None,
    factor=tobler,
    toward=False,
):
    """A cost of 0 is a wall, and corners are never cut."""
    rows, columns = costs.shape
    steps = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]
    steps = sorted(steps, key=lambda step: math.hypot(*step))[:neighbours]

    def cost_at(x, y):
        return costs[y, x % columns] if 0 <= y < rows and (wraps or 0 <= x < columns) else 0

    def price(x, y, dx, dy):
        if abs(dx) == 2:
            between = [(x + dx // 2, y), (x + dx // 2, y + dy)]
        elif abs(dy) == 2:
            between = [(x, y + dy // 2), (x + dx, y + dy // 2)]
        else:
            between = []
        crossed = [cost_at(*cell) for cell in ((x, y), *between, (x + dx, y + dy))]
        if not all(crossed) or not (between or (cost_at(x + dx, y) and cost_at(x, y + dy))):
            return math.inf
        flat = length((x, y), (x + dx, y + dy))
        total = flat * (np.mean(crossed) if mean else max(crossed[1:]))
        if heights is None:
            return total
        start, end = heights[y, x % columns], heights[y + dy, (x + dx) % columns]
        around = [
            heights[y + near(dy / 2), (x + other(dx / 2)) % columns]
            for near in (math.floor, math.ceil)
            for other in (math.floor, math.ceil)
        ]
        middle = np.mean(around if np.isfinite(around).all() else [start, end])
        return total * (factor(2 * (middle - start) / flat) + factor(2 * (end - middle) / flat)) / 2

    field = np.full(costs.shape, math.inf)
    frontier = [(0.0, *end)]
    while frontier:
        so_far, x, y = heapq.heappop(frontier)
        if field[y, x] < math.inf:
            continue
        field[y, x] = so_far
        for dx, dy in steps:
            step = price(x + dx, y + dy, -dx, -dy) if toward else price(x, y, dx, dy)
            if step < math.inf:
                heapq.heappush(frontier, (so_far + step, (x + dx) % columns, y + dy))
    return field
