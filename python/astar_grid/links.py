"""Links: one-way moves with a cost of their own."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any

import numpy as np

from .arrays import as_points
from .cache import remember
from .place import Place

Pair = tuple[tuple[int, int], tuple[int, int]]  # from (row, column), to (row, column)
Changes = dict[Pair, float]  # NaN removes a link

_pack_link = struct.Struct("iiiid").pack
_unpack_point = struct.Struct("ii").unpack
_FLOAT32 = np.finfo(np.float32)


def _as_cell(cell: Any, place: Place) -> tuple[int, int]:
    if isinstance(cell, (list, tuple)):  # as_points is quickest with a tuple of ints
        cell = tuple(int(n) if isinstance(n, float) and n.is_integer() else n for n in cell)
    point = as_points(cell, place.shape)
    if len(point) != 8:
        raise ValueError(f"an end of a link is one (row, column), not {cell!r:.60}")
    column, row = _unpack_point(point)
    return row, column


def _as_pair(ends: Any, place: Place) -> Pair:
    if not hasattr(ends, "__len__") or len(ends) != 2 or np.isscalar(ends[0]):
        raise TypeError(f"a link's ends are ((row, column), (row, column)), not {ends!r:.60}")
    return _as_cell(ends[0], place), _as_cell(ends[1], place)


def _as_cost(cost: Any, place: Place) -> float:
    """As with cells, 0 and infinity stand for a wall."""
    if isinstance(cost, str) and cost.lower() == "wall":
        return 0.0
    if not isinstance(cost, (int, float, np.integer, np.floating)):
        raise TypeError(f'a link\'s cost is a number or "wall", not {cost!r:.60}')
    if cost in (0, math.inf):
        return 0.0
    if not float(_FLOAT32.tiny) <= cost / place.unit <= float(_FLOAT32.max):
        raise ValueError(f"a link's cost is above 0 and fits a 32-bit float, unlike {cost!r}")
    return float(cost)


def as_changes(given: Any, place: Place) -> Changes:
    """Takes {(from, to): cost}, or rows of (from, to, cost) or of the same five numbers."""
    changes = {}
    for row in given.items() if isinstance(given, Mapping) else given:
        if not hasattr(row, "__len__") or len(row) not in (2, 3, 5):
            raise ValueError(f"a link is ((row, column), (row, column), cost), not {row!r:.60}")
        ends = row[0] if len(row) == 2 else row[:2] if len(row) == 3 else (row[:2], row[2:4])
        pair = _as_pair(ends, place)
        if pair[0] == pair[1]:
            raise ValueError(f"a link joins two cells, but both its ends are {pair[0]}")
        changes[pair] = _as_cost(row[-1], place)
    return changes


def as_bytes(changes: Changes, unit: float = 1) -> bytes:
    """As the library's astar_link."""
    return b"".join(
        _pack_link(start[1], start[0], end[1], end[0], cost / unit)
        for (start, end), cost in changes.items()
    )


class KnownLinks:
    """Reads the rows of the keyword `links`. They are converted again only if they have changed."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._rows: dict[object, bytes] = {}

    def read(self, given: Any) -> bytes:
        is_matrix = isinstance(given, np.ndarray) and given.dtype != object
        rows: Any = (
            given if is_matrix else tuple(given.items() if isinstance(given, Mapping) else given)
        )
        try:
            key = (rows.dtype, rows.shape, rows.tobytes()) if is_matrix else tuple(map(tuple, rows))
            known = self._rows.get(key)
        except TypeError:  # a list cannot be part of a key
            return as_bytes(as_changes(rows, self._place))
        if known is None:
            changes = as_changes(rows.tolist() if is_matrix else rows, self._place)
            known = remember(self._rows, key, as_bytes(changes))
        return known


class Links(MutableMapping[Pair, float]):
    """A grid's own links: `grid.links[start, end] = cost`, and `del grid.links[start, end]`.

    A link leads one way, and its cost is the whole cost of that move. Between neighbours it
    replaces the ordinary step, and the cost 0 or "wall" forbids that step.
    """

    def __init__(
        self, place: Place, current: Callable[[], Changes], change: Callable[[Changes], None]
    ) -> None:
        self._place, self._current, self._change = place, current, change

    def __getitem__(self, ends: Any) -> float:
        try:
            return self._current()[_as_pair(ends, self._place)]
        except IndexError:
            raise KeyError(ends) from None

    def __setitem__(self, ends: Any, cost: float | str) -> None:
        self._change(as_changes([(ends, cost)], self._place))

    def __delitem__(self, ends: Any) -> None:
        if ends not in self:
            raise KeyError(ends)
        self._change({_as_pair(ends, self._place): math.nan})

    def clear(self) -> None:
        self._change(dict.fromkeys(self, math.nan))

    def __iter__(self) -> Iterator[Pair]:
        return iter(list(self._current()))

    def __len__(self) -> int:
        return len(self._current())

    def __repr__(self) -> str:
        return f"<Links: {len(self)}>"
