"""Square arrays of costs for the benchmarks. A wall is infinite, and the corners are free."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Costs = NDArray[Any]

USUAL_KINDS = ("hills", "white noise", "whole costs", "20% walls")
KINDS = (*USUAL_KINDS, "1e-6 to 1e30")


def hills(side: int, random: np.random.Generator) -> Costs:
    """Smooth real costs from 1 to 60: waves in random directions, 30 to 500 cells long."""
    y, x = np.ogrid[:side, :side]
    height = np.zeros((side, side))
    for length in np.geomspace(30, 500, 12):
        angle, phase = random.uniform(0, 2 * np.pi, 2)
        along = x * np.cos(angle) + y * np.sin(angle)
        height += length * np.sin(2 * np.pi * along / length + phase)
    costs: Costs = 1 + 59 * ((height - height.min()) / np.ptp(height)) ** 2
    return costs


def spiral(side: int) -> Costs:
    """One passage, a cell wide, that winds from the rim to the centre."""
    y, x = np.ogrid[:side, :side]
    ring = np.minimum(np.minimum(x, y), side - 1 - np.maximum(x, y))
    walls = ring % 2 == 1
    # Each ring is closed just before its beginning, and a door there leads into the next.
    turns = np.arange(side // 2 - 1)
    walls[turns + 1, turns] ^= True
    return np.where(walls, np.inf, 1)


def make_costs(kind: str, side: int) -> Costs:
    if kind == "spiral":
        return spiral(side)
    random = np.random.default_rng(5)
    shape = (side, side)
    makers: dict[str, Callable[[], Costs]] = {
        "hills": lambda: hills(side, random),
        "white noise": lambda: random.uniform(1, 10, shape),
        "whole costs": lambda: random.integers(1, 10, shape).astype(float),
        "20% walls": lambda: np.where(random.random(shape) < 0.2, np.inf, 1),
        "38% walls": lambda: np.where(random.random(shape) < 0.38, np.inf, 1),
        "1e-6 to 1e30": lambda: 10 ** random.uniform(-6, 30, shape),
    }
    costs = makers[kind]()
    costs[:2, :2] = costs[-2:, -2:] = 1
    if kind == "38% walls":  # A corner alone would most likely be walled in.
        costs[0, : side // 10] = 1
    return costs.astype(np.float32).astype(float)
