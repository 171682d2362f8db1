"""Fills a grid's fields, and repairs those that it has kept."""

from __future__ import annotations

import math
import operator
import time
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, features
from .arrays import as_map, as_numbers, as_points
from .cache import remember
from .checks import number
from .field import Field
from .options import Request
from .place import Place
from .snapshot import Prepared, Snapshot

_SLICE = 1 << 22  # cells between two chances for Ctrl-C
_TIMED_SLICE = 1 << 14  # and between two looks at the clock
_MAX_KEPT_CELLS = 1 << 23  # a larger field is not worth its memory, unless it is being sliced


class Ends(NamedTuple):
    """Sources or goals, in the library's terms."""

    points: bytes
    costs: bytes  # empty if all start at 0
    numbers: NDArray[np.int32] | None = None  # of each point's feature, if they are from a file


class Budget(NamedTuple):
    """How much work one call may do."""

    seconds: float
    cells: float


_UNLIMITED = Budget(math.inf, math.inf)


def read_budget(timeout: float | None, max_expansions: int | None) -> Budget:
    return Budget(
        math.inf if timeout is None else number("timeout", timeout, 1e-300),
        math.inf
        if max_expansions is None
        else number("max_expansions", operator.index(max_expansions), 1, 2**63),
    )


def read_ends(
    name: str, given: features.Ends, costs: ArrayLike | None, place: Place
) -> Ends | None:
    """`name` is the keyword of the costs. None if neither cells nor costs are given."""
    cells = given.cells
    if costs is None:
        return None if cells is None else Ends(as_points(cells, place.shape), b"", given.numbers)
    if np.asarray(costs).dtype.kind == "b":
        raise TypeError(f"{name} holds numbers, with NaN for no end; it is not a mask")
    if cells is None:
        matrix = as_map(costs, masked=math.nan)
        if matrix.shape != place.shape:
            raise ValueError(f"{name} has shape {matrix.shape}, but the grid has {place.shape}")
        rows, columns = np.nonzero(np.isfinite(matrix))
        points = np.stack([columns, rows], axis=1).astype(np.int32).tobytes()
        numbers = matrix[rows, columns]
    else:
        points = as_points(cells, place.shape)
        numbers = np.atleast_1d(as_numbers(costs, masked=math.nan))
        if numbers.shape != np.frombuffer(points, np.int64).shape or not np.isfinite(numbers).all():
            raise ValueError(f"beside a list of cells, {name} is one finite number for each")
    return Ends(points, numbers.astype(np.float64).tobytes(), given.numbers)


def _advance(filled: _core.Handle, budget: Budget) -> float:
    """Works until the field is complete or the budget is spent, and gives the horizon."""
    deadline, cells_left = time.perf_counter() + budget.seconds, budget.cells
    most = _SLICE if budget.seconds == math.inf else _TIMED_SLICE
    while True:
        horizon = _core.step_field(filled, int(min(most, cells_left)))
        cells_left -= most
        if horizon == math.inf or cells_left <= 0 or time.perf_counter() >= deadline:
            return horizon


def make_field(
    snapshot: Snapshot,
    request: Request,
    prepared: Prepared,
    place: Place,
    ends: Ends,
    toward: bool,
    budget: Budget,
    has_yaws: bool,
) -> Field:
    # A field is taken out of its cache while it is in use, so no other thread can have it.
    key = (prepared.world, request.options, request.avoid, ends.points, ends.costs, toward)
    filled = snapshot.sliced_fields.pop(key, None) or snapshot.last_field.pop(key, None)
    snapshot.last_field.clear()
    filled = filled or _core.field(prepared.options, toward, (ends.points, ends.costs))
    made = Field(filled, place, toward, _advance(filled, budget))
    if has_yaws:
        made.yaw = np.empty(place.shape)
        _core.copy_layer(filled, 3, made.yaw)
    made._note_links(_core.next_at_links(filled, prepared.options))
    if ends.numbers is not None:
        made.nearest = np.where(made.nearest < 0, made.nearest, ends.numbers[made.nearest])
    if budget != _UNLIMITED:
        remember(snapshot.sliced_fields, key, filled)
    elif made.cost.size <= _MAX_KEPT_CELLS:
        snapshot.last_field[key] = filled
    return made


def make_corridor(
    prepared: Prepared, place: Place, sources: Ends, goals: Ends, budget: Budget
) -> Field:
    if budget != _UNLIMITED:
        raise ValueError("a corridor is made in one call, without timeout or max_expansions")
    first, last = (sources.points, sources.costs), (goals.points, goals.costs)
    from_sources = _core.field(prepared.options, False, first, last)
    to_goals = _core.field(prepared.options, True, last, first)
    _advance(from_sources, budget)
    _advance(to_goals, budget)
    costs: NDArray[np.float64] = np.empty(place.shape)
    _core.copy_corridor(prepared.options, from_sources, to_goals, costs)
    return Field._of_corridor(costs, place)
